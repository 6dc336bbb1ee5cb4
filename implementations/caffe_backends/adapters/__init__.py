"""Adapters that call other runtimes as a porter would."""
