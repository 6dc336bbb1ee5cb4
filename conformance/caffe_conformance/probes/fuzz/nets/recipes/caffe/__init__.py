"""Recipes for stock Caffe's layers."""
