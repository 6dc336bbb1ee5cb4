"""Mutants, fuzzing, identifying a backend, comparing ports, and benchmarks."""
