"""Finding backends, isolating them in processes, and asking them."""
