"""Benchmarks. They check every answer that they time."""
