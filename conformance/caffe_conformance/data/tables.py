"""Scores and labels in text: which rows are data, and which columns hold what."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np

from caffe_conformance.data.arrays import Spool
from caffe_conformance.data.images import SUFFIXES
from caffe_conformance.data.table_rows import SAMPLE_ROWS, Row, looks_numeric, number_in, read_rows
from caffe_conformance.spec.contract import Array
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.text import counted, shortened

# Headings, in lower case and with only their letters and digits.
_LABEL_HEADING = re.compile(
    r"(true|actual|gt)?(labels?|class|targets?|category|y)(id|index|true)?|(ground)?truth|gt|actual"
    r"|true"
)
_OTHER_HEADING = re.compile(
    r"|unnamed\d+|(sample|image|img|file|row)?(id|index|idx|no|number|name|path)?"
    r"|y?pred(icted|iction)?(label|class)?|argmax|confidence|correct"
    r"|(max|top)(prob|probability|score)|total"
)
# These head a column that is no class even if it holds fractions. `no` or `y` may be a class.
_NEVER_A_CLASS = re.compile(r".*label.*|y?pred.*|confidence|(max|top).*|targets?|total")
# These may head a class or something else: the first among fractions, the second among integers.
_DOUBTFUL_FRACTIONS = re.compile(r"targets?|sum|max|loss|entropy")
_DOUBTFUL_INTEGERS = re.compile(r"no|y")
_SAMPLE_ID = re.compile(r"(sample|image|img|file)?id")
_NUMBERED_CLASS = re.compile(r"\D*(\d{1,9})")
_SUMMARY = re.compile(r"(grand )?total:?|sum:?|mean:?|average:?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_FEWEST_ROWS_FOR_A_GUESS = 4
_MOST_PROBABILITY = 1.5  # of a row, with room for rounding
_VALUES_PER_WRITE = 2**16
_MOST_QUOTED = 60
_FORMS = {
    "labels": "write one label a line, `path label` or `path,label`",
    "scores": "write a row for each sample, with a number for each class",
}


class Table(NamedTuple):
    values: Array
    first_line: int | None  # None if other lines come between the rows
    # The first row reads 0, 1, 2 and so on, as pandas heads columns that have no names.
    may_have_header: bool
    name_hashes: Array | None  # if the rows have names: of each whole name, and of its stem


@dataclass(frozen=True)
class _Layout:
    width: int
    columns: Sequence[int]
    name_column: int | None
    decimal_comma: bool


def read_table(
    text: TextIO, path: Path, role: str, longest_line: int, *, needs_heading: bool = False
) -> Table:
    """Scores are float32, with a row for each sample. Labels are flat.

    With `needs_heading`, the labels must be a column that is headed as such.
    """
    delimiter, rows = read_rows(text, path, longest_line)
    rows = (row for row in rows if not _SUMMARY.fullmatch(row.cells[0]) or row.line == 1)
    sample = list(islice(rows, SAMPLE_ROWS))
    headings, sample = _without_heading(sample, path, role)
    if needs_heading and not any(map(_LABEL_HEADING.fullmatch, headings)):
        raise InputError("has no column headed `label`", path=path, hint="give LABELS as well")
    first = sample[0].cells
    may_have_header = not headings and first == [str(n) for n in range(len(first))]
    typical = sample[1:] if may_have_header and sample[1:] else sample
    layout = _layout(typical, headings, delimiter, path, role)
    spool, names, values = Spool(), array("q"), list[list[float]]()
    dtype, last = np.float32 if role == "scores" else np.float64, sample[0]
    for last in chain(sample, rows):
        values.append(_values(last, layout, path, role))
        if layout.name_column is not None:
            name = last.cells[layout.name_column].replace("\\", "/")
            names.extend((hash(name), hash(name.rpartition("/")[2].rsplit(".", 1)[0])))
        if len(values) * len(layout.columns) >= _VALUES_PER_WRITE:
            _flush(values, dtype, spool)
    _flush(values, dtype, spool)
    found = spool.mapped()
    return Table(
        found if role == "scores" else found.reshape(-1),
        sample[0].line if last.line - sample[0].line + 1 == len(found) else None,
        may_have_header,
        np.array(names).reshape(-1, 2) if names else None,
    )


def _flush(values: list[list[float]], dtype: type, spool: Spool) -> None:
    if values:
        with np.errstate(over="ignore"):
            spool.append(np.array(values, dtype))
        values.clear()


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())


def _without_heading(rows: list[Row], path: Path, role: str) -> tuple[list[str], list[Row]]:
    """The headings, if any, and the rows after them. Titles above the table are skipped."""
    widths = Counter(len(cells) for _, cells in rows if any(map(looks_numeric, cells)))
    if not widths:
        if not rows:
            raise InputError(f"holds no {role}", path=path, hint=_FORMS[role])
        wanted = "a numeric label" if role == "labels" else "numeric scores"
        raise _bad_row(rows[min(1, len(rows) - 1)], f"does not hold {wanted}", path, role)
    width, headings = widths.most_common(1)[0][0], list[str]()
    has_fractions = any(number % 1 for row in rows for number in _numbers(row))
    for index, (line, stated) in enumerate(rows):
        cells = (
            stated[1:] if stated[0] == "#" and stated[1:] else stated
        )  # as np.savetxt writes a header
        numbers = [cell for cell in cells if looks_numeric(cell)]
        is_title = len(numbers) < len(cells) != width
        is_header = not numbers or _numbers_classes(cells, numbers, has_fractions=has_fractions)
        # A first row with a bad cell must not pass for a header.
        follows_header = any(map(_is_known, headings)) and (len(cells) > 1 or width == 1)
        names_picture = Path(cells[0]).suffix.lower() in SUFFIXES
        if not (is_title or is_header) or follows_header or names_picture:
            return headings, rows[index:]
        if is_header and len(cells) >= width:
            if role == "scores" and re.search(r"\d$", cells[-1]) and len(cells) > width:
                raise InputError(f"the column `{cells[-1]}` is empty", path=path, line=line)
            headings = list(map(_plain, cells[:width]))
        elif is_header and len(cells) == width - 1 > 1:  # R gives the row names no heading
            headings = ["", *map(_plain, cells)]
    raise InputError(f"holds no {role}", path=path, hint=_FORMS[role])


def _is_known(heading: str) -> bool:
    return bool(_LABEL_HEADING.fullmatch(heading) or _OTHER_HEADING.fullmatch(heading))


def _numbers_classes(cells: list[str], numbers: list[str], *, has_fractions: bool) -> bool:
    """Whether a row is a header such as `path,0,1,2`."""
    if all(numbers != [str(first + n) for n in range(len(numbers))] for first in (0, 1)):
        return False
    words = [_plain(cell) for cell in cells if cell not in numbers]
    return (has_fractions and len(numbers) > 1) or bool(words and all(map(_is_known, words)))


def _numbers(row: Row) -> Iterator[float]:
    return (number for cell in row.cells if (number := number_in(cell)) is not None)


def _layout(rows: list[Row], headings: list[str], delimiter: str, path: Path, role: str) -> _Layout:
    width = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
    by_column = list(zip(*(cells for _, cells in rows if len(cells) == width), strict=True))
    numeric = [at for at, cells in enumerate(by_column) if _is_numeric(cells)]
    named = [at for at, cells in enumerate(by_column) if at not in numeric and any(cells)]
    headings = headings if len(headings) == width else []
    known = {
        at: heading
        for at, heading in enumerate(headings)
        if _NEVER_A_CLASS.fullmatch(heading) or not _has_fractions(by_column[at])
    }
    labelled = [at for at, heading in known.items() if _LABEL_HEADING.fullmatch(heading)]
    others = [at for at, heading in known.items() if _OTHER_HEADING.fullmatch(heading)]
    others = [at for at in others if headings[at] or at == 0]
    columns = [at for at in numeric if at not in labelled and at not in others]
    labelled = [at for at in labelled if at in numeric] or labelled  # `class` may be its name
    if role == "labels" and len(labelled) == 1:
        columns = labelled
    elif role == "labels":
        columns = _label_column(by_column, columns or numeric, delimiter, rows[0], path)
    else:
        columns = _by_class(_score_columns(by_column, columns, rows[0], path), headings, path)
        _refuse_doubtful_headings(by_column, columns, headings, path)
    named += [at for at, heading in enumerate(headings) if _SAMPLE_ID.fullmatch(heading)]
    cells = [cell for at in columns for cell in by_column[at]]
    commas = any("," in cell and not _THOUSANDS.fullmatch(cell) for cell in cells)
    decimal_comma = commas and not any("." in cell for cell in cells)
    return _Layout(width, columns, named[0] if named else None, decimal_comma)


def _has_fractions(cells: Sequence[str]) -> bool:
    return any((number_in(cell) or 0) % 1 > 0 for cell in cells)


def _is_numeric(cells: Sequence[str]) -> bool:
    return 2 * sum(map(looks_numeric, cells)) >= len(cells)


def _label_column(
    by_column: Sequence[Sequence[str]], numeric: list[int], delimiter: str, first: Row, path: Path
) -> list[int]:
    last = len(by_column) - 1
    if len(numeric) == 1 and (numeric == [last] or re.search(r"[./]", by_column[last][0])):
        return numeric
    if len(numeric) <= 1:
        raise _bad_row(first, "does not end in a numeric label", path, "labels")
    if numeric == [0, last] and last > 1 and _counts_rows(by_column[0]):
        return [last]
    # A number in place of the path. With a comma, `3,0` could also be the label 3.
    is_ambiguous = len(set(by_column[0])) < len(by_column[0]) or not any(
        cell.strip("0") for cell in by_column[last]
    )
    if last == 1 and not (delimiter == "," and is_ambiguous):
        return [last]
    problem = "has several numbers, as one-hot labels and decimal commas give"
    hint = "write one whole number for each sample, or head its column `label`"
    raise _bad_row(first, problem, path, "labels", hint)


def _score_columns(
    by_column: Sequence[Sequence[str]], columns: list[int], first: Row, path: Path
) -> list[int]:
    if len(columns) > 2 and _counts_rows(by_column[columns[0]]):
        columns = columns[1:]
    if not columns:
        raise _bad_row(first, "has no column of scores", path, "scores")
    numbers = {at: [number_in(cell) or 0 for cell in by_column[at]] for at in columns}
    whole = [at for at in columns if not any(number % 1 for number in numbers[at])]
    # A certain class has a probability of 1, and leaves nothing for the others in its row.
    totals = [sum(map(abs, row)) for row in zip(*numbers.values(), strict=True)]
    crowded = [row for row, total in enumerate(totals) if total > _MOST_PROBABILITY]
    indices = [
        at for at in whole if min(numbers[at]) >= 0 and any(numbers[at][row] for row in crowded)
    ]
    if (
        indices
        and len(whole) <= min(2, len(columns) - 2)
        and len(by_column[0]) >= _FEWEST_ROWS_FOR_A_GUESS
    ):
        raise InputError(
            f"column {indices[0] + 1} holds only whole numbers, so it may not be a score",
            path=path,
            line=first.line,
            hint="head that column `label` or `id`, or delete it",
        )
    # Text between two scores is refused later, cell by cell. Skipping it would renumber classes.
    between = range(columns[0], columns[-1] + 1)
    return [at for at in between if at in columns or not _is_numeric(by_column[at])]


def _refuse_doubtful_headings(
    by_column: Sequence[Sequence[str]], columns: list[int], headings: list[str], path: Path
) -> None:
    if headings and all(_NUMBERED_CLASS.fullmatch(headings[at]) for at in columns):
        return
    are_whole = not any(_has_fractions(by_column[at]) for at in columns)
    for at, heading in enumerate(headings):
        if _has_fractions(by_column[at]):
            is_doubtful = _DOUBTFUL_FRACTIONS.fullmatch(heading)
        else:
            is_doubtful = _DOUBTFUL_INTEGERS.fullmatch(heading) if are_whole else None
        if is_doubtful and not _counts_rows(by_column[at]):
            message = f"column {at + 1} is headed `{heading}`, which may or may not be a class"
            hint = f"head it `score_{heading}` if it is, and otherwise `label`, or delete it"
            raise InputError(message, path=path, hint=hint)


def _by_class(columns: list[int], headings: list[str], path: Path) -> list[int]:
    """Headings that number the classes decide the order: `p10` may have been sorted before `p2`."""
    found = {at: _NUMBERED_CLASS.fullmatch(headings[at]) for at in columns if headings}
    numbers = [int(match[1]) for match in found.values() if match]
    if 1 < len(numbers) < len(columns) and sorted(numbers) == list(range(len(numbers))):
        other = next(at for at, match in found.items() if not match)
        message = f"the headings number the classes, and column {other + 1} may be no class"
        raise InputError(message, path=path, hint="delete that column, or give it a number too")
    if sorted(numbers) not in (list(range(first, first + len(columns))) for first in (0, 1)):
        return columns
    return [at for _, at in sorted(zip(numbers, columns, strict=True))]


def _counts_rows(cells: Sequence[str]) -> bool:
    numbers = list(map(number_in, cells))
    return len(cells) >= _FEWEST_ROWS_FOR_A_GUESS and any(
        numbers == list(range(first, first + len(cells))) for first in (0, 1)
    )


def _values(row: Row, layout: _Layout, path: Path, role: str) -> list[float]:
    if len(row.cells) != layout.width:
        problem = f"has {counted(len(row.cells), 'cell')}, where other rows have {layout.width}"
        raise _bad_row(row, problem, path, role)
    values = []
    for at in layout.columns:
        cell = row.cells[at]
        if (number := number_in(cell)) is None or ("." if layout.decimal_comma else ",") in cell:
            wanted = "a numeric label" if role == "labels" else "a plain number"
            found = f"`{shortened(cell, _MOST_QUOTED)}`" if cell else "nothing"
            message = f"column {at + 1} holds {found}, which is not {wanted}"
            hint = "write numbers without units, and without separators between thousands"
            hint = hint if looks_numeric(cell) else _FORMS[role]
            raise InputError(message, path=path, line=row.line, hint=hint)
        values.append(number)
    return values


def _bad_row(row: Row, problem: str, path: Path, role: str, hint: str = "") -> InputError:
    quoted = shortened(" ".join(row.cells), _MOST_QUOTED)
    return InputError(f"`{quoted}` {problem}", path=path, line=row.line, hint=hint or _FORMS[role])
