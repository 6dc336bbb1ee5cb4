"""Scores and labels in text: which rows are data, and which columns hold what."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np

from caffe_conformance.files.data.arrays import Spool
from caffe_conformance.files.data.images import SUFFIXES
from caffe_conformance.scoring.predictions.class_columns import (
    FEWEST_ROWS,
    class_numbers,
    odd_columns,
)
from caffe_conformance.scoring.predictions.joins import Keys, counts_rows
from caffe_conformance.scoring.predictions.table_rows import (
    SAMPLE_ROWS,
    TableRow,
    looks_numeric,
    number_in,
    read_rows,
)
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import counted, shortened


class _Kind(Enum):
    """The headings of columns that are no class, in lower case and without punctuation."""

    LABEL = (
        r"(true|actual|gt)?(labels?|class|targets?|category|y)(id|index|true)?|(ground)?truth|gt"
        r"|actual|true"
    )
    INDEX = r"|unnamed\d+"
    KEY = r"(sample|image|img|file|row)?(id|index|idx|no|number|name|path)?"
    RESULT = r"y?pred(icted|iction)?(label|class)?|argmax|correct"
    FIGURE = r"confidence|(max|top)(prob|probability|score)|total"


_SUMMARY = re.compile(r"(grand )?total:?|sum:?|mean:?|average:?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_VALUES_PER_WRITE = 2**16
_MOST_QUOTED = 60
_FORMS = {
    "labels": "write one label a line, `path label` or `path,label`",
    "scores": "write a row for each sample, with a number for each class",
}


class Table(NamedTuple):
    values: Array
    lines: Array  # of each row
    columns: tuple[str, ...]  # those that hold the values
    keys: tuple[Keys, ...]
    # The first row reads 0, 1, 2 and so on, as pandas heads columns that have no names.
    may_have_header: bool


class _Column(NamedTuple):
    at: int
    heading: str
    cells: Sequence[str]  # of the first rows
    is_numeric: bool
    kind: _Kind | None

    @property
    def name(self) -> str:
        return shortened(self.heading, _MOST_QUOTED) or f"column {self.at + 1}"


def read_table(
    text: TextIO, path: Path, role: str, longest_line: int, *, needs_heading: bool = False
) -> Table:
    """Scores are float32, with a row for each sample. Labels are flat.

    With `needs_heading`, the labels must be a column that is headed as such.
    """
    rows = read_rows(text, path, longest_line)
    rows = (row for row in rows if not _SUMMARY.fullmatch(row.cells[0]) or row.line == 1)
    headings, sample = _without_heading(list(islice(rows, SAMPLE_ROWS)), path, role)
    if needs_heading and _Kind.LABEL not in map(_kind_of, headings):
        raise InputError("has no column headed `label`", path=path, hint="give LABELS as well")
    first = sample[0]
    may_have_header = not headings and first.cells == [str(n) for n in range(len(first.cells))]
    columns = _columns(sample[may_have_header:] or sample, headings, role)
    chosen = (_score_columns if role == "scores" else _label_column)(columns, first, path)
    keys = {
        each.at: Keys(each.name, [], each.is_numeric, is_index=each.kind is _Kind.INDEX)
        for each in filter(_is_key, columns)
        if each not in chosen
    }
    cells = [cell for each in chosen for cell in each.cells]
    commas = any("," in cell and not _THOUSANDS.fullmatch(cell) for cell in cells)
    wrong_mark = "." if commas and not any("." in cell for cell in cells) else ","
    values, lines, rows = Spool(), Spool(), chain(sample, rows)
    while block := list(islice(rows, 1 + _VALUES_PER_WRITE // len(columns))):
        numbers = [_values(row, len(columns), chosen, wrong_mark, path, role) for row in block]
        with np.errstate(over="ignore"):
            values.append(np.array(numbers, np.float32 if role == "scores" else np.float64))
        lines.append(np.array([row.line for row in block]))
        for at, each in keys.items():
            each.cells.extend(row.cells[at] for row in block)
    found = values.mapped()
    if role == "scores":
        for at, reason in odd_columns(found[may_have_header:], [each.heading for each in chosen]):
            raise _odd(chosen[at], reason, first, path)
    names, found = tuple(each.name for each in chosen), found if role == "scores" else found[:, 0]
    return Table(found, lines.mapped(), names, tuple(keys.values()), may_have_header)


def _without_heading(
    rows: list[TableRow], path: Path, role: str
) -> tuple[list[str], list[TableRow]]:
    """The headings, if any, and the rows after them. Titles above the table are skipped."""
    widths = Counter(len(cells) for _, cells in rows if any(map(looks_numeric, cells)))
    width, headings = max(widths, key=widths.__getitem__, default=0), list[str]()
    has_fractions = any(_has_fractions(cells) for _, cells in rows)
    for index, (line, stated) in enumerate(rows if width else ()):
        cells = stated[1:] if stated[0] == "#" and stated[1:] else stated  # np.savetxt's header
        numbers = [cell for cell in cells if looks_numeric(cell)]
        words = [cell for cell in cells if cell not in numbers]
        # A header may number the classes, as in `path,0,1,2`.
        may_count = (has_fractions and numbers[1:]) or (words and all(map(_kind_of, words)))
        is_header = not numbers or (may_count and counts_rows(numbers) and "." not in numbers[0])
        # A first row with a bad cell must not pass for a header or a title.
        follows_header = any(map(_kind_of, headings)) and (len(cells) > 1 or width == 1)
        is_title = words and len(cells) != width
        if follows_header or _is_picture(cells[0]) or not (is_header or is_title):
            return headings, rows[index:]
        if is_header and role == "scores" and cells[width:] and cells[-1][-1].isdigit():
            raise InputError(f"the column `{cells[-1]}` is empty", path=path, line=line)
        if is_header and len(cells) >= max(width - 1, min(width, 2)):
            headings = ["", *cells[:width]][-width:]  # R gives the row names no heading
    raise InputError(f"holds no {role} that are numbers", path=path, hint=_FORMS[role])


def _kind_of(heading: str) -> _Kind | None:
    plain = re.sub(r"[\W_]", "", heading.lower())
    return next((kind for kind in _Kind if re.fullmatch(kind.value, plain)), None)


def _is_picture(cell: str) -> bool:
    return Path(cell).suffix.lower() in SUFFIXES


def _has_fractions(cells: Sequence[str]) -> bool:
    return any((number_in(cell) or 0) % 1 > 0 for cell in cells)


def _columns(rows: list[TableRow], headings: list[str], role: str) -> list[_Column]:
    width = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
    by_column = zip(*(cells for _, cells in rows if len(cells) == width), strict=True)
    columns = []
    for at, cells in enumerate(by_column):
        heading = headings[at] if len(headings) == width else ""
        is_numeric = 2 * sum(map(looks_numeric, cells)) >= len(cells)
        kind = _kind_of(heading) if heading or (at == 0 and len(headings) == width) else None
        if kind is not _Kind.FIGURE and is_numeric and _has_fractions(cells):
            kind = kind if "label" in heading.lower() else None  # `no` or `y` may name a class
        if at == 0 and kind is None and width > (2 if role == "scores" else 1):
            kind = _Kind.INDEX if len(cells) >= FEWEST_ROWS and counts_rows(cells) else None
        columns.append(_Column(at, heading, cells, is_numeric, kind))
    if role == "labels" and width == 2 and not (headings or columns[0].kind):
        # A number in place of the path, unless it repeats, or `3,0` could be the label 3.
        ids, labels = (each.cells for each in columns)
        if len(set(ids)) == len(ids) and any(map(number_in, labels)):
            columns[0] = columns[0]._replace(kind=_Kind.KEY)
    return columns


def _is_key(column: _Column) -> bool:
    """Text that mostly repeats, such as the names of classes, tells no sample from another."""
    if column.kind or column.is_numeric:
        return column.kind in (_Kind.KEY, _Kind.INDEX)
    return _is_picture(column.cells[0]) or 2 * len(set(column.cells)) > len(column.cells)


def _label_column(columns: list[_Column], first: TableRow, path: Path) -> list[_Column]:
    numeric = [each for each in columns if each.is_numeric]
    headed = [each for each in columns if each.kind is _Kind.LABEL]
    headed = [each for each in headed if each.is_numeric] or headed  # `class` may head a name
    found = headed or [each for each in numeric if each.kind is None] or numeric[-1:]
    if len(found) > 1:
        problem = "has several numbers, as one-hot labels and decimal commas give"
        hint = "write one whole number for each sample, or head only its column `label`"
        raise _bad_row(first, problem, path, "labels", hint)
    if not (headed or columns[-1] in found or (found and re.search("[./]", first.cells[-1]))):
        raise _bad_row(first, "does not end in a numeric label", path, "labels")
    return found


def _score_columns(columns: list[_Column], first: TableRow, path: Path) -> list[_Column]:
    found = [each for each in columns if each.is_numeric and each.kind is None]
    if not found:
        raise _bad_row(first, "has no column of scores", path, "scores")
    # Text between two scores is refused later, cell by cell. Skipping it would renumber classes.
    between = columns[found[0].at : found[-1].at + 1]
    found = [each for each in between if each.kind is None or not each.is_numeric]
    numbers = class_numbers([each.heading for each in found])
    if len(numbers) == len(found):  # `p10` may have been sorted before `p2`
        return [found[at] for at in sorted(numbers, key=numbers.__getitem__)]
    if not any(_has_fractions(each.cells) for each in found):
        for each in columns:
            if each.heading.lower() in ("no", "y") and not counts_rows(each.cells):
                raise _odd(each, "has a heading that may or may not be a class", first, path)
    return found


def _odd(column: _Column, reason: str, first: TableRow, path: Path) -> InputError:
    heading = f" (`{column.name}`)" if column.heading else ""
    message = f"column {column.at + 1}{heading} {reason}, so it may be no score"
    hint = "delete it, or head it `label` or `id`; if it is a class, head all classes `score_NAME`"
    return InputError(message, path=path, line=first.line, hint=hint)


def _values(
    row: TableRow, width: int, columns: list[_Column], wrong_mark: str, path: Path, role: str
) -> list[float]:
    if len(row.cells) != width:
        problem = f"has {counted(len(row.cells), 'cell')}, where other rows have {width}"
        raise _bad_row(row, problem, path, role)
    values = []
    for at, *_ in columns:
        cell = row.cells[at]
        if (number := number_in(cell)) is None or wrong_mark in cell:
            wanted = "a numeric label" if role == "labels" else "a plain number"
            found = f"`{shortened(cell, _MOST_QUOTED)}`" if cell else "nothing"
            message = f"column {at + 1} holds {found}, which is not {wanted}"
            hint = "write numbers without units, and without separators between thousands"
            hint = hint if looks_numeric(cell) else _FORMS[role]
            raise InputError(message, path=path, line=row.line, hint=hint)
        values.append(number)
    return values


def _bad_row(row: TableRow, problem: str, path: Path, role: str, hint: str = "") -> InputError:
    quoted = shortened(" ".join(row.cells), _MOST_QUOTED)
    return InputError(f"`{quoted}` {problem}", path=path, line=row.line, hint=hint or _FORMS[role])
