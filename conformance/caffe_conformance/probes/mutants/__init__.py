"""Plausible wrong implementations, which measure what the cases catch."""
