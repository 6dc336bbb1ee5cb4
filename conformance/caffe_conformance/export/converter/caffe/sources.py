"""The one source that is neither an input nor a filler."""

from collections.abc import Mapping

from caffe_conformance.export.converter.call import Converter

CONVERTERS: Mapping[str, Converter] = {"Parameter": lambda call: [call.param(0, "values")]}
