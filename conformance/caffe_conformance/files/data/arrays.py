"""Reading and writing .npy and .npz files. Nothing is ever unpickled."""

import math
import os
import shutil
import tempfile
import weakref
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from caffe_conformance.files.access import atomic_write, os_errors_as_input_errors
from caffe_conformance.files.output_kinds import ARCHIVE
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import GIB, MEMORY_LIMIT, MIB

# A larger array is mapped from a temporary file. Each map holds a file descriptor open.
_LARGEST_IN_MEMORY = 16 * MIB
# NumPy evaluates a header as Python, so a damaged header fails in many ways.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),
    *(ValueError, TypeError, OverflowError, SyntaxError, TokenError),
)


class NotNumbers(InputError):
    """An array holds something other than real numbers."""


def read_npy(path: Path) -> Array:
    with _reading(path, ".npy"), path.open("rb") as file:
        return npy_from(file, path)


def npy_from(file: IO[bytes], path: Path) -> Array:
    """The array in an open file, which is mapped, or in a pipe."""
    with _reading(path, ".npy"):
        return _read(file, path, "it", on_disk=file.seekable())


def read_archive(
    path: Path, names: Collection[str] | None = None, *, skip_others: bool = False
) -> dict[str, Array]:
    """An archive's arrays, or only `names`. `skip_others` leaves out what is not real numbers."""
    arrays = {}
    with _open_archive(path) as (archive, members):
        wanted = {name: at for name, at in members.items() if names is None or name in names}
        if sum(member.file_size for member in wanted.values()) > MEMORY_LIMIT:
            raise InputError(f"holds more than the limit of {MEMORY_LIMIT // GIB} GiB", path=path)
        for name, member in wanted.items():
            try:
                arrays[name] = _read(archive.open(member), path, f"`{name}`")
            except NotNumbers:
                if not skip_others:
                    raise
    return arrays


def read_member(path: Path, choose: Callable[[list[str]], str]) -> Array:
    """The array of an archive that `choose` picks by name. It may be larger than memory."""
    with _open_archive(path) as (archive, members):
        name = choose(list(members))
        return _read(archive.open(members[name]), path, f"`{name}`")


def write_archive(path: Path, arrays: Mapping[str, "Array | Spool"]) -> None:
    # np.savez takes names as keywords, so it cannot save a blob that is called `file`.
    with atomic_write(path, ARCHIVE) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                if isinstance(array, Spool):
                    array.write_npy(member)
                else:
                    npy.write_array(member, array, allow_pickle=False)


class Spool:
    """An array that grows along its first axis in a temporary file, so that memory stays flat."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the spool
        weakref.finalize(self, self._file.close)
        self._dtype = np.dtype(np.float32)
        self.shape: Shape = (0,)

    def accepts(self, rows: Array) -> bool:
        return not self.shape[0] or rows.shape[1:] == self.shape[1:]

    def append(self, rows: Array) -> None:
        """The first rows fix the type and the shape of a row."""
        if not self.shape[0]:
            self._dtype = rows.dtype
        self._file.write(rows.astype(self._dtype, copy=False).tobytes())
        self.shape = (self.shape[0] + len(rows), *rows.shape[1:])

    def mapped(self) -> Array:
        self._file.seek(0)
        return _rest_mapped(self._file).view(self._dtype).reshape(self.shape)

    def write_npy(self, stream: IO[bytes]) -> None:
        header = {"descr": self._dtype.str, "fortran_order": False, "shape": self.shape}
        npy.write_array_header_1_0(stream, header)
        self._file.seek(0)
        shutil.copyfileobj(self._file, stream)


def require_real(dtype: np.dtype[Any], path: Path, subject: str) -> None:
    if dtype.hasobject:
        message = f"{subject} holds pickled Python objects, which are never loaded"
        raise NotNumbers(message, path=path, hint="save an array of numbers")
    if dtype.kind not in "biuf":
        raise NotNumbers(f"{subject} holds values of type {dtype}, not real numbers", path=path)


@contextmanager
def _reading(path: Path, kind: str) -> Iterator[None]:
    """Turn a missing or damaged file into an error that names the file."""
    with os_errors_as_input_errors("read", path):
        try:
            yield
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(f"not a readable {kind} file: {error}", path=path) from error


@contextmanager
def _open_archive(path: Path) -> Iterator[tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]]:
    with _reading(path, ".npz"), zipfile.ZipFile(path) as archive:
        members = (each for each in archive.infolist() if each.filename.endswith(".npy"))
        yield archive, {member.filename.removesuffix(".npy"): member for member in members}


def _read(stream: IO[bytes], path: Path, subject: str, *, on_disk: bool = False) -> Array:
    major, minor = npy.read_magic(stream)
    if major not in (1, 2, 3) or minor:
        raise ValueError(f"format version {major}.{minor} is unknown")
    # Version 3 only adds UTF-8 field names, which an array of plain numbers does not have.
    read_header = npy.read_array_header_1_0 if major == 1 else npy.read_array_header_2_0
    shape, is_fortran, dtype = read_header(stream)
    require_real(dtype, path, subject)
    size = math.prod(shape) * dtype.itemsize
    if size <= 0:
        return np.empty(shape, dtype)
    data = _rest_mapped(stream) if on_disk else _rest_unpacked(stream, size, path)
    if data.size < size:
        message = f"cut short: shape {shape} needs {size:,} bytes, and {data.size:,} are there"
        raise InputError(message, path=path)
    return data[:size].view(dtype).reshape(shape, order="F" if is_fortran else "C")


def _rest_mapped(file: IO[bytes]) -> Array:
    if file.tell() >= os.fstat(file.fileno()).st_size:
        return np.empty(0, np.uint8)
    return np.asarray(np.memmap(file, np.uint8, "r", file.tell()))


def _rest_unpacked(stream: IO[bytes], size: int, path: Path) -> Array:
    """An archive's member or a pipe cannot be mapped, and may not fit in memory."""
    if size <= _LARGEST_IN_MEMORY:
        # Reading past the end makes zipfile verify the checksum even if the header is damaged.
        return np.frombuffer(stream.read(size + _LARGEST_IN_MEMORY), np.uint8)
    folder = tempfile.gettempdir()
    if size > shutil.disk_usage(folder).free:
        message = f"unpacking needs {size // MIB:,} MiB, more than is free in {folder}"
        raise InputError(message, path=path, hint="set TMPDIR, or save the array as .npy")
    with tempfile.TemporaryFile() as copy:
        while part := stream.read(min(MIB, size - copy.tell())):
            copy.write(part)
        copy.seek(0)
        return _rest_mapped(copy)
