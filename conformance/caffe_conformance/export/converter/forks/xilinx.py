"""Xilinx's BatchNorm, GSTiling, Reorg and DeephiResize."""

from collections.abc import Mapping

from caffe_conformance.export.converter.caffe.normalisation import (
    normalised,
    scaled_by_channel,
    standardised,
)
from caffe_conformance.export.converter.call import Converter, ConverterCall, fixed
from caffe_conformance.export.converter.forks.yolo import repeated
from caffe_conformance.export.converter.guards import with_size
from caffe_conformance.export.converter.ops import as_float, as_nchw, reshape, size, to, vector
from caffe_conformance.export.converter.tensor import INT, Tensor, integers, op
from caffe_conformance.inference.engine.call import enum_name
from caffe_conformance.net.layers.caffe.normalisation import has_stored_statistics
from caffe_conformance.net.layers.forks.xilinx import nearest_sources, require_whole_blocks

_LARGEST_FACTOR = 48  # at 49, OpenCV's step first falls short of a whole position


def batch_norm(call: ConverterCall) -> list[Tensor]:
    settings, (scale, bias, mean, variance) = call.message.batch_norm_param, call.params[:4]
    x = call.x if call.x.rank > 1 else reshape(call.x, size(call.x, 0), 1)
    if has_stored_statistics(settings, call.phase):
        y = normalised(x, mean, variance, settings.eps)
    else:
        y = standardised(x, settings.eps)
    y = scaled_by_channel(y, scale, bias)
    return [y if call.x.rank > 1 else reshape(y, -1)]


def gs_tiling(call: ConverterCall) -> list[Tensor]:
    settings, x = call.message.gs_tiling_param, as_nchw(call.x)
    if settings.reverse:
        return [op("DepthToSpace", x, blocksize=settings.stride)]
    for axis in (2, 3):
        if x.shape[axis] is None:  # Caffe wants whole blocks
            x = with_size(x, axis, size(x, axis) // settings.stride * settings.stride)
    return [op("SpaceToDepth", x, blocksize=settings.stride)]


def reorg(call: ConverterCall) -> list[Tensor]:
    settings, x = call.message.reorg_param, as_nchw(call.x)
    stride = settings.stride
    require_whole_blocks(settings, x.shape)
    if settings.reverse:
        return [op("DepthToSpace", x, blocksize=stride)]
    why = "Caffe fixes its sizes at set-up"
    channels, height, width = (fixed(each, why) for each in x.shape[1:])
    plane = reshape(x, size(x, 0), 1, channels * height // stride, width * stride)
    blocks = op("SpaceToDepth", plane, blocksize=stride)
    return [reshape(blocks, size(x, 0), channels * stride**2, height // stride, width // stride)]


def deephi_resize(call: ConverterCall) -> list[Tensor]:
    settings, x, top = call.message.deephi_resize_param, as_nchw(call.x), call.top_shapes[0]
    scales = (settings.scale_h, settings.scale_w)
    if enum_name(settings, "resize_type") == "BILINEAR":
        sides = (
            top[axis] or to(as_float(size(x, axis)) * scale, INT)
            for axis, scale in enumerate(scales, start=2)
        )
        target = vector(size(x, 0), size(x, 1), *sides)
        placing = {"mode": "linear", "coordinate_transformation_mode": "half_pixel"}
        return [op("Resize", x, None, None, target, **placing)]
    is_whole = all(scale.is_integer() and scale <= _LARGEST_FACTOR for scale in scales)
    if is_whole and not settings.HasField("new_height"):
        return [repeated(x, *map(int, scales))]
    why, y = "the nearest positions are worked out for one size", x
    for axis in (2, 3):
        sources = nearest_sources(fixed(x.shape[axis], why), fixed(top[axis], why))
        y = op("Gather", y, integers(*sources), axis=axis)
    return [y]


CONVERTERS: Mapping[str, Converter] = {
    "BatchNorm": batch_norm,
    "DeephiResize": deephi_resize,
    "GSTiling": gs_tiling,
    "Reorg": reorg,
}
