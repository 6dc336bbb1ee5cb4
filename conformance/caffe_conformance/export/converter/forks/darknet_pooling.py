"""darknet2caffe's Pooling."""

from collections.abc import Mapping
from functools import partial

from caffe_conformance.export.converter.caffe.pooling import pooling
from caffe_conformance.export.converter.call import Converter

CONVERTERS: Mapping[str, Converter] = {"Pooling": partial(pooling, adds_windows=True)}
