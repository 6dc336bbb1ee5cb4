"""What the harness asks of a backend, and what a backend may answer.

A backend is any class with a `name` and one or more of the methods in `Suite.method`.
NumPy is needed for annotations only, which keeps it out of `check`.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, BinaryIO, TypeAlias

from caffe_conformance.spec.dialects import DEFAULT_DIALECT
from caffe_conformance.spec.extras import MissingExtra, import_extra

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]
else:
    Array = Any

Shape: TypeAlias = tuple[int, ...]
Blobs: TypeAlias = Mapping[str, Array]
# Each layer's parameter blobs, in Caffe's order and in the shapes that the net gives them.
Weights: TypeAlias = Mapping[str, Sequence[Array]]
# By data layer: the shape of one sample, or for HDF5Data that shape by top.
DataShapes: TypeAlias = Mapping[str, Sequence[int] | Mapping[str, Sequence[int]]]

# In the order of their numbers in Caffe's file format.
PHASES = ("TRAIN", "TEST")


class Suite(StrEnum):
    """A folder of cases, which scores the backends that have its method."""

    ACCURACY = "accuracy"
    NETS = "nets"
    LAYERS = "layers"

    @property
    def method(self) -> str:
        return {"accuracy": "accuracy", "nets": "shapes", "layers": "forward"}[self.value]


class Rejected(ValueError):
    """The input is one that Caffe refuses. `reason` is a short stable name for the cause."""

    def __init__(self, message: str = "", *, reason: str = "rejected") -> None:
        super().__init__(message)
        self.reason = reason


class Unsupported(Exception):
    """A declared gap: Caffe would answer, and this backend does not."""


class Unavailable(Exception):
    """Raised when a backend is created and cannot run here. The message says how to install it."""


def import_runtime(module: str, *, below: int | None = None) -> ModuleType:
    """The library that a backend calls. Raises Unavailable with what to install."""
    try:
        return import_extra(module, "this backend", below=below)
    except MissingExtra as error:
        raise Unavailable(error.message) from error


@dataclass(frozen=True, eq=False, slots=True)
class AccuracyRequest:
    scores: Array
    labels: Array
    top_k: int = 1
    axis: int = 1
    ignore_label: int | None = None
    per_class: bool = False
    dialect: str = DEFAULT_DIALECT


@dataclass(frozen=True, eq=False, slots=True)
class AccuracyResult:
    """Caffe's two tops and, where the backend knows them, the exact counts behind the first."""

    accuracy: float
    per_class: Array | None = None
    hits: int | None = None
    count: int | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class ShapesRequest:
    prototxt: str
    phase: str = "TEST"
    data_shapes: DataShapes = field(default_factory=dict)
    dialect: str = DEFAULT_DIALECT
    stages: tuple[str, ...] = ()
    level: int = 0

    @property
    def prototxt_file(self) -> str:
        """The path of a file that holds `prototxt`. The file lasts as long as the request."""
        text = self.prototxt.encode(errors="surrogateescape")
        return self._file("net.prototxt", lambda file: file.write(text))

    def _file(self, name: str, write: Callable[[BinaryIO], object]) -> str:
        if not (path := self._folder / name).exists():
            # A write that fails must leave no file for the next call to find.
            with (draft := path.with_suffix(".part")).open("wb") as file:
                write(file)
            draft.replace(path)
        return str(path)

    @cached_property
    def _folder(self) -> Path:
        import shutil
        import tempfile

        folder = tempfile.mkdtemp(prefix="caffe-conformance-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return Path(folder)


def keep_files_in(folder: Path, request: ShapesRequest) -> None:
    """For a caller that deletes the folder itself, even if the backend crashes."""
    vars(request)["_folder"] = folder


@dataclass(frozen=True)
class LayerRow:
    """One row of the layer table, with each top's shape as it was when the layer was set up."""

    name: str
    type: str
    bottoms: tuple[str, ...] = ()
    tops: tuple[str, ...] = ()
    top_shapes: tuple[Shape, ...] = ()
    param_shapes: tuple[Shape, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class ForwardRequest(ShapesRequest):
    """A net to run once. `inputs` holds the tops of its Input and data layers."""

    weights: Weights = field(default_factory=dict)
    inputs: Blobs = field(default_factory=dict)
    # The blobs that the caller will read; None asks for all. A backend may return more.
    outputs: tuple[str, ...] | None = None

    @property
    def caffemodel_file(self) -> str:
        """The path of the caffemodel that Caffe would save from this net and these weights."""

        def write(file: BinaryIO) -> None:
            # Not needed, and maybe not importable, where the harness has written the file.
            from caffe_conformance.inference.engine.saving import save_net

            save_net(self, file)

        return self._file("net.caffemodel", write)


Request: TypeAlias = AccuracyRequest | ShapesRequest | ForwardRequest
Answer: TypeAlias = AccuracyResult | tuple[LayerRow, ...] | Blobs


def suite_of(request: Request) -> Suite:
    if isinstance(request, AccuracyRequest):
        return Suite.ACCURACY
    return Suite.LAYERS if isinstance(request, ForwardRequest) else Suite.NETS
