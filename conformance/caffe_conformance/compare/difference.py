"""How far one blob of a port is from Caffe's."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from caffe_conformance.compare.criteria import DEFAULT_RTOL, Criteria, Precision
from caffe_conformance.compare.rounding import Expected, is_whole
from caffe_conformance.spec.contract import Array, Shape

_BLOCK = 2**14
# A value's spread is its largest distance from the perturbed runs. Small errors are `equal` up to
# the first multiple of it, and errors of any size are `rounding` up to the second.
_EQUAL_SPREADS = 8
_ROUNDING_SPREADS = 2
# Runtimes flush smaller numbers to zero, or stop their exponentials there.
NEGLIGIBLE = 1e-35
# From this rtol on, the port is not float32, and small values cannot be held to their own size.
_COARSE_RTOL = 1e-2
# With reduced precision: the limit on the whole blob's error, in spreads; the error that makes one
# value an outlier; and the share of outliers that is allowed. Only int8 clips its largest values.
_BLOB_SPREADS = 3
_OUTLIER_SPREADS = 12
_OUTLIER_SHARE, _INT8_OUTLIER_SHARE = 1e-3, 0.02


@dataclass(frozen=True)
class Errors:
    largest_absolute: float = 0.0
    largest_relative: float = 0.0
    rms: float = 0.0  # the root mean square of the errors, over that of Caffe's values
    cosine: float | None = None  # None when either blob is all zeros
    count: int = 0  # of the values, or of the detections
    mismatches: int = 0
    rounded: int = 0  # those past the tolerance that rounding explains
    worst_index: tuple[int, ...] = ()
    worst_expected: float = 0.0
    worst_actual: float = 0.0
    top1_agreement: float | None = None  # with reduced precision, for rows of class scores
    summary: str = ""  # for detections, in place of the worst value
    is_partial: bool = False  # the figures cover the blob only as far as its first mismatch
    spreads: float = 0.0  # the errors' root mean square over the spread's, if there is a spread


@dataclass(frozen=True)
class BlobDifference:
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

    @property
    def is_equal(self) -> bool:
        """Whether the blob matches with no help from rounding."""
        return self.matches and self.errors is not None and not self.errors.rounded


def measure(
    expected: Expected, actual: Array, criteria: Criteria, *, stop_early: bool = False
) -> BlobDifference:
    """`actual` is already in Caffe's order of axes. `stop_early` never changes what matches."""
    values = expected.values
    same_shape = values.shape == actual.shape or (
        criteria.squeeze and values.squeeze().shape == actual.squeeze().shape
    )
    errors = _errors(expected, actual, criteria, stop_early) if values.size == actual.size else None
    transposed = (
        not same_shape
        and actual.ndim == 4
        and (moved := actual.transpose(0, 3, 1, 2)).shape == values.shape
        and not _errors(expected, moved, criteria, stop_early=True).mismatches
    )
    return BlobDifference(values.shape, actual.shape, same_shape, errors, transposed)


@dataclass
class _Totals:
    """Sums and extremes over the blocks of one blob."""

    largest_absolute: float = 0.0
    largest_relative: float = 0.0
    worst: tuple[bool, float, int] = (False, 0.0, 0)  # is a mismatch, relative error, position
    past_tolerance: int = 0
    past_rounding: int = 0
    not_finite: int = 0  # on one side only


