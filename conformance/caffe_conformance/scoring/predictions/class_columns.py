"""Refusing a column of a table that would be scored as a class, and is unlike the others."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from caffe_conformance.scoring.predictions.table_rows import SAMPLE_ROWS
from caffe_conformance.spec.contract import Array

_NUMBERED = re.compile(r"\D*(\d{1,9})")
_MARKED = re.compile(r"(p|prob\w*|score|logit)[_ .].+", re.IGNORECASE)
_DOUBTFUL = re.compile(
    r"targets?|sum|max|(.*[_ ])?(loss|entropy|time|latency|ms)([_ (].*)?", re.IGNORECASE
)
_ROUNDING = 0.05  # how far rounded probabilities may miss a sum of 1
FEWEST_ROWS, _FEWEST_ROWS_FOR_SIGNS = 4, 16  # fewer show a pattern by chance


def class_numbers(headings: Sequence[str]) -> dict[int, int]:
    """By position, the numbers of headings such as `p0` and `p1`, if they count from 0 or 1."""
    matches = enumerate(map(_NUMBERED.fullmatch, headings))
    found = {at: int(match[1]) for at, match in matches if match}
    counts = [list(range(first, first + len(found))) for first in (0, 1)]
    return found if len(found) > 1 and sorted(found.values()) in counts else {}


def odd_columns(scores: Array, headings: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Positions, each with what sets it apart. Headings that mark every class settle it."""
    numbered = class_numbers(headings)
    marked = numbered or [at for at, each in enumerate(headings) if _MARKED.fullmatch(each)]
    others = [at for at in range(len(headings)) if at not in marked]
    if not others or len(headings) < 2 or not len(scores):
        return
    if numbered or len(marked) > len(others):
        yield others[0], "is not headed like the classes"
    for at in others:
        if _DOUBTFUL.fullmatch(headings[at]):
            yield at, "has a heading that may or may not be a class"
    found = _odd_values(scores, is_headed=any(headings))
    yield from ((int(odd.argmax()), reason) for odd, reason in found if odd.any())


def _odd_values(scores: Array, *, is_headed: bool) -> Iterator[tuple[Array, str]]:
    sample = np.nan_to_num(scores[:SAMPLE_ROWS]).astype(np.float64)
    for total in (1, 100):
        if (inside := _probabilities(sample / total)) is not None:
            yield ~inside, f"stands beside columns that add up to {total}"
            return
    if len(scores) < FEWEST_ROWS:
        return
    low, high, half = np.fmin.reduce(scores), np.fmax.reduce(scores), scores.shape[1] / 2
    if (np.sort(scores[:, 0]) - low[0] == np.arange(len(scores))).all() and low[0] in (0, 1):
        yield np.arange(1) == 0, "numbers the rows"
    whole = (sample % 1 == 0).all(axis=0)
    if whole.sum() <= min(2, len(whole) - 2):
        yield whole & (high > 0), "holds only whole numbers"
    for ceiling in np.sort(high)[-3:-1]:  # one or two columns may lie above the rest
        if ((above := low > ceiling) == (high > ceiling)).all() and above.sum() <= half:
            yield above, "lies above the range of the other columns"
    positive = low >= 0
    is_telling = is_headed and len(scores) >= _FEWEST_ROWS_FOR_SIGNS and positive.sum() < half
    if is_telling and (sample[:, ~positive] < 0).mean() > 1 / 3:
        yield positive, "is never negative, as the other columns often are"


def _probabilities(rows: Array) -> Array | None:
    """Which adjacent columns add up to 1 in every row: all, unless fewer do so much better."""
    inside, error = np.ones(rows.shape[1], bool), abs(rows.sum(axis=1) - 1).max()
    for start in range(min(rows.shape[1] - 1, 8)):
        errors = abs(rows[:, start:].cumsum(axis=1)[:, 1:] - 1).max(axis=0)
        if error > 1e-3 and errors.min() < error / 4:
            inside[:], error = False, errors.min()
            inside[start : start + errors.argmin() + 2] = True
    is_chance = len(rows) < 2 and not inside.all()
    return inside if error <= _ROUNDING and rows[:, inside].min() >= 0 and not is_chance else None
