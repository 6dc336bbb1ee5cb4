"""Convolution and its relatives, over any number of spatial axes, as matrix products."""

import math
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from caffe_backends.reference.layers.step import Step
from caffe_backends.reference.layers.windows import taps
from caffe_conformance.net.shapes.geometry import Window, canonical_axis, convolution_window
from caffe_conformance.spec.contract import Array, Shape, Unsupported

# Samples are unrolled a few at a time, so that scratch memory does not grow with the batch.
_UNROLLED_VALUES = 2**20


def convolution(step: Step) -> list[Array]:
    return [_apply(step, index, _convolve) for index in range(len(step.bottoms))]


def deconvolution(step: Step) -> list[Array]:
    return [_apply(step, index, _deconvolve) for index in range(len(step.bottoms))]


def im2col(step: Step) -> list[Array]:
    images, window, top_shape = _geometry(step, 0)
    return [_unroll(images, window, top_shape[2:]).reshape(step.top_shapes[0])]


def _geometry(step: Step, index: int) -> tuple[Array, Window, Shape]:
    """A bottom, the window and the top's shape, with the axes before the channels made one."""
    param, x = step.message.convolution_param, step.bottoms[index]
    axis = canonical_axis(param.axis, x.ndim)
    samples = math.prod(x.shape[:axis])
    window = convolution_window(param, x.ndim - axis - 1)
    return x.reshape(samples, *x.shape[axis:]), window, (samples, *step.top_shapes[index][axis:])


def _apply(
    step: Step, index: int, transform: Callable[[Array, Array, Window, Array], None]
) -> Array:
    param, weights = step.message.convolution_param, step.params[0]
    images, window, top_shape = _geometry(step, index)
    if step.overwritten[index] and _is_pointwise(window):
        raise Unsupported("in place, Caffe's BLAS overwrites its input while it reads it")
    filters = weights.reshape(param.group, len(weights) // param.group, -1)
    top = np.empty(top_shape, np.float32)
    unrolled = math.prod(window.kernel) * max(math.prod(images.shape[1:]), math.prod(top_shape[1:]))
    chunk = max(1, _UNROLLED_VALUES // max(1, unrolled))
    for start in range(0, len(images), chunk):
        transform(images[start : start + chunk], filters, window, top[start : start + chunk])
    if param.bias_term:
        top += step.params[1].reshape(-1, *(1,) * len(window.kernel))
    return top.reshape(step.top_shapes[index])


def _convolve(images: Array, filters: Array, window: Window, top: Array) -> None:
    groups, outputs, inputs = filters.shape
    samples, positions = len(images), math.prod(top.shape[2:])
    columns = _unroll(images, window, top.shape[2:]).reshape(samples, groups, inputs, positions)
    np.matmul(filters, columns, out=top.reshape(samples, groups, outputs, positions))


def _deconvolve(images: Array, filters: Array, window: Window, top: Array) -> None:
    """The transpose of a convolution: each input adds a weighted kernel to the top."""
    groups, inputs, _ = filters.shape
    samples, positions = len(images), images.shape[2:]
    columns = filters.mT @ images.reshape(samples, groups, inputs, math.prod(positions))
    columns = columns.reshape(*top.shape[:2], *window.kernel, *positions)
    top.fill(0)
    for in_columns, in_image in _overlaps(window, top.shape[2:], positions):
        top[:, :, *in_image] += columns[:, :, *in_columns]


def _unroll(images: Array, window: Window, positions: Shape) -> Array:
    """Every window's values, as (sample, channel, kernel offset..., position...)."""
    if _is_pointwise(window):
        return images
    columns = np.zeros((*images.shape[:2], *window.kernel, *positions), np.float32)
    for in_columns, in_image in _overlaps(window, images.shape[2:], positions):
        columns[:, :, *in_columns] = images[:, :, *in_image]
    return columns


def _overlaps(
    window: Window, sizes: Shape, positions: Shape
) -> Iterator[tuple[list[int | slice], list[slice]]]:
    """For each kernel offset, the matching regions of the unrolled windows and of the image."""
    axes = map(taps, sizes, positions, window.kernel, window.stride, window.pad, window.dilation)
    for by_axis in product(*axes):
        offsets, places = [tap.offset for tap in by_axis], [tap.positions for tap in by_axis]
        yield [*offsets, *places], [tap.elements for tap in by_axis]


def _is_pointwise(window: Window) -> bool:
    return {*window.kernel, *window.stride} <= {1} and not any(window.pad)
