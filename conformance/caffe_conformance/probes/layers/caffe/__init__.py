"""Recipes and mutants for Caffe's own layers, by family."""
