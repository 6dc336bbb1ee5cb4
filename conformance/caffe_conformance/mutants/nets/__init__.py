"""Mistakes in setting a net up, each made around the real net builder."""
