"""Dialects, clauses, and the contract between the harness and backends."""
