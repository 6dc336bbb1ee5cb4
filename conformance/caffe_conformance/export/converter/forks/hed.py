"""The Crop of HED and early FCN, whose offsets set-up has found."""

from collections.abc import Mapping
from dataclasses import replace

from caffe_conformance.export.converter.caffe import layout
from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.ops import as_nchw
from caffe_conformance.export.converter.tensor import Tensor


def crop(call: ConverterCall) -> list[Tensor]:
    if call.message.HasField("crop_param"):
        return layout.crop(call)
    return layout.crop(replace(call, bottoms=[as_nchw(bottom) for bottom in call.bottoms]))


CONVERTERS: Mapping[str, Converter] = {"Crop": crop}
