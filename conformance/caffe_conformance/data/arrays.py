"""Opening saved scores and labels as memory maps. Nothing is ever unpickled."""

import io
import math
import os
import shutil
import struct
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal

import numpy as np
from numpy.lib import format as npy

from caffe_conformance.data.image_list import read_label_list
from caffe_conformance.spec.contract import Array
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.files import os_errors_as_input_errors
from caffe_conformance.support.limits import MIB
from caffe_conformance.support.numpy_files import reading_numpy, require_real
from caffe_conformance.support.text import suggest

_ZIP_PREFIX = b"PK\x03\x04"
# Of a member's local header: the fixed fields, then the lengths of the two that follow them.
_ZIP_HEADER = struct.Struct("<26xHH")
_HEADER_READERS = {(1, 0): npy.read_array_header_1_0, (2, 0): npy.read_array_header_2_0}


@dataclass(frozen=True, eq=False)
class Saved:
    path: Path
    array: Array
    # Whether this is a text list whose label at position i stands on line i + 1.
    one_per_line: bool = False


def open_scores(argument: str) -> Saved:
    return _open(argument, "scores", may_be_text=False)


def open_labels(argument: str) -> Saved:
    return _open(argument, "labels", may_be_text=True)


def _open(argument: str, role: str, *, may_be_text: bool) -> Saved:
    """`argument` is a path, or `FILE.npz:NAME`. The content tells the format, not the suffix."""
    path, name = Path(argument), None
    stem, colon, member = argument.rpartition(".npz:")
    if colon and not path.exists():
        path, name = Path(f"{stem}.npz"), member
    with os_errors_as_input_errors("read", path), path.open("rb") as file:
        start = file.peek(len(npy.MAGIC_PREFIX))
        with reading_numpy(path, "NumPy"):
            if start.startswith(npy.MAGIC_PREFIX):
                size = os.fstat(file.fileno()).st_size
                return Saved(path, _map(file, path, (file, 0, size) if file.seekable() else None))
            if start.startswith(_ZIP_PREFIX):
                return Saved(path, _map_member(file, path, name, role))
        if not may_be_text:
            message = "not a .npy or .npz file" if start else "the file is empty"
            raise InputError(message, path=path, hint="save the scores with numpy.save")
        with io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace") as text:
            return Saved(path, *read_label_list(text, path))


def _map_member(file: IO[bytes], path: Path, name: str | None, role: str) -> Array:
    with zipfile.ZipFile(file) as archive:
        members = {
            member.filename.removesuffix(".npy"): member
            for member in archive.infolist()
            if member.filename.endswith(".npy")
        }
        member = members[_choose(list(members), path, name, role)]
        place = None
        if member.compress_type == zipfile.ZIP_STORED:
            file.seek(member.header_offset)
            lengths = _ZIP_HEADER.unpack(file.read(_ZIP_HEADER.size).ljust(_ZIP_HEADER.size))
            place = (file, member.header_offset + _ZIP_HEADER.size + sum(lengths), member.file_size)
        with archive.open(member) as stream:
            return _map(stream, path, place)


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


def _map(stream: IO[bytes], path: Path, place: tuple[IO[bytes], int, int] | None) -> Array:
    """The array in `stream`. `place` is the file, offset and size of the same bytes on disk."""
    version = npy.read_magic(stream)
    if version not in _HEADER_READERS:
        raise ValueError(f"format version {version[0]}.{version[1]} is not for plain numbers")
    shape, is_fortran, dtype = _HEADER_READERS[version](stream)
    require_real(dtype, path)
    size = math.prod(shape) * dtype.itemsize
    if size <= 0:
        return np.empty(shape, dtype)

    def mapped(file: IO[bytes], offset: int, present: int) -> Array:
        if present < size:
            message = f"cut short: shape {shape} needs {size:,} bytes, and {present:,} are there"
            raise InputError(message, path=path)
        order: Literal["C", "F"] = "F" if is_fortran else "C"
        return np.asarray(np.memmap(file, dtype, "r", offset, shape, order))

    if place is not None:
        file, start, length = place
        return mapped(file, start + stream.tell(), length - stream.tell())
    with tempfile.TemporaryFile() as copy:
        _unpack(stream, copy, size, path)
        return mapped(copy, 0, copy.tell())


def _unpack(stream: IO[bytes], copy: IO[bytes], size: int, path: Path) -> None:
    """What is compressed or piped cannot be mapped, and may not fit in memory."""
    folder = tempfile.gettempdir()
    if size > shutil.disk_usage(folder).free:
        message = f"unpacking needs {size // MIB:,} MiB, more than is free in {folder}"
        raise InputError(message, path=path, hint="set TMPDIR, or save the array as .npy")
    while part := stream.read(min(MIB, size - copy.tell())):
        copy.write(part)
    copy.flush()
