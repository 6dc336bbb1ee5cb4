"""Loading, linting and writing cases."""
