"""What every kind of data source provides: its samples, in Caffe's order."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from caffe_conformance.files.source import Message
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import encodable

if TYPE_CHECKING:
    from caffe_conformance.spec.contract import Array
SOURCE_BLOCKS = {
    "Data": "data_param",
    "AnnotatedData": "data_param",
    "ImageData": "image_data_param",
    "HDF5Data": "hdf5_data_param",
}


class Place(NamedTuple):
    """Where a sample is stored."""

    path: Path
    name: str  # such as "record 7 (key `00000007`)"
    line: int | None = None

    def error(self, problem: str, hint: str | None = None) -> InputError:
        return InputError(f"{self.name}: {problem}", path=self.path, line=self.line, hint=hint)

    def __str__(self) -> str:
        return encodable(f"{self.path}{f':{self.line}' if self.line else ''}: {self.name}")


class Sample(NamedTuple):
    # One value for each top, as stored: a C x H x W image and its label, or rows of HDF5 data sets.
    values: "tuple[Array | int, ...]"
    place: Place
    # In place of a label: rows of label, instance, four corners as shares, and 1 if difficult.
    objects: "Array | None" = None
    is_raw: bool = False  # a record that is not encoded


class SampleSource(Protocol):
    def count(self) -> int:
        """The number of samples."""

    def samples(self) -> Iterator[Sample]:
        """One pass over the set, which is never empty. Raises InputError at a bad sample."""


def is_present(path: Path | str) -> bool:
    """Unlike `Path.exists`, this is False for a name that is too long or holds a NUL."""
    return os.path.exists(path)  # noqa: PTH110


def settings_of(layer: Message) -> Message:
    return getattr(layer, SOURCE_BLOCKS[layer.type])
