"""Plumbing that knows nothing of Caffe: files, text and the error for bad input."""
