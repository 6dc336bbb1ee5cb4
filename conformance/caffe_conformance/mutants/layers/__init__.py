"""Mistakes in the forward pass, each made around the `reference` backend."""
