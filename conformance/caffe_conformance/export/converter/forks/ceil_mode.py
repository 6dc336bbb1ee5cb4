"""Pooling with `ceil_mode`, which the stock converter reads where the dialect has it."""

from collections.abc import Mapping

from caffe_conformance.export.converter.caffe.pooling import pooling
from caffe_conformance.export.converter.call import Converter

CONVERTERS: Mapping[str, Converter] = {"Pooling": pooling}
