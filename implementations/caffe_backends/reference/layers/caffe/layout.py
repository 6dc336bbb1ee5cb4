"""The forward pass of the layers that move, cut or reduce blobs."""

from itertools import accumulate

import numpy as np

from caffe_backends.reference.layers.caffe.reshaping import reshape
from caffe_conformance.inference.engine.call import (
    LayerCall,
    LayerFunction,
    as_indices,
    as_matrix,
    enum_name,
)
from caffe_conformance.net.layers.geometry import concat_axis, crop_offsets, slice_axis
from caffe_conformance.spec.contract import Array, Rejected, Unsupported


def reduction(call: LayerCall) -> list[Array]:
    param = call.message.reduction_param
    operation = enum_name(param, "operation")
    rows = as_matrix(call.x, param.axis)
    terms = np.abs(rows) if operation == "ASUM" else rows * rows if operation == "SUMSQ" else rows
    coefficient = np.float32(param.coeff) / (rows.shape[1] if operation == "MEAN" else 1)
    return [(terms.sum(axis=1) * coefficient).reshape(call.top_shapes[0])]


def argmax(call: LayerCall) -> list[Array]:
    param = call.message.argmax_param
    has_axis = param.HasField("axis")
    x, axis = (call.x, param.axis) if has_axis else (as_matrix(call.x, 1), 1)
    scores = np.moveaxis(x, axis, -1)
    rising = np.argsort(without_nan(scores, -1, param.top_k), kind="stable")
    best = rising[..., ::-1][..., : param.top_k]  # so a tie goes to the higher index
    indices, values = best.astype(np.float32), np.take_along_axis(scores, best, axis=-1)
    if has_axis:
        return [np.moveaxis(values if param.out_max_val else indices, -1, axis)]
    y = np.stack([indices, values], axis=1) if param.out_max_val else indices
    return [y.reshape(call.top_shapes[0])]


def without_nan(scores: Array, axis: int, top_k: int) -> Array:
    """Numbers that Caffe's partial sort ranks along `axis` as it ranks these scores."""
    is_nan = np.isnan(scores)
    if not is_nan.any():
        return scores
    if top_k > 1 and (is_nan.any(axis) != is_nan.all(axis)).any():
        raise Unsupported("with `top_k` above 1, the C++ library decides where NaN ranks")
    # NaN ties with everything, so the search for the best forgets all before the last NaN.
    forgotten = np.flip(np.logical_or.accumulate(np.flip(is_nan, axis), axis), axis)
    return np.where(forgotten, -np.inf, scores)


def concat(call: LayerCall) -> list[Array]:
    return [np.concatenate(call.bottoms, concat_axis(call.message.concat_param, call.x.ndim))]


def slice_(call: LayerCall) -> list[Array]:
    axis = slice_axis(call.message.slice_param, call.x.ndim)
    ends = list(accumulate(shape[axis] for shape in call.top_shapes))
    # Copies, because a view would keep the whole bottom alive.
    return [part.copy() for part in np.split(call.x, ends[:-1], axis)]


def crop(call: LayerCall) -> list[Array]:
    starts = crop_offsets(call.message.crop_param, call.x.ndim)
    if min(starts) < 0:
        raise Rejected("an offset wraps around below zero", reason="offset-range")
    region = (slice(at, at + size) for at, size in zip(starts, call.top_shapes[0], strict=True))
    return [call.x[*region].copy()]


def tile(call: LayerCall) -> list[Array]:
    param = call.message.tile_param
    repeats = [1] * call.x.ndim
    repeats[param.axis] = param.tiles
    return [np.tile(call.x, repeats)]


def batch_reindex(call: LayerCall) -> list[Array]:
    order = call.bottoms[1]
    if call.x.ndim == 0:
        raise Rejected("its first bottom has no batch axis", reason="axis-range")
    if (order < 0).any():  # checked before it is truncated, unlike a label
        raise Rejected(f"index {order.min():g} is negative", reason="index-range")
    return [call.x[as_indices(order, len(call.x), "index")]]


def filter_(call: LayerCall) -> list[Array]:
    *blobs, selector = call.bottoms
    return [blob[selector.reshape(-1) != 0] for blob in blobs]


def silence(_: LayerCall) -> list[Array]:
    return []


FUNCTIONS: dict[str, LayerFunction] = {
    "ArgMax": argmax,
    "Reduction": reduction,
    "BatchReindex": batch_reindex,
    "Concat": concat,
    "Crop": crop,
    "Filter": filter_,
    "Silence": silence,
    "Slice": slice_,
    "Split": reshape,
    "Tile": tile,
}
