"""All that is known of a layer type without running it. Nothing here imports NumPy."""
