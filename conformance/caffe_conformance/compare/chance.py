"""Whether a guess that reproduces a port's values could have done so by chance.

Take a wrong value that lies at some distance from Caffe's. A mistaken guess lands within a
thousandth of that distance from it about once in a thousand times, so such a fit is worth ten bits.
"""

import math

import numpy as np

from caffe_conformance.spec.contract import Array

_ACCEPTED_CHANCE = 1e-3  # that any of the guesses so far fits this well
_RESOLUTION = float(np.finfo(np.float32).eps)
# Values depend on each other: the two scores of a Softmax are one piece of evidence.
_INDEPENDENT_SHARE = 0.5
# Many mistakes give the same index, zero or saturated score, so a whole number is worth little.
_NEARLY_WHOLE, _WHOLE_NUMBER_BITS = 1e-3, 1
_MOST_VALUES = 2**16


def rules_out_chance(
    right: Array, actual: Array, guessed: Array, *, guesses: int, fitted: int
) -> bool:
    """`guesses` is how many were tried. Each fitted number uses up a value that fits best."""
    bits = np.sort(_bits(right, actual, guessed))
    evidence = _INDEPENDENT_SHARE * float(bits[: max(0, bits.size - fitted)].sum())
    return evidence >= math.log2(guesses / _ACCEPTED_CHANCE)


def _bits(right: Array, actual: Array, guessed: Array) -> Array:
    """The evidence in each wrong value. A value that repeats counts once."""
    got, fit = actual.astype(np.float64).ravel(), guessed.astype(np.float64).ravel()
    # Caffe has no counterpart for the values of a blob of another size.
    want = right.astype(np.float64).ravel() if right.size == got.size else np.zeros_like(got)
    if right.shape != actual.shape and np.allclose(want, got, 1e-3, 0):
        want = np.zeros_like(got)
    with np.errstate(all="ignore"):
        gaps = np.nan_to_num(np.abs(got - want), nan=np.inf)
        misses = np.fmax(np.abs(got - fit), _RESOLUTION * np.fmax(np.abs(got), np.abs(want)))
        wrong = np.flatnonzero((got != want) & (fit != want) & ~(np.isnan(got) & np.isnan(want)))
        wrong = wrong[np.argsort(-gaps[wrong], kind="stable")[:_MOST_VALUES]]
        pairs = np.nan_to_num(want[wrong]) + 1j * np.nan_to_num(got[wrong])
        wrong = wrong[np.unique(pairs, return_index=True)[1]]
        gaps, misses, got = gaps[wrong], misses[wrong], got[wrong]
        is_plain = np.isinf(gaps) | (np.abs(got - np.rint(got)) < _NEARLY_WHOLE * np.fmin(gaps, 1))
        bits = np.nan_to_num(np.log2(gaps / misses), nan=np.inf, posinf=np.inf)
        return np.asarray(np.where(is_plain, np.fmin(bits, _WHOLE_NUMBER_BITS), bits))
