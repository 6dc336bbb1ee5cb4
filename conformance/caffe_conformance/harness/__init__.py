"""Finding backends, isolating them, judging their answers, and known failures."""
