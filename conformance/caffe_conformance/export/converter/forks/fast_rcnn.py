"""The Fast R-CNN fork's layers."""

import math
from collections.abc import Mapping

import numpy as np

from caffe_conformance.export.converter.caffe import elementwise
from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.forks.proposals import proposal
from caffe_conformance.export.converter.forks.regions import (
    COLUMNS,
    bin_edges,
    clipped,
    column,
    image_numbers,
    rounded,
)
from caffe_conformance.export.converter.guards import with_size
from caffe_conformance.export.converter.ops import (
    Size,
    as_matrix,
    as_nchw,
    concat,
    count_up,
    cut,
    reshape,
    size,
    sizes,
    to,
    transpose,
    where,
)
from caffe_conformance.export.converter.tensor import INT, Tensor, constant, op
from caffe_conformance.spec.contract import Unsupported

_LARGEST_TABLE = 2**27  # values for each image
_FREE_LEVELS = 7  # a free side may then reach 127, which is 2,032 pixels at the usual scale


def dropout(call: ConverterCall) -> list[Tensor]:
    settings, (y,) = call.message.dropout_param, elementwise.dropout(call)
    return [y if settings.scale_train else y * (1 - settings.dropout_ratio)]


def roi_pooling(call: ConverterCall) -> list[Tensor]:
    """OpenCV has no MaxRoiPool, so that operator serves only where a table cannot."""
    settings, x, regions = (
        call.message.roi_pooling_param,
        as_nchw(call.x),
        as_matrix(call.bottoms[1], 1),
    )
    if (regions.shape[1] or 0) < COLUMNS:
        raise Unsupported("Caffe reads five values from each region, and these have fewer")
    declared = (*call.declared[0], 1, 1, 1, 1)[:4]
    levels = [
        side.bit_length() if side else max(_FREE_LEVELS, (2 * usual).bit_length())
        for side, usual in zip(x.shape[2:], declared[2:], strict=True)
    ]
    if math.prod((*levels, *declared[1:])) <= _LARGEST_TABLE:
        return [_from_table(call, x, regions, levels)]
    bins = (settings.pooled_h, settings.pooled_w)
    rows = cut(regions, 1, 0, COLUMNS)
    return [op("MaxRoiPool", x, rows, pooled_shape=bins, spatial_scale=settings.spatial_scale)]


def _from_table(call: ConverterCall, x: Tensor, regions: Tensor, levels: list[int]) -> Tensor:
    """Any rectangle is the union of four whose sides are powers of two, and a table has those."""
    settings, count = call.message.roi_pooling_param, size(regions, 0)
    images, channels, height, width = sizes(x)
    for axis, side in ((2, height), (3, width)):
        if isinstance(side, Tensor):  # the table has no level for a longer one
            x = with_size(x, axis, op("Min", side, 2 ** levels[axis - 2] - 1))
    table = _doubled(_doubled(transpose(x, 0, 2, 3, 1), 1, height, levels[0]), 2, width, levels[1])
    corners = rounded(regions * settings.spatial_scale)
    *rows, row_level, tall = _bins(corners, 2, height, levels[0], (count, settings.pooled_h, 1))
    *columns, column_level, wide = _bins(
        corners, 1, width, levels[1], (count, 1, settings.pooled_w)
    )
    planes = (column_level * levels[0] + row_level) * images
    planes = planes + reshape(image_numbers(regions, images), count, 1, 1)
    cells = reshape(table, -1, channels)
    first, *others = (
        op("Gather", cells, (planes * height + row) * width + at, axis=0)
        for row in rows
        for at in columns
    )
    for other in others:
        first = op("Max", first, other)
    is_filled = reshape(tall * wide, count, settings.pooled_h, settings.pooled_w, 1) > 0
    return transpose(where(is_filled, first, 0), 0, 3, 1, 2)


def _doubled(x: Tensor, axis: int, length: Size, count: int) -> Tensor:
    """The maxima of 1, 2, 4, ... values from each place on, stacked along the first axis."""
    levels = [x]
    for level in range(count - 1):
        ahead = op("Min", count_up(length, INT) + 2**level, length - 1)
        levels.append(op("Max", levels[-1], op("Gather", levels[-1], ahead, axis=axis)))
    return concat(levels, 0)


def _bins(
    corners: Tensor, near: int, limit: Size, count: int, shape: tuple[Size, int, int]
) -> list[Tensor]:
    """Along one axis: the starts of two spans that cover each bin, their level, and its length."""
    start = column(corners, near)
    low, high = bin_edges(op("Max", column(corners, near + 2) - start + 1, 1), math.prod(shape[1:]))
    low, high = (clipped(edge + start, limit) for edge in (op("Floor", low), op("Ceil", high)))
    length = high - low
    levels = np.array([max(each, 1).bit_length() - 1 for each in range(2**count)])
    level, span = (
        op("Gather", constant(each), to(length, INT), axis=0) for each in (levels, 2**levels)
    )
    starts = (clipped(low, limit - 1), clipped(high - span, limit - 1))
    return [*(reshape(to(each, INT), *shape) for each in (*starts, level)), reshape(length, *shape)]


CONVERTERS: Mapping[str, Converter] = {
    "Dropout": dropout,
    "Python": proposal,
    "ROIPooling": roi_pooling,
}
