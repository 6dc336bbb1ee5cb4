"""What `import caffe` gives a user's layer: the part of pycaffe that a Python layer runs on."""

from enum import IntEnum
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.limits import INT_MAX


class Phase(IntEnum):
    TRAIN = 0
    TEST = 1

    def __str__(self) -> str:
        # Faster R-CNN's layers look up their settings by `str(self.phase)`.
        return self.name


TRAIN, TEST = Phase


class Blob:
    def __init__(self, shape: Shape = ()) -> None:
        self._data: Array = np.zeros(0, np.float32)
        self._diff: Array | None = None
        self.shape: Shape = ()
        self.reshape(*shape)

    def reshape(self, *sizes: Any) -> None:
        """As in Caffe, the values survive unless the blob outgrows its memory."""
        self.shape = tuple(map(int, sizes))
        if min(self.shape, default=0) < 0 or self.count > INT_MAX:
            raise ValueError(f"no blob can have the shape {self.shape}")
        if self.count > self._data.size:
            self._data, self._diff = np.zeros(self.count, np.float32), None

    @property
    def data(self) -> Array:
        return self._data[: self.count].reshape(self.shape)

    @property
    def diff(self) -> Array:
        if self._diff is None:
            self._diff = np.zeros_like(self._data)
        return self._diff[: self.count].reshape(self.shape)

    @property
    def count(self) -> int:
        return int(np.prod(self.shape, dtype=object))

    def _legacy_size(self, axis: int) -> int:
        if len(self.shape) > 4:
            raise ValueError("`num`, `channels`, `height` and `width` need at most 4 axes")
        return self.shape[axis] if axis < len(self.shape) else 1

    num = property(lambda self: self._legacy_size(0))
    channels = property(lambda self: self._legacy_size(1))
    height = property(lambda self: self._legacy_size(2))
    width = property(lambda self: self._legacy_size(3))


class BlobVec(list[Blob]):
    def add_blob(self, *sizes: Any) -> None:
        self.append(Blob(sizes))


class Layer:
    type = "Python"
    blobs: BlobVec
    param_str: str
    phase: Phase

    def __init__(self, *_: Any) -> None:
        """pycaffe passes the layer's message, which Python code cannot read."""


def set_mode_cpu(*_: Any) -> None:
    """There is no device to choose."""


set_mode_gpu = set_device = set_mode_cpu


def _absent(module: str, name: str) -> Any:
    raise AttributeError(f"without Caffe, a layer cannot use `{module}.{name}`")


def _placeholder(name: str, **members: Any) -> ModuleType:
    """A file may import such a module for other work than its layer's, so only a use fails."""
    module = ModuleType(name)
    vars(module).update(members, __getattr__=partial(_absent, name))
    return module


__getattr__ = partial(_absent, "caffe")
io, layers, params = (_placeholder(f"caffe.{name}") for name in ("io", "layers", "params"))
_messages = _placeholder("caffe.proto.caffe_pb2", TRAIN=TRAIN, TEST=TEST)
proto = _placeholder("caffe.proto", caffe_pb2=_messages)
SUBMODULES = {module.__name__: module for module in (io, layers, params, proto, _messages)}
