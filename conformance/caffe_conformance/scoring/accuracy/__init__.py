"""Tie ranges and batch-averaged figures for saved predictions."""
