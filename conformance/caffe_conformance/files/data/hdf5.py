"""HDF5 files, and the HDF5Data layer's source: a text file that lists them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from caffe_conformance.files.access import read_bytes
from caffe_conformance.files.data.arrays import Spool, require_real
from caffe_conformance.files.data.samples import Place, Sample, is_present
from caffe_conformance.files.file_kind import HDF5_SIGNATURE
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.extras import import_extra
from caffe_conformance.spec.limits import MEMORY_LIMIT, MIB
from caffe_conformance.spec.text import shape_text, suggest

_CHUNK_BYTES = 2 * MIB
_INTEGER_CLASS, _FLOAT_CLASS = 0, 1
# gzip, shuffle, checksum, n-bit and scale-offset. All others need a plug-in or a special build.
_CAFFES_FILTERS = (1, 2, 3, 5, 6)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    h5py = import_extra("h5py", "reading HDF5")
    try:
        with h5py.File(path, "r") as file:
            yield file
    except (OSError, KeyError, RuntimeError) as error:
        raise InputError(f"not a readable HDF5 file: {error}", path=path) from error


def read_array(path: Path, choose: Callable[[list[str]], str]) -> Array:
    """The data set that `choose` picks by name. It may be larger than memory."""
    spool = Spool()
    with _opened(path) as file:
        for (rows,) in _row_chunks(_array_named(file, choose(_array_names(file)), path)):
            spool.append(rows)
    return spool.mapped()


def _array_names(file: Any) -> list[str]:
    names: list[str] = []
    file.visititems(lambda name, item: names.append(name) if hasattr(item, "dtype") else None)
    return names


def _array_named(file: Any, name: str, path: Path) -> Any:
    """A data set of real numbers with at least one row, not yet read."""
    stored = file.get(name)
    if not hasattr(stored, "dtype"):
        hint = suggest(name, _array_names(file))
        raise InputError(f"has no data set named `{name}`", path=path, hint=hint)
    require_real(stored.dtype, path, f"`{name}`")
    if not stored.shape or not stored.size:
        raise InputError(f"the data set `{name}` has no rows", path=path)
    if stored.nbytes // len(stored) > MEMORY_LIMIT:
        raise InputError(f"one row of `{name}` is too large for memory", path=path)
    return stored


def _row_chunks(*stored: Any) -> Iterator[list[Array]]:
    """The same rows of each data set, a few at a time."""
    rows = len(stored[0])
    step = max(1, _CHUNK_BYTES * rows // sum(each.nbytes for each in stored))
    # A compressed chunk is unpacked whole, so reading part of a chunk would repeat that work.
    unit = max((each.chunks[0] for each in stored if each.compression), default=1)
    step = -(-step // unit) * unit
    for start in range(0, rows, step):
        yield [each[start : start + step] for each in stored]


@dataclass(frozen=True)
class Hdf5List:
    path: Path
    tops: tuple[str, ...]  # each top is read from the data set of its name

    def count(self) -> int:
        return sum(len(stored[0]) for _, stored in self._files())

    def samples(self) -> Iterator[Sample]:
        shapes: list[Shape] = []
        for path, stored in self._files():
            shapes = shapes or [(-1, *each.shape[1:]) for each in stored]
            chunks = (map(np.reshape, chunk, shapes) for chunk in _read(path, stored))
            rows = (row for chunk in chunks for row in zip(*chunk, strict=True))
            for index, values in enumerate(rows):
                yield Sample(values, Place(path, f"row {index}"))

    def _files(self) -> Iterator[tuple[Path, list[Any]]]:
        first: list[Any] = []
        for path in self._listed():
            with _opened(path) as file:
                stored = [_array_named(file, top, path) for top in self.tops]
                first = first or [each.shape[1:] for each in stored]
                for top, each, shape in zip(self.tops, stored, first, strict=True):
                    if problem := _unreadable(each) or _mismatch(each, len(stored[0]), shape):
                        raise InputError(f"`{top}` {problem}", path=path)
                yield path, stored

    def _listed(self) -> Iterator[Path]:
        """Caffe splits the list at any white space, so a name cannot hold a space."""
        with self.path.open("rb") as file:
            if file.read(len(HDF5_SIGNATURE)) == HDF5_SIGNATURE:
                hint = "`source` is a text file that lists HDF5 files, one a line"
                raise InputError("is an HDF5 file, not a list of them", path=self.path, hint=hint)
        lines = read_bytes(self.path, 64 * MIB).splitlines()
        if not any(map(bytes.strip, lines)):
            raise InputError("the list of HDF5 files is empty", path=self.path)
        for number, line in enumerate(lines, 1):
            for word in line.split():
                if not is_present(name := word.decode(errors="surrogateescape")):
                    hint = self._likely_cause(name, line)
                    message = f"there is no file `{name}`"
                    raise InputError(message, path=self.path, line=number, hint=hint)
                yield Path(name)

    def _likely_cause(self, name: str, line: bytes) -> str:
        if name.startswith("\ufeff"):
            return "Caffe takes the byte-order mark for part of the name; save the list without it"
        if name.isdecimal() and name.encode() in line.split()[1:]:
            return (
                "the list holds only the files' names, with no count or label after them, and "
                f"Caffe reads `{name}` as another file; delete it"
            )
        if len(line.split()) > 1:
            return "Caffe splits the list at spaces, so a path cannot hold one"
        if is_present(self.path.parent / name):
            return f"paths start from the working directory; run from {self.path.parent}"
        return "paths start from the working directory, as in Caffe"


def _read(path: Path, stored: list[Any]) -> Iterator[list[Array]]:
    try:
        yield from _row_chunks(*stored)
    except OSError as error:
        raise InputError(f"not a readable HDF5 file: {error}", path=path) from error


def _unreadable(stored: Any) -> str | None:
    """Why Caffe would abort on a data set that h5py reads as numbers."""
    if stored.id.get_type().get_class() not in (_INTEGER_CLASS, _FLOAT_CLASS):
        held = "booleans" if stored.dtype == np.bool_ else "an enum or a bit field"
        return f"holds {held}, which Caffe refuses; store the values as floats"
    settings = stored.id.get_create_plist()
    for code, _, _, name in map(settings.get_filter, range(settings.get_nfilters())):
        if code not in _CAFFES_FILTERS:
            named = name.decode(errors="replace") or f"filter {code}"
            return f"is compressed with {named}, which Caffe cannot unpack; use gzip, or none"
    return None


def _mismatch(stored: Any, rows: int, first_shape: tuple[int, ...]) -> str | None:
    if len(stored) != rows:
        return f"has {len(stored):,} rows, and the first top has {rows:,}"
    # Labels of N and of N x 1 may be mixed: Caffe keeps the first file's shape.
    if [n for n in stored.shape[1:] if n != 1] != [n for n in first_shape if n != 1]:
        own, first = shape_text(stored.shape[1:]), shape_text(first_shape)
        return f"has rows of {own}, and the first file's are {first}"
    return None