def _errors(expected: Expected, actual: Array, criteria: Criteria, stop_early: bool) -> Errors:
    values, totals = expected.values, _Totals()
    if not values.size:
        return Errors()
    usual, is_partial = expected.usual_size, False
    # Index 5,001 is not index 5,000, however close the two numbers are.
    is_exact = criteria.relative <= DEFAULT_RTOL and is_whole(values) and is_whole(actual)
    spreads = _OUTLIER_SPREADS if criteria.is_reduced else _ROUNDING_SPREADS * criteria.strictness
    squares = np.zeros(5)
    # Ports' float64 values may overflow here, and an all-zero blob has no size to divide by.
    with np.errstate(all="ignore"):
        for start, want, got, spread in _blocks(expected, actual):
            gap, error = _gap_and_error(want, got)
            magnitude = np.abs(want)
            size = np.maximum(magnitude, _floor(spread, usual, criteria))
            allowed = criteria.absolute + NEGLIGIBLE + (0 if is_exact else criteria.relative) * size
            past_tolerance = past_rounding = error > allowed
            if past_tolerance.any():
                past_rounding = error > allowed + spreads * spread
            # A small value that is wrong must not look right beside the blob's large values.
            scale = np.maximum(magnitude, usual)
            if past_rounding.any():
                own = np.minimum(scale, np.maximum(size, np.abs(got)))
                scale = np.where(past_rounding, own, scale)
            _add_block(totals, start, error, scale, past_tolerance, past_rounding)
            squares += (want @ got, want @ want, got @ got, gap @ gap, spread @ spread)
            if is_partial := stop_early and totals.past_rounding > 0 and not criteria.is_reduced:
                break
    product, want_norm, got_norm, error_norm, spread_norm = squares[0], *np.sqrt(squares[1:])
    mismatches = totals.past_rounding
    if criteria.is_reduced:
        share = _INT8_OUTLIER_SHARE if criteria.precision is Precision.INT8 else _OUTLIER_SHARE
        few_outliers = mismatches <= share * values.size and not totals.not_finite
        explained = few_outliers and error_norm <= _BLOB_SPREADS * spread_norm
        mismatches = 0 if explained else totals.past_tolerance
    lengths, worst = float(want_norm) * float(got_norm), totals.worst[2]
    rms = float(error_norm / want_norm) if want_norm else math.inf if error_norm else 0.0
    return Errors(
        totals.largest_absolute,
        totals.largest_relative,
        math.inf if totals.not_finite else rms,
        float(np.clip(product / lengths, -1, 1)) if 0 < lengths < math.inf else None,
        values.size,
        mismatches,
        totals.past_tolerance - mismatches,
        tuple(map(int, np.unravel_index(worst, values.shape))),
        float(values.flat[worst]),
        float(actual.flat[worst]),
        _top1_agreement(values, actual) if criteria.is_reduced else None,
        is_partial=is_partial,
        spreads=float(error_norm / spread_norm) if spread_norm else 0.0,
    )


def _add_block(
    totals: _Totals, start: int, error: Array, scale: Array, off: Array, mismatched: Array
) -> None:
    relative = np.fmax(error / scale, 0)  # 0 / 0 is no error
    count = int(np.count_nonzero(mismatched))
    at = int((np.where(mismatched, relative, 0) if count else relative).argmax())
    if (bool(count), relative[at]) > totals.worst[:2]:
        totals.worst = (bool(count), float(relative[at]), start + at)
    totals.largest_absolute = max(totals.largest_absolute, float(error.max()))
    totals.largest_relative = max(totals.largest_relative, float(relative.max()))
    totals.past_tolerance += int(np.count_nonzero(off))
    totals.past_rounding += count
    totals.not_finite += int(np.count_nonzero(error == np.inf)) if count else 0


def _gap_and_error(want: Array, got: Array) -> tuple[Array, Array]:
    """Errors are infinite where a NaN or an infinity is not shared. Sets such values to zero."""
    gap = got - want
    error: Array = np.abs(gap)
    if not error.max() < np.inf:
        special = ~(np.isfinite(want) & np.isfinite(got))
        alike = (want == got) | (np.isnan(want) & np.isnan(got))
        error[special] = np.where(alike[special], 0, np.inf)
        want[special] = got[special] = gap[special] = 0
    return gap, error


def _floor(spread: Array, usual: float, criteria: Criteria) -> Array | float:
    """The size to which a value near zero is held.

    Rounding error follows the terms of a sum, which the spread measures. The blob's mean size
    alone would hide a score among boxes in pixels.
    """
    if criteria.relative >= _COARSE_RTOL:
        return usual
    return np.minimum(spread * (_EQUAL_SPREADS / DEFAULT_RTOL), usual)


def _top1_agreement(values: Array, actual: Array) -> float | None:
    if values.ndim < 2 or values.shape[1] < 2 or math.prod(values.shape[2:]) != 1:
        return None
    return float(np.mean(values.argmax(1) == actual.reshape(values.shape).argmax(1)))


def _blocks(expected: Expected, actual: Array) -> Iterator[tuple[int, Array, Array, Array]]:
    """A position, then float64 copies of Caffe's values, the port's values and the spread."""
    want, got = expected.values.reshape(-1), actual.reshape(-1)
    others = [each.reshape(-1) for each in expected.perturbed if each.size == want.size]
    for start in range(0, want.size, _BLOCK):
        block = slice(start, start + _BLOCK)
        spread = np.zeros(1, want.dtype)  # with no other runs, one zero stands for all
        for other in others:
            spread = np.fmax(spread, np.abs(other[block] - want[block]))
        spread[spread == np.inf] = 0
        copies = (each.astype(np.float64) for each in (want[block], got[block], spread))
        yield start, next(copies), next(copies), next(copies)
