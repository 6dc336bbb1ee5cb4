"""Pooling with `ceil_mode`. The stock rule reads the field wherever a dialect has it."""

from caffe_conformance.net.layers.caffe import pooling

TYPES = tuple(kind for kind in pooling.TYPES if kind.name == "Pooling")
