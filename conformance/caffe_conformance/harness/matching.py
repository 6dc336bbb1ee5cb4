"""How an answer differs from the expected one: shapes before values, and NaN equals NaN."""

from collections.abc import Iterator, Mapping
from dataclasses import fields

import numpy as np
from numpy.typing import ArrayLike

from caffe_conformance.harness.backends.reply import clipped
from caffe_conformance.harness.library.case import Tolerance
from caffe_conformance.harness.results import Mismatch
from caffe_conformance.spec.contract import AccuracyResult, Answer, Array, Blobs, LayerRow
from caffe_conformance.spec.limits import FLOAT32_COUNTER_LIMIT

_ABSENT = "nothing"
_SHAPES = ("top_shapes", "param_shapes")  # the columns of a table that hold shapes


def mismatches(expected: Answer, actual: Answer, tolerance: Tolerance) -> tuple[Mismatch, ...]:
    """What `actual` holds beyond `expected`, such as further blobs, is ignored."""
    if isinstance(expected, AccuracyResult) and isinstance(actual, AccuracyResult):
        return tuple(_accuracy(expected, actual, tolerance))
    if isinstance(expected, tuple) and isinstance(actual, tuple):
        return tuple(_table(expected, actual))
    if isinstance(expected, Mapping) and isinstance(actual, Mapping):
        return tuple(_blobs(expected, actual, tolerance))
    raise TypeError("the two answers are of different suites")


def holds_values(expected: Array, actual: Array, tolerance: Tolerance) -> bool:
    """Whether the two differ in nothing but axes of size 1."""
    wanted, given = np.squeeze(expected), np.squeeze(actual)
    return wanted.shape == given.shape and bool(_close(wanted, given, tolerance).all())


def differing_offsets(expected: Array, actual: Array, tolerance: Tolerance) -> Array:
    """Of two arrays of one shape, in row-major order."""
    return np.flatnonzero(~_close(expected, actual, tolerance))


def _accuracy(
    expected: AccuracyResult, actual: AccuracyResult, tolerance: Tolerance
) -> Iterator[Mismatch]:
    first_top = tuple(_values("accuracy", expected.accuracy, actual.accuracy, tolerance))
    yield from first_top
    if expected.per_class is not None:
        yield from _values("per_class", expected.per_class, actual.per_class, tolerance)
    counts = {"hits": (expected.hits, actual.hits), "count": (expected.count, actual.count)}
    for name, (wanted, given) in counts.items():
        if wanted is not None and given is not None and wanted != given:
            yield Mismatch(name, str(wanted), str(given))
    if not first_top and None in (expected.hits, expected.count):
        yield from _quotient(expected.accuracy, actual, tolerance)


def _quotient(expected: float, actual: AccuracyResult, tolerance: Tolerance) -> Iterator[Mismatch]:
    """With no counts to compare, those given must at least yield the expected accuracy."""
    hits, count = actual.hits, actual.count
    if hits is None or count is None or count > FLOAT32_COUNTER_LIMIT:
        return
    if count:
        agrees = count > 0 and bool(_close(np.array(expected), np.array(hits / count), tolerance))
    else:
        agrees = hits == 0 and not expected > 0
    if not agrees:
        yield Mismatch("hits / count", _number(expected), f"{hits} / {count}")


def _table(expected: tuple[LayerRow, ...], actual: tuple[LayerRow, ...]) -> Iterator[Mismatch]:
    """Each column's first difference, since later layers inherit it."""
    columns = [field.name for field in fields(LayerRow) if field.name != "name"]
    for index in range(max(len(expected), len(actual))):
        names = [rows[index].name if index < len(rows) else None for rows in (expected, actual)]
        if names[0] != names[1]:
            wanted, given = (_ABSENT if name is None else _cell(name) for name in names)
            yield Mismatch("layer", wanted, given, (index,), names[0] or "")
            return  # the rows no longer line up
        for column in tuple(columns):
            wanted, given = getattr(expected[index], column), getattr(actual[index], column)
            if wanted != given:
                columns.remove(column)
                name, cells = expected[index].name, (_cell(wanted), _cell(given))
                yield Mismatch(f"{column} of {name}", *cells, (index,), name, column in _SHAPES)


def _blobs(expected: Blobs, actual: Blobs, tolerance: Tolerance) -> Iterator[Mismatch]:
    for name, blob in expected.items():
        yield from _values(name, blob, actual.get(name), tolerance)


def _values(
    name: str, expected: ArrayLike, actual: ArrayLike | None, tolerance: Tolerance
) -> Iterator[Mismatch]:
    wanted = np.asarray(expected)
    if actual is None:
        yield Mismatch(name, f"an array of shape {_cell(wanted.shape)}", _ABSENT, None, name)
    elif wanted.shape != (given := np.asarray(actual)).shape:
        shapes = _cell(wanted.shape), _cell(given.shape)
        yield Mismatch(f"shape of {name}", *shapes, None, name, in_shape=True)
    elif not (close := _close(wanted, given, tolerance)).all():
        index = tuple(int(at) for at in np.unravel_index(close.argmin(), close.shape))
        yield Mismatch(name, _number(wanted[index]), _number(given[index]), index or None, name)


def _close(expected: Array, actual: Array, tolerance: Tolerance) -> Array:
    """Caffe's answers are float32, so a wider value matches if it rounds to the expected float32.

    This cannot hide a miscount: float32 distinguishes all quotients of a count up to 2^24.
    """
    with np.errstate(all="ignore"):
        wanted, given = expected.astype(np.float64), actual.astype(np.float64)
        finite = np.isfinite(wanted) & np.isfinite(given)
        near = np.abs(given - wanted) <= tolerance.absolute + tolerance.relative * np.abs(wanted)
        same = wanted.astype(np.float32) == given.astype(np.float32)
    return np.asarray(same | (finite & near) | (np.isnan(wanted) & np.isnan(given)))


def _number(value: float) -> str:
    """The fewest digits that name the value, in float32 where it is one."""
    with np.errstate(all="ignore"):
        narrow = np.float32(value)
    return str(narrow if float(narrow) == float(value) else float(value)).removesuffix(".0")


def _cell(value: object) -> str:
    if isinstance(value, tuple):
        return clipped(f"[{', '.join(map(_cell, value))}]")
    return clipped(str(value))
