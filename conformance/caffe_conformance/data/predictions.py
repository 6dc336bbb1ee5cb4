"""Opening saved scores and labels. The content tells the format, not the suffix."""

import io
from dataclasses import dataclass
from pathlib import Path

from numpy.lib.format import MAGIC_PREFIX

from caffe_conformance.data.arrays import npy_from, read_member
from caffe_conformance.data.label_list import read_label_list
from caffe_conformance.spec.contract import Array
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.files import os_errors_as_input_errors
from caffe_conformance.support.text import suggest


@dataclass(frozen=True, eq=False)
class Saved:
    path: Path
    array: Array
    # Whether this is a text list whose label at position i stands on line i + 1.
    one_per_line: bool = False
    warnings: tuple[tuple[str, str], ...] = ()  # each a code and a message


def open_saved(argument: str, role: str) -> Saved:
    """`argument` is a path or `FILE.npz:NAME`, and `role` is "scores" or "labels"."""
    path, name = Path(argument), None
    stem, colon, member = argument.rpartition(".npz:")
    if colon and not path.exists():
        path, name = Path(f"{stem}.npz"), member
    with os_errors_as_input_errors("read", path), path.open("rb") as file:
        start = file.peek(len(MAGIC_PREFIX))
        if start.startswith(MAGIC_PREFIX):
            return Saved(path, npy_from(file, path))
        if start.startswith(b"PK\x03\x04"):
            return Saved(path, read_member(path, lambda names: _choose(names, path, name, role)))
        if role == "scores":
            message = "not a .npy or .npz file" if start else "the file is empty"
            raise InputError(message, path=path, hint="save the scores with numpy.save")
        with io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace") as text:
            return Saved(path, *read_label_list(text, path))


def _choose(names: list[str], path: Path, name: str | None, role: str) -> str:
    if not names:
        raise InputError("the archive holds no .npy array", path=path)
    if name is not None:
        if name not in names:
            raise InputError(f"no array named `{name}`", path=path, hint=suggest(name, names))
        return name
    if len(names) == 1:
        return names[0]
    if role not in names:
        message = f"holds several arrays ({', '.join(names[:12])}), and none is named `{role}`"
        raise InputError(message, path=path, hint=f"name one, as in {path}:{names[0]}")
    return role
