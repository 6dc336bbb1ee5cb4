"""Master's Swish and Clip, for other bases."""

from collections.abc import Mapping

from caffe_conformance.export.converter.caffe.elementwise import clip, swish
from caffe_conformance.export.converter.call import Converter

CONVERTERS: Mapping[str, Converter] = {"Clip": clip, "Swish": swish}
