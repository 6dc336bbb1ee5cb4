"""The formats of `test`."""
