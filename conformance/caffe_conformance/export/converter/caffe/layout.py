"""Layers that move, repeat, select or reduce elements."""

from collections.abc import Mapping
from itertools import pairwise

from caffe_conformance.export.converter import ops
from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.guards import at_least, with_size
from caffe_conformance.export.converter.ops import Size, reshape, size, sizes, to
from caffe_conformance.export.converter.tensor import (
    FLOAT,
    INT,
    Tensor,
    integers,
    op,
    values_and_indices,
)
from caffe_conformance.inference.engine.call import enum_name
from caffe_conformance.net.layers.geometry import (
    canonical_axis,
    concat_axis,
    crop_offsets,
    slice_axis,
)
from caffe_conformance.spec.contract import Rejected

_REDUCTIONS = {
    "SUM": "ReduceSum",
    "ASUM": "ReduceL1",
    "SUMSQ": "ReduceSumSquare",
    "MEAN": "ReduceMean",
}


def split(call: ConverterCall) -> list[Tensor]:
    return [call.x] * len(call.top_shapes)


def concat(call: ConverterCall) -> list[Tensor]:
    return [ops.concat(call.bottoms, concat_axis(call.message.concat_param, call.x.rank))]


def slice_(call: ConverterCall) -> list[Tensor]:
    settings, x, tops = call.message.slice_param, call.x, len(call.top_shapes)
    if tops == 1:
        return [x]
    axis = slice_axis(settings, x.rank)
    length = size(x, axis)
    points: list[Size] = [*settings.slice_point] or [length // tops * i for i in range(1, tops)]
    if x.shape[axis] is None:  # Caffe wants equal parts, or something after the last point
        if settings.slice_point:
            x = at_least(x, axis, settings.slice_point[-1] + 1)
        else:
            x = with_size(x, axis, points[0] * tops)
    return [ops.cut(x, axis, start, stop) for start, stop in pairwise((0, *points, length))]


def crop(call: ConverterCall) -> list[Tensor]:
    settings, (x, model) = call.message.crop_param, call.bottoms
    offsets = crop_offsets(settings, x.rank)
    if min(offsets) < 0:
        raise Rejected("an `offset` wraps around below zero", reason="offset-range")
    axes = range(canonical_axis(settings.axis, x.rank), x.rank)
    stops = ops.vector(*(size(model, axis) + offsets[axis] for axis in axes))
    y = op("Slice", x, integers(*offsets[axes.start :]), stops, integers(*axes))
    for axis in axes:
        if None in (x.shape[axis], model.shape[axis]):  # Caffe refuses a crop past the edge
            y = with_size(y.with_shape(call.top_shapes[0]), axis, size(model, axis))
    return [y]


def tile(call: ConverterCall) -> list[Tensor]:
    settings, repeats = call.message.tile_param, [1] * call.x.rank
    repeats[settings.axis] = settings.tiles
    return [op("Tile", call.x, integers(*repeats))]


def batch_reindex(call: ConverterCall) -> list[Tensor]:
    x, order = call.bottoms
    if x.rank == 0:
        raise Rejected("its first bottom has no batch axis", reason="axis-range")
    return [op("Gather", x, ops.checked_indices(order, ~(order < 0)), axis=0)]


def filter_(call: ConverterCall) -> list[Tensor]:
    *blobs, selector = call.bottoms
    kept = reshape(op("NonZero", reshape(selector, -1), dtype=INT), -1)
    return [op("Gather", blob, kept, axis=0) for blob in blobs]


def reduction(call: ConverterCall) -> list[Tensor]:
    settings, x = call.message.reduction_param, call.x
    axes = range(canonical_axis(settings.axis, x.rank), x.rank)
    op_type = _REDUCTIONS[enum_name(settings, "operation")]
    return [ops.reduce(op_type, x, *axes, keep=False) * settings.coeff]


def argmax(call: ConverterCall) -> list[Tensor]:
    settings, x = call.message.argmax_param, call.x
    if settings.HasField("axis"):
        values, indices = _best(x, canonical_axis(settings.axis, x.rank), settings.top_k)
        return [values if settings.out_max_val else indices]
    values, indices = _best(ops.as_matrix(x, 1), 1, settings.top_k)
    y = ops.concat([indices, values], 1) if settings.out_max_val else indices
    return [reshape(y, size(x, 0), *sizes(y.with_shape(call.top_shapes[0]))[1:])]


def _best(x: Tensor, axis: int, count: int) -> tuple[Tensor, Tensor]:
    """The highest values and their indices. In Caffe a tie goes to the higher index."""
    if count == 1:
        indices = op("ArgMax", x, dtype=INT, axis=axis, keepdims=1, select_last_index=1)
        return ops.reduce("ReduceMax", x, axis), to(indices, FLOAT)
    values, indices = values_and_indices("TopK", ops.backwards(x, axis), integers(count), axis=axis)
    return values, ops.as_float(size(x, axis) - 1) - to(indices, FLOAT)


CONVERTERS: Mapping[str, Converter] = {
    "ArgMax": argmax,
    "BatchReindex": batch_reindex,
    "Concat": concat,
    "Crop": crop,
    "Filter": filter_,
    "Reduction": reduction,
    "Slice": slice_,
    "Split": split,
    "Tile": tile,
}
