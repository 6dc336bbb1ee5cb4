"""SegNet's unpooling and batch normalisation."""

from collections.abc import Mapping

from caffe_conformance.export.converter.caffe.normalisation import (
    batch_statistics,
    scaled_by_channel,
)
from caffe_conformance.export.converter.call import Converter, ConverterCall, fixed
from caffe_conformance.export.converter.guards import alike
from caffe_conformance.export.converter.ops import (
    Size,
    as_float,
    as_nchw,
    concat,
    count_up,
    expand,
    reduce,
    require,
    reshape,
    sizes,
    to,
)
from caffe_conformance.export.converter.tensor import INT, Tensor, constant, op
from caffe_conformance.inference.engine.call import enum_name
from caffe_conformance.net.layers.forks.segnet import has_fixed_size

_EPS = 1e-9


def upsample(call: ConverterCall) -> list[Tensor]:
    """Where the mask repeats a place, the last value stays, which MaxUnpool does not promise.

    So each place takes the highest number among its writers, and then that writer's value.
    """
    images, channels, rows, columns = sizes(call.x)
    if has_fixed_size(call.message.upsample_param):
        for side in call.x.shape[2:]:
            fixed(side, "its `upsample_h` and `upsample_w` fit the mask of one size")
    height, width = upsampled_plane(call)
    planes, cells = images * channels, rows * columns
    values, mask = (reshape(bottom, planes, cells) for bottom in alike(call.bottoms))
    # OpenCV's scatter does not check its indices.
    places = to(require(mask, (mask > -1) & (mask < as_float(height * width))), INT)
    numbers = expand(count_up(cells) + 1, planes, cells)
    blank = expand(constant([0]), planes, height * width)
    writers = op("ScatterElements", blank, places, numbers, axis=1, reduction="max")
    choices = concat([expand(constant([0]), planes, 1), values], 1)
    y = op("GatherElements", choices, to(writers, INT), axis=1)
    return [reshape(y, images, channels, height, width)]


def upsampled_plane(call: ConverterCall) -> tuple[Size, Size]:
    rows, columns = sizes(call.x)[2:]
    settings, (height, width) = call.message.upsample_param, call.top_shapes[0][2:]
    return (
        height or rows * (settings.scale_h or settings.scale) - int(settings.pad_out_h),
        width or columns * (settings.scale_w or settings.scale) - int(settings.pad_out_w),
    )


def bn(call: ConverterCall) -> list[Tensor]:
    x, (scale, shift) = as_nchw(call.x), call.params
    if enum_name(call.message.bn_param, "bn_mode") == "INFERENCE":
        return [scaled_by_channel(x, scale, shift)]
    centred, variance = batch_statistics(x)
    y = (centred / op("Sqrt", variance + _EPS)).with_shape(x.shape)
    tops = [scaled_by_channel(y, scale, shift), reduce("ReduceMean", x, 0, 2, 3), variance]
    return tops[: len(call.top_shapes)]


CONVERTERS: Mapping[str, Converter] = {"BN": bn, "Upsample": upsample}
