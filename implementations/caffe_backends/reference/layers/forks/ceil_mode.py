"""Pooling with `ceil_mode`, which changes only the size of the top."""

from caffe_backends.reference.layers.caffe.pooling import pooling
from caffe_conformance.inference.engine.call import LayerFunction

FUNCTIONS: dict[str, LayerFunction] = {"Pooling": pooling}
