"""The layer types that forks add, one file for each fork."""
