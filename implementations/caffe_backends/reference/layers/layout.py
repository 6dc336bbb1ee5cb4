"""Layers that move values without changing them."""

from itertools import accumulate

import numpy as np

from caffe_backends.reference.layers.step import Step, as_indices
from caffe_conformance.layers.geometry import concat_axis, crop_offsets, slice_axis
from caffe_conformance.spec.contract import Array, Rejected


def reshape(step: Step) -> list[Array]:
    """Reshape, Flatten and Split: the same values in the same order, in the shape of each top."""
    return [step.x.reshape(shape) for shape in step.top_shapes]


def concat(step: Step) -> list[Array]:
    return [np.concatenate(step.bottoms, concat_axis(step.message.concat_param, step.x.ndim))]


def slice_(step: Step) -> list[Array]:
    axis = slice_axis(step.message.slice_param, step.x.ndim)
    ends = list(accumulate(shape[axis] for shape in step.top_shapes))
    # Copies, because a view would keep the whole bottom alive.
    return [part.copy() for part in np.split(step.x, ends[:-1], axis)]


def crop(step: Step) -> list[Array]:
    starts = crop_offsets(step.message.crop_param, step.x.ndim)
    if min(starts) < 0:
        raise Rejected("an offset wraps around below zero", reason="offset-range")
    region = (slice(at, at + size) for at, size in zip(starts, step.top_shapes[0], strict=True))
    return [step.x[*region].copy()]


def tile(step: Step) -> list[Array]:
    param = step.message.tile_param
    repeats = [1] * step.x.ndim
    repeats[param.axis] = param.tiles
    return [np.tile(step.x, repeats)]


def batch_reindex(step: Step) -> list[Array]:
    order = step.bottoms[1]
    if step.x.ndim == 0:
        raise Rejected("its first bottom has no batch axis", reason="axis-range")
    if (order < 0).any():  # checked before it is truncated, unlike a label
        raise Rejected(f"index {order.min():g} is negative", reason="index-range")
    return [step.x[as_indices(order, len(step.x), "index")]]


def filter_(step: Step) -> list[Array]:
    *blobs, selector = step.bottoms
    return [blob[selector.reshape(-1) != 0] for blob in blobs]


def parameter(step: Step) -> list[Array]:
    return [step.params[0]]


def silence(_: Step) -> list[Array]:
    return []
