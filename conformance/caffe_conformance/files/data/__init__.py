"""Users' arrays and data sets."""
