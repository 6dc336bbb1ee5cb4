"""Convolution and its relatives, over any number of spatial axes, as matrix products."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import cast

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from caffe_backends.reference.layers.windows import taps
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.inference.engine.products import matmul
from caffe_conformance.net.layers.geometry import Window, canonical_axis, convolution_window
from caffe_conformance.spec.contract import Array, Shape, Unsupported

# Samples are unrolled a few at a time, so that the scratch memory is small enough to be reused.
_UNROLLED_VALUES = 2**18
_CACHED_VALUES = 2**16
_FEWEST_COLUMNS = 256  # a narrower product spends its time on reading the weights
_Region = tuple[int | slice, ...]


def convolution(call: LayerCall) -> list[Array]:
    return [_apply(call, index, transposed=False) for index in range(len(call.bottoms))]


def deconvolution(call: LayerCall) -> list[Array]:
    return [_apply(call, index, transposed=True) for index in range(len(call.bottoms))]


def im2col(call: LayerCall) -> list[Array]:
    images, window, top_shape = _geometry(call, 0)
    columns = _unroll(np.moveaxis(images, 0, -1), window, top_shape[2:])
    return [np.moveaxis(columns, -1, 0).reshape(call.top_shapes[0])]


def _geometry(call: LayerCall, index: int) -> tuple[Array, Window, Shape]:
    """A bottom, the window and the top's shape, with the axes before the channels made one."""
    param, x = call.message.convolution_param, call.bottoms[index]
    axis = canonical_axis(param.axis, x.ndim)
    samples = math.prod(x.shape[:axis])
    window = convolution_window(param, x.ndim - axis - 1)
    return x.reshape(samples, *x.shape[axis:]), window, (samples, *call.top_shapes[index][axis:])


