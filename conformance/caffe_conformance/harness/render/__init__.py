"""The formats of `run` and `report`."""
