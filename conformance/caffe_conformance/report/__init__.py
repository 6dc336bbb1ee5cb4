"""The report document, one renderer per format, and the diff."""
