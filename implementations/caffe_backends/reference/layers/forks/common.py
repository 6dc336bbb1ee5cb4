"""Arithmetic that several forks' layers share."""

import math

import numpy as np

from caffe_conformance.spec.contract import Array, Shape, Unsupported

_LARGEST_CORNER = 2**29  # beyond this, the forks' `int` arithmetic can overflow


def as_nchw(blob: Array) -> Array:
    """The blob as Caffe's N, C, H, W accessors see it: padded with trailing axes of size 1."""
    return blob.reshape((*blob.shape, 1, 1, 1, 1)[:4])


def leading(blob: Array, shape: Shape) -> Array:
    """Caffe reads the first values of the blob, whatever its last axes."""
    if blob.size < math.prod(shape):
        raise Unsupported("Caffe reads past the end of one of its bottoms")
    return blob.reshape(-1)[: math.prod(shape)].reshape(shape)


def no_detections(images: int) -> Array:
    """A detector's top when the whole batch finds nothing: each image's index, and six -1."""
    rows = np.column_stack([np.arange(images), np.full((images, 6), -1)])
    return rows.astype(np.float32)[None, None]


def batch_statistics(x: Array) -> tuple[Array, Array]:
    """Each channel's mean and variance, shaped to broadcast over `x`."""
    others = (0, *range(2, x.ndim))
    mean = x.mean(others, np.float64, keepdims=True).astype(np.float32)
    return mean, np.square(x - mean).mean(others, keepdims=True)


def smooth_l1(differences: Array, sigma: float = 1) -> Array:
    """Quadratic within `1 / sigma^2` of zero, and linear beyond."""
    square, size = np.float32(sigma) ** 2, np.abs(differences)
    return np.where(size < 1 / square, 0.5 * size * size * square, size - 0.5 / square)


def region_rows(regions: Array, spacing: int) -> Array:
    """Rows of image number, x1, y1, x2, y2, which start `spacing` values apart."""
    count = len(as_nchw(regions))
    if count and (count - 1) * spacing + 5 > regions.size:
        raise Unsupported("a region needs 5 values, so Caffe reads past the end of the regions")
    return np.asarray(regions.reshape(-1)[spacing * np.arange(count)[:, None] + np.arange(5)])


def round_half_away(values: Array) -> Array:
    """C's `round`, where NumPy's takes a half to the even number."""
    if not (np.abs(values) < _LARGEST_CORNER).all():
        raise Unsupported("a region's corner is too large for Caffe's integers, or is not a number")
    return np.asarray(np.trunc(values + np.copysign(0.5, values, dtype=np.float64)), np.float32)
