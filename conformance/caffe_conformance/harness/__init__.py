"""The case library, the backends that answer it, and the results."""
