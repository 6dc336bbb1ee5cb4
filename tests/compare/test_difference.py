"""The figures in the table, and what counts as a match."""

import numpy as np
import pytest

from caffe_conformance.compare.criteria import Criteria
from caffe_conformance.compare.difference import measure
from caffe_conformance.compare.rounding import Expected

FLT_MAX = np.finfo(np.float32).max


def difference(expected, actual, **criteria):
    """Every value is a sum of terms of size 100, which a perturbed run moves by 0.002."""
    values = np.array(expected, np.float32)
    perturbed = [values + np.float32(0.002)]
    return measure(Expected(values, perturbed), np.array(actual), Criteria(**criteria))


def test_figures():
    errors = difference([[3, 4]], [[4.0, 3.5]]).errors
    assert (errors.largest_absolute, errors.mismatches, errors.worst_index) == (1, 2, (0, 0))
    assert errors.largest_relative == pytest.approx(1 / 3.5)
    assert errors.cosine == pytest.approx(26 / 5 / np.hypot(4, 3.5))


@pytest.mark.parametrize(
    ("expected", "actual", "matches"),
    [
        ([np.nan, np.inf, 1], [np.nan, np.inf, 1], True),
        ([np.nan, 1], [0, 1], False),
        ([1, 1], [np.nan, 1], False),
        ([np.inf], [-np.inf], False),
        ([np.inf], [1e38], False),
        ([1], [1e308], False),
        ([0, 0], [0, 1e-7], True),
        ([0, 0], [0, 1e-2], False),
        ([5000, 1], [5001, 1], False),
        ([100, 0], [100, 0.01], True),
        ([100, 0], [100, 0.1], False),
        ([-FLT_MAX, 1], [-FLT_MAX, 2], False),
        ([-FLT_MAX, 1], [0, 1], False),
        ([], [], True),
        (2, 2, True),
    ],
)
def test_what_matches(expected, actual, matches):
    assert difference(expected, actual).matches is matches


def test_one_wrong_value_far_into_a_large_blob_is_placed():
    expected = np.ones((3, 200_000), np.float32)
    actual = expected.copy()
    actual[2, 199_999] = 2
    errors = measure(Expected(expected), actual, Criteria()).errors
    assert (errors.mismatches, errors.worst_index, errors.worst_actual) == (1, (2, 199_999), 2)


def test_axes_of_size_one_count_unless_squeezed():
    found = difference([[1, 2]], [[[1], [2]]])
    assert (found.same_shape, found.values_match) == (False, True)
    assert difference([[1, 2]], [[[1], [2]]], squeeze=True).matches
    assert not difference(np.ones((2, 3)), np.ones((3, 2)), squeeze=True).matches


def test_channels_last_is_recognised():
    expected = np.arange(24.0).reshape(1, 2, 3, 4)
    assert difference(expected, expected.transpose(0, 2, 3, 1)).matches_channels_last
    assert not difference(expected, expected.reshape(1, 3, 4, 2)).matches_channels_last


@pytest.mark.parametrize("place", [None, 0, 70_000, 99_999])
def test_stopping_early_changes_the_figures_and_never_the_match(place):
    values, actual = np.ones((2, 100_000), np.float32)
    if place is not None:
        actual[place:] = 2
    early, full = (
        measure(Expected(values), actual, Criteria(), stop_early=s) for s in (True, False)
    )
    assert early.matches == full.matches == (place is None)
    assert early.errors.is_partial != early.matches
    assert not full.errors.is_partial
    assert full.errors.mismatches == np.count_nonzero(actual != 1)
