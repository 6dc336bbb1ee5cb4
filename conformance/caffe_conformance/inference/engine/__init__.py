"""The forward engine. The arithmetic of each layer belongs to the backend."""
