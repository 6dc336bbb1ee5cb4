"""Labels as Caffe users keep them in text: one a line, or `path label`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

import numpy as np

from caffe_conformance.spec.contract import Array
from caffe_conformance.support.errors import InputError

_LONGEST_LINE = 2**16
_MOST_QUOTED = 60
_FORMS = "write one label a line, or `path label`"


def read_label_list(text: TextIO, path: Path) -> tuple[Array, bool]:
    """The labels, and whether no blank line comes among them."""
    rows = np.fromiter(_labels(text, path), [("line", np.int64), ("label", np.float64)])
    if not rows.size:
        raise InputError("holds no labels", path=path, hint=_FORMS)
    return rows["label"].copy(), rows["line"][-1] == rows.size


def _labels(text: TextIO, path: Path) -> Iterator[tuple[int, float]]:
    has_paths = None
    for number, line in enumerate(iter(partial(text.readline, _LONGEST_LINE), ""), start=1):
        if "\0" in line:
            message = "neither UTF-8 text nor a .npy or .npz file"
            raise InputError(message, path=path, hint="save the list as UTF-8")
        if len(line) == _LONGEST_LINE:
            message = f"a line reaches the limit of {_LONGEST_LINE:,} characters"
            raise InputError(message, path=path, line=number, hint=_FORMS)
        # As in Caffe, the label is the last word, so a path may have spaces in it.
        words = line.rsplit(maxsplit=2)
        if not words:
            continue
        if has_paths is None:
            has_paths = len(words) > 1
        label = _number(words[-1])
        if label is None:
            problem = "does not end in a numeric label"
        elif len(words) == 3 and _number(words[1]) is not None:
            problem = "ends in several numbers, as one-hot labels do, and a sample has one label"
        elif has_paths != (len(words) > 1):
            problem = f"has {'no' if has_paths else 'a'} path, unlike the lines before it"
        else:
            yield number, label
            continue
        quoted = line.strip()
        quoted = quoted if len(quoted) <= _MOST_QUOTED else f"...{quoted[-_MOST_QUOTED:]}"
        raise InputError(f"`{quoted}` {problem}", path=path, line=number, hint=_FORMS)


def _number(word: str) -> float | None:
    # Python would read `1_2`, which is more likely a file's name, as 12.
    if "_" in word:
        return None
    try:
        return float(word)
    except ValueError:
        return None
