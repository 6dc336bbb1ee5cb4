"""Pairing the rows of two tables by their keys: file names, ids or an index."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from caffe_conformance.scoring.predictions.table_rows import number_in
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import shortened

_MOST_QUOTED = 80
_BY_ORDER = "to pair the rows by their order, delete that column"


class Keys(NamedTuple):
    """A column that tells the samples apart."""

    name: str
    cells: list[str]
    is_numeric: bool
    is_index: bool  # no heading calls it a key, so it may only number the rows

    @property
    def is_counter(self) -> bool:
        return self.is_index and counts_rows(self.cells)


class Keyed(NamedTuple):
    path: Path
    keys: Sequence[Keys]
    line_of: Callable[[int], int | None]


class Join(NamedTuple):
    name: str
    rows: list[int]  # of the second table, for each row of the first


def counts_rows(cells: Sequence[str]) -> bool:
    numbers = list(map(number_in, cells))
    return any(numbers == list(range(first, first + len(cells))) for first in (0, 1))


def joined(first: Keyed, second: Keyed) -> Join | None:
    """None if the rows can only pair by their order."""
    pairs = [pair for pair in product(first.keys, second.keys) if _are_comparable(*pair)]
    # An index says least about a sample, and a name says most.
    pairs.sort(key=lambda pair: sum(2 * each.is_index + each.is_numeric for each in pair))
    for ours, theirs in pairs:
        if ours.is_index and theirs.is_index and not any(each.is_index for each in pairs[0]):
            break  # two indices that agree do not make up for names that differ
        for own, other in zip(_spellings(ours), _spellings(theirs), strict=True):
            if not set(own).isdisjoint(other):
                return Join(ours.name, _rows((first, ours, own), (second, theirs, other)))
    if pairs:
        raise _error(first, pairs[0][0], 0, f"has no row in {second.path}")
    for table in (first, second):
        for keys in table.keys:
            if keys.is_index and not keys.is_counter and _is_shuffled(keys):
                message = f"the index in {keys.name} is shuffled, and the other file has none"
                raise InputError(message, path=table.path, hint=f"sort by it; {_BY_ORDER}")
    return None


def _are_comparable(ours: Keys, theirs: Keys) -> bool:
    """A counter of the rows matters beside numbers out of order, or ids that start alike."""
    for one, other in ((ours, theirs), (theirs, ours)):
        if one.is_counter:
            numbers = _numbers(other)
            starts_alike = not other.is_index and numbers[0] == number_in(one.cells[0])
            return other.is_numeric and (starts_alike or numbers != sorted(numbers))
    return ours.is_numeric == theirs.is_numeric or not (ours.is_index or theirs.is_index)


def _numbers(keys: Keys) -> list[float]:
    return [number_in(cell) or 0 for cell in keys.cells]


def _is_shuffled(keys: Keys) -> bool:
    return counts_rows([str(number) for number in sorted(_numbers(keys))])


def _spellings(keys: Keys) -> Iterator[list[str]]:
    """Ever shorter: whole, without the folder of all, without any folder, and without suffix."""
    names = [cell.replace("\\", "/") for cell in keys.cells]
    if keys.is_numeric:
        names = [name.removesuffix(".0").lstrip("0") for name in names]
    yield names
    shared = posixpath.commonprefix(names).rfind("/") + 1
    yield [name[shared:] for name in names]
    yield (names := list(map(posixpath.basename, names)))
    yield [posixpath.splitext(name)[0].lstrip("0") for name in names]


def _rows(*sides: tuple[Keyed, Keys, list[str]]) -> list[int]:
    own, other = (names for _, _, names in sides)
    if own == other:
        return list(range(len(own)))
    for (table, keys, names), (rest, _, wanted) in (sides, sides[::-1]):
        known, counts = set(wanted), Counter(names)
        for at, name in enumerate(names):
            if name not in known:
                raise _error(table, keys, at, f"has no row in {rest.path}")
            if counts[name] > 1:
                raise _error(table, keys, at, "names several rows, so they cannot be paired")
    row_of = {name: at for at, name in enumerate(other)}
    return [row_of[name] for name in own]


def _error(table: Keyed, keys: Keys, at: int, problem: str) -> InputError:
    message = f"`{shortened(keys.cells[at], _MOST_QUOTED)}` ({keys.name}) {problem}"
    hint = f"both tables must name the same samples, each once; {_BY_ORDER}"
    return InputError(message, path=table.path, line=table.line_of(at), hint=hint)
