"""Recipes and mutants for the forks' layers, and the layer by which `identify` knows each fork."""
