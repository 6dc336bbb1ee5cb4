"""How far one blob of a port is from Caffe's."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from caffe_conformance.spec.contract import Array, Shape

_BLOCK = 2**18
# Caffe marks an empty pooling window with -FLT_MAX, which says nothing of a blob's usual size.
_MARKER_SIZE = 1e30


@dataclass(frozen=True)
class Criteria:
    """An element matches within `absolute + relative * size`.

    Its size is its own magnitude or the blob's mean magnitude, whichever is larger: rounding
    error follows the terms of a sum, so an element near zero cannot be held to its own size.
    """

    relative: float = 1e-3
    absolute: float = 1e-6
    squeeze: bool = False  # axes of size 1 do not count
    channels_last: bool = False  # the port's four-axis blobs are N x H x W x C

    def in_caffe_order(self, array: Array) -> Array:
        return array.transpose(0, 3, 1, 2) if self.channels_last and array.ndim == 4 else array

    def in_port_order(self, array: Array) -> Array:
        return array.transpose(0, 2, 3, 1) if self.channels_last and array.ndim == 4 else array


@dataclass(frozen=True)
class Errors:
    largest_absolute: float
    largest_relative: float
    cosine: float | None  # None when either blob is all zeros
    mismatches: int
    worst_index: tuple[int, ...]
    worst_expected: float
    worst_actual: float


@dataclass(frozen=True)
class Difference:
    expected_shape: Shape
    actual_shape: Shape
    same_shape: bool
    errors: Errors | None  # in storage order; None when the element counts differ
    matches_channels_last: bool = False

    @property
    def values_match(self) -> bool:
        return self.errors is not None and not self.errors.mismatches

    @property
    def matches(self) -> bool:
        return self.same_shape and self.values_match


def measure(expected: Array, actual: Array, criteria: Criteria) -> Difference:
    """`actual` is already in Caffe's order of axes."""
    same_shape = expected.shape == actual.shape or (
        criteria.squeeze and expected.squeeze().shape == actual.squeeze().shape
    )
    errors = _errors(expected, actual, criteria) if expected.size == actual.size else None
    transposed = (
        not same_shape
        and actual.ndim == 4
        and (moved := actual.transpose(0, 3, 1, 2)).shape == expected.shape
        and not _errors(expected, moved, criteria).mismatches
    )
    return Difference(expected.shape, actual.shape, same_shape, errors, transposed)


def _errors(expected: Array, actual: Array, criteria: Criteria) -> Errors:
    if not expected.size:
        return Errors(0.0, 0.0, None, 0, (), 0.0, 0.0)
    usual_size = _usual_size(expected)
    largest_absolute, mismatches = 0.0, 0
    largest_relative, worst = 0.0, 0
    products = np.zeros(3)
    for number, (want, got) in enumerate(zip(_blocks(expected), _blocks(actual), strict=True)):
        finite = np.isfinite(want) & np.isfinite(got)
        alike = (want == got) | (np.isnan(want) & np.isnan(got))
        want[~finite] = got[~finite] = 0
        size = np.maximum(np.abs(want), usual_size)
        # Ports' float64 values may overflow here, and an all-zero blob has no size to divide by.
        with np.errstate(over="ignore", divide="ignore", invalid="ignore"):
            error = np.where(finite | alike, np.abs(got - want), np.inf)
            relative = np.where(error > 0, error / size, 0)
            products += (want @ got, want @ want, got @ got)
        mismatches += int(np.count_nonzero(error > criteria.absolute + criteria.relative * size))
        largest_absolute = max(largest_absolute, float(error.max()))
        if relative[at := int(relative.argmax())] > largest_relative:
            largest_relative, worst = float(relative[at]), number * _BLOCK + at
    lengths = math.sqrt(products[1]) * math.sqrt(products[2])
    return Errors(
        largest_absolute,
        largest_relative,
        float(np.clip(products[0] / lengths, -1, 1)) if 0 < lengths < math.inf else None,
        mismatches,
        tuple(map(int, np.unravel_index(worst, expected.shape))),
        float(expected.flat[worst]),
        float(actual.flat[worst]),
    )


def _usual_size(array: Array) -> float:
    total, count = 0.0, 0
    for block in _blocks(array):
        sizes = np.abs(block)
        ordinary = sizes[sizes < _MARKER_SIZE]
        total, count = total + float(ordinary.sum()), count + ordinary.size
    return total / count if count else 0.0


def _blocks(array: Array) -> Iterator[Array]:
    """Writable float64 copies, a little at a time."""
    flat = array.reshape(-1)
    return (
        flat[start : start + _BLOCK].astype(np.float64) for start in range(0, flat.size, _BLOCK)
    )
