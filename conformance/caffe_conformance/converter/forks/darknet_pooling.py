"""darknet2caffe's Pooling."""

from collections.abc import Mapping
from functools import partial

from caffe_conformance.converter.caffe.pooling import pooling
from caffe_conformance.converter.call import Converter

CONVERTERS: Mapping[str, Converter] = {"Pooling": partial(pooling, adds_windows=True)}
