"""Recipes for the forks' layers."""