def _apply(call: LayerCall, index: int, *, transposed: bool) -> Array:
    param, weights = call.message.convolution_param, call.params[0]
    images, window, top_shape = _geometry(call, index)
    if call.overwritten[index] and window.is_pointwise:
        raise Unsupported("in place, Caffe's BLAS overwrites its input while it reads it")
    filters = weights.reshape(param.group, len(weights) // param.group, -1)
    transform = _deconvolve if transposed else _convolve
    positions = math.prod((images.shape if transposed else top_shape)[2:])
    per_sample = positions * max(len(weights), param.group * filters.shape[2])
    chunk = max(1, _UNROLLED_VALUES // max(1, per_sample), _FEWEST_COLUMNS // max(1, positions))
    top = np.empty(top_shape, np.float32)
    is_large = not transposed and positions >= _FEWEST_COLUMNS
    is_depthwise = is_large and param.group == images.shape[1] > 1 and _fits(window, images)
    windows = _windows(images, window) if is_large else None
    for start in range(0, len(images), chunk):
        some = slice(start, start + chunk)
        if is_depthwise:
            for image, result in zip(images[some], top[some], strict=True):
                _convolve_depthwise(image, filters, window, result)
        elif windows is None:
            # With the samples last, even small maps are copied in long runs.
            batch = np.ascontiguousarray(np.moveaxis(images[some], 0, -1))
            transform(batch, filters, window, np.moveaxis(top[some], 0, -1))
        else:
            columns = windows[some].reshape(-1, param.group, filters.shape[2], positions)
            matmul(filters, columns, out=top[some].reshape(-1, *filters.shape[:2], positions))
            del columns  # before the next samples are unrolled
        if param.bias_term:
            top[some] += call.params[1].reshape(-1, *(1,) * len(window.kernel))
    return top.reshape(call.top_shapes[index])


def _windows(images: Array, window: Window) -> Array | None:
    """A view as (sample, channel, kernel offset..., position...), if no window reads padding."""
    if any(window.pad) or not _fits(window, images):
        return None
    spans = list(map(window.extent, range(len(window.kernel))))
    spatial = range(2, images.ndim)
    steps = (slice(None, None, step) for step in (*window.stride, *window.dilation))
    view = sliding_window_view(images, spans, tuple(spatial))[:, :, *steps]
    return view.transpose(0, 1, *range(images.ndim, view.ndim), *spatial)


def _fits(window: Window, images: Array) -> bool:
    """Whether neither the window nor its padding is larger than the images."""
    axes = enumerate(images.shape[2:])
    return bool(images.size) and all(max(window.extent(at), window.pad[at]) <= n for at, n in axes)


def _convolve_depthwise(image: Array, filters: Array, window: Window, top: Array) -> None:
    """One sample, a few channels at a time, so that their unrolled windows stay in the cache."""
    step = max(1, _CACHED_VALUES // (filters.shape[2] * top[0].size))
    sizes = list(zip(image.shape[1:], window.pad, strict=True))
    padded = np.zeros((min(step, len(image)), *(n + 2 * pad for n, pad in sizes)), np.float32)
    inside = padded[:, *(slice(pad, pad + n) for n, pad in sizes)]
    unpadded = replace(window, pad=(0,) * len(sizes))
    (windows,) = cast("Array", _windows(padded[None], unpadded))
    columns = np.empty(windows.shape, np.float32)
    results = top.reshape(*filters.shape[:2], -1)
    for start in range(0, len(image), step):
        some, count = slice(start, start + step), min(step, len(image) - start)
        inside[:count] = image[some]
        columns[:count] = windows[:count]
        matrices = columns[:count].reshape(count, filters.shape[2], -1)
        np.matmul(filters[some], matrices, out=results[some])


def _convolve(images: Array, filters: Array, window: Window, top: Array) -> None:
    """The axes of `images` and `top` are channel, position..., sample."""
    groups, outputs, inputs = filters.shape
    columns = _unroll(images, window, top.shape[1:-1]).reshape(groups, inputs, -1)
    if top.flags.c_contiguous:  # a single sample needs no copy
        matmul(filters, columns, out=top.reshape(groups, outputs, -1))
    else:
        top[...] = matmul(filters, columns).reshape(top.shape)


def _deconvolve(images: Array, filters: Array, window: Window, top: Array) -> None:
    """The transpose of `_convolve`: each input adds a weighted kernel to the top."""
    columns = matmul(filters.mT, images.reshape(*filters.shape[:2], -1))
    columns = columns.reshape(len(top), *window.kernel, *images.shape[1:])
    sums = np.zeros(top.shape, np.float32)
    for in_columns, in_image in _overlaps(window, top.shape[1:-1], images.shape[1:-1]):
        sums[in_image] += columns[in_columns]
    top[...] = sums


def _unroll(images: Array, window: Window, positions: Shape) -> Array:
    """Every window's values, as (channel, kernel offset..., position..., sample)."""
    shape = (len(images), *window.kernel, *positions, images.shape[-1])
    if window.is_pointwise:
        return images.reshape(shape)
    windows = _windows(np.moveaxis(images, -1, 0), window)
    # A mutant changes the window and keeps the top's shape, which only the general loop allows.
    if windows is not None and windows.shape[1:] == shape[:-1]:
        return np.ascontiguousarray(np.moveaxis(windows, 0, -1))
    columns = np.zeros(shape, np.float32)
    for in_columns, in_image in _overlaps(window, images.shape[1:-1], positions):
        columns[in_columns] = images[in_image]
    return columns


@lru_cache(maxsize=16)  # a batch asks again for each few samples
def _overlaps(window: Window, sizes: Shape, positions: Shape) -> Sequence[tuple[_Region, _Region]]:
    """For each kernel offset, the matching regions of the unrolled windows and of the images."""
    every = slice(None)
    axes = map(taps, sizes, positions, window.kernel, window.stride, window.pad, window.dilation)
    regions: list[tuple[_Region, _Region]] = []
    for by_axis in product(*axes):
        offsets, places = [tap.offset for tap in by_axis], [tap.positions for tap in by_axis]
        regions.append(((every, *offsets, *places), (every, *(tap.elements for tap in by_axis))))
    return regions


FUNCTIONS: dict[str, LayerFunction] = {
    "Convolution": convolution,
    "Deconvolution": deconvolution,
    "Im2col": im2col,
}
