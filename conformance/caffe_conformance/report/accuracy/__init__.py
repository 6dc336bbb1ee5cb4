"""The formats of `accuracy`."""
