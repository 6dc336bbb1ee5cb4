"""Mistakes in the shapes and values of the forks' layers, by fork."""
