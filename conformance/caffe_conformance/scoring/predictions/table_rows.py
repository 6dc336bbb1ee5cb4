"""Splitting a text table into rows of cells, as spreadsheets, pandas and NumPy write them."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TextIO

from caffe_conformance.spec.errors import InputError

SAMPLE_ROWS = 100  # these decide how the whole table is read
# In order of preference. A space stands for any white space.
_DELIMITERS = ("\t", ";", ",", " ")


class TableRow(NamedTuple):
    line: int
    cells: list[str]


def number_in(cell: str) -> float | None:
    """Either a point or a comma may mark the decimals."""
    # Python would read `1_2`, which is more likely a file's name, as 12.
    if "_" in cell:
        return None
    try:
        return float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return None


def looks_numeric(cell: str) -> bool:
    """Also true of `1,234.5` and `12%`, which are refused and must not be taken for names."""
    return number_in(cell) is not None or bool(re.fullmatch(r"[-+(]?[\d.,]*\d ?[%)]?", cell))


def read_rows(text: TextIO, path: Path, longest_line: int) -> Iterator[TableRow]:
    """The rows that are not empty."""
    lines = _lines(text, path, longest_line)
    start = list(islice(lines, SAMPLE_ROWS))

    def rows_split(delimiter: str) -> int:
        try:
            rows = list(_rows(start, delimiter, path))
        except InputError:
            return 0
        filled = ([cell for cell in cells if cell] for _, cells in rows)
        return sum(len(cells) > 1 and any(map(looks_numeric, cells)) for cells in filled)

    delimiter = max(_DELIMITERS, key=rows_split)
    if not rows_split(delimiter):  # one column, perhaps with empty cells after it
        ends = [line.rstrip()[-1:] for line in start]
        delimiter = max((";", ","), key=ends.count)
    return _rows(chain(start, lines), delimiter, path)


def _lines(text: TextIO, path: Path, longest: int) -> Iterator[str]:
    for number, line in enumerate(iter(partial(text.readline, longest), ""), start=1):
        if "\0" in line:
            message = "neither UTF-8 text nor a .npy, .npz or HDF5 file"
            raise InputError(message, path=path, hint="save a table as UTF-8, or as `CSV UTF-8`")
        if len(line) == longest:
            message = f"a line reaches the limit of {longest:,} characters"
            raise InputError(message, path=path, line=number)
        yield line


def _rows(lines: Iterable[str], delimiter: str, path: Path) -> Iterator[TableRow]:
    if delimiter == " ":
        words = enumerate(map(str.split, lines), start=1)
        yield from (TableRow(line, _with_whole_path(cells)) for line, cells in words if cells)
        return
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for found in reader:
            cells = [cell.strip() for cell in found]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield TableRow(reader.line_num, cells)
    except csv.Error as error:
        raise InputError(
            f"not a readable table: {error}", path=path, line=reader.line_num
        ) from None


def _with_whole_path(words: list[str]) -> list[str]:
    """As in Caffe's lists, numbers come last, so a path may have spaces in it."""
    end = len(words)
    while end and looks_numeric(words[end - 1]):
        end -= 1
    if not 1 < end < len(words) or all(map(looks_numeric, words[: end - 1])):
        return words
    return [" ".join(words[:end]), *words[end:]]
