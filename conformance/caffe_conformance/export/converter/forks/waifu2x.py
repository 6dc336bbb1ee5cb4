"""waifu2x-caffe's CropCenter."""

from collections.abc import Mapping

from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.ops import cut
from caffe_conformance.export.converter.tensor import Tensor


def crop_center(call: ConverterCall) -> list[Tensor]:
    y = call.x
    for axis, margin in enumerate(call.message.crop_center_param.crop_size):
        y = cut(y, axis, margin, -margin) if margin else y
    return [y]


CONVERTERS: Mapping[str, Converter] = {"CropCenter": crop_center}
