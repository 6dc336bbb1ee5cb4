"""PytorchToCaffe's Upsample, which stands for PyTorch's nearest-neighbour resize."""

from collections.abc import Mapping

from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.forks.segnet import upsampled_plane
from caffe_conformance.export.converter.forks.yolo import repeated
from caffe_conformance.export.converter.ops import count_up, size
from caffe_conformance.export.converter.tensor import INT, Tensor, op
from caffe_conformance.net.layers.forks.segnet import has_fixed_size


def upsample(call: ConverterCall) -> list[Tensor]:
    settings, y = call.message.upsample_param, call.x
    if not (has_fixed_size(settings) or settings.pad_out_h or settings.pad_out_w):
        return [repeated(y, settings.scale_h or settings.scale, settings.scale_w or settings.scale)]
    # Resize would find the sources in floating point, and miss some by one.
    for axis, length in enumerate(upsampled_plane(call), start=2):
        y = op("Gather", y, count_up(length, INT) * size(call.x, axis) // length, axis=axis)
    return [y]


CONVERTERS: Mapping[str, Converter] = {"Upsample": upsample}
