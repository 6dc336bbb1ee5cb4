"""Mistakes in the shapes and values of stock Caffe's layers, by family."""
