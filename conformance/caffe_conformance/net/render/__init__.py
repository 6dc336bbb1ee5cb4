"""A net drawn as a picture and as a page, for `check` and `compare`."""
