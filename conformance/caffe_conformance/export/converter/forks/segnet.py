"""SegNet's unpooling and batch normalisation."""

from collections.abc import Mapping

from caffe_conformance.export.converter.caffe.normalisation import (
    batch_statistics,
    scaled_by_channel,
)
from caffe_conformance.export.converter.call import Converter, ConverterCall, fixed
from caffe_conformance.export.converter.graph import OPSET
from caffe_conformance.export.converter.guards import alike
from caffe_conformance.export.converter.ops import (
    Size,
    as_float,
    as_nchw,
    concat,
    count_up,
    cut,
    equal,
    expand,
    reduce,
    require,
    reshape,
    sizes,
    to,
    vector,
    where,
)
from caffe_conformance.export.converter.tensor import (
    FLOAT,
    INT,
    Tensor,
    constant,
    integers,
    op,
    values_and_indices,
)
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
    last_writers = _by_scatter if call.opset >= OPSET else _by_sorting
    writers = last_writers(places, planes, cells, height * width)
    choices = concat([expand(constant([0]), planes, 1), values], 1)
    y = op("GatherElements", choices, to(writers, INT), axis=1)
    return [reshape(y, images, channels, height, width)]


def _by_scatter(places: Tensor, planes: Size, cells: Size, area: Size) -> Tensor:
    """For each place in each plane: the last cell that writes to it, counted from 1, or 0."""
    numbers = expand(count_up(cells) + 1, planes, cells)
    blank = expand(constant([0]), planes, area)
    return op("ScatterElements", blank, places, numbers, axis=1, reduction="max")


def _by_sorting(places: Tensor, planes: Size, cells: Size, area: Size) -> Tensor:
    """The same where a scatter may not repeat an index: each loser gets a spare place."""
    own = count_up(cells, INT)
    _, order = values_and_indices("TopK", places * cells + own, vector(cells), axis=1)
    falling = op("GatherElements", places, order, axis=1)
    above = cut(concat([expand(integers(-1), planes, 1), falling], 1), 1, 0, cells)
    targets = where(equal(falling, above), own, falling + cells)
    blank = expand(constant([0]), planes, cells + area)
    writers = op("ScatterElements", blank, targets, to(order, FLOAT) + 1, axis=1)
    return cut(writers, 1, cells, cells + area)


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
