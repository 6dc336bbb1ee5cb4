"""Layers that move values without changing them."""

from itertools import accumulate

import numpy as np

from caffe_conformance.layers.geometry import concat_axis, crop_offsets, slice_axis
from caffe_conformance.runtime.call import LayerCall, as_indices
from caffe_conformance.spec.contract import Array, Rejected


def reshape(call: LayerCall) -> list[Array]:
    """Reshape, Flatten and Split: the same values in the same order, in the shape of each top."""
    return [call.x.reshape(shape) for shape in call.top_shapes]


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


def parameter(call: LayerCall) -> list[Array]:
    return [call.params[0]]


def silence(_: LayerCall) -> list[Array]:
    return []
