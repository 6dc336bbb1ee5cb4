"""Running a Python layer that was written for pycaffe, in the order that Caffe calls it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.caffe import sources
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.net.layers.shape_rule import Param, ShapeContext, Shapes
from caffe_conformance.net.layers.user import caffe_module
from caffe_conformance.net.layers.user.caffe_module import Blob, BlobVec, Phase
from caffe_conformance.net.layers.user.running import (
    at_set_up,
    in_forward_pass,
    require_one_per_top,
)
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.dialects import Dialect


def is_python_layer(candidate: type) -> bool:
    return issubclass(candidate, caffe_module.Layer) and hasattr(candidate, "forward")


class _Instance:
    """One layer of one net. It is set up once, and keeps its state between forward passes."""

    def __init__(self, layer_class: type, path: Path) -> None:
        self.layer_class, self.path = layer_class, path
        self.layer: Any = None
        self.bottoms, self.tops = BlobVec(), BlobVec()
        self.params: tuple[Param, ...] = ()

    def shapes(self, context: ShapeContext) -> Shapes:
        bottom_shapes = context.known_bottoms()
        with at_set_up(self.path):
            if self.layer is None:
                self._set_up(context, bottom_shapes)
            self._reshape(bottom_shapes)
            self.layer.reshape(self.bottoms, self.tops)
        return Shapes(tuple(top.shape for top in self.tops), self.params)

    def forward(self, call: Any) -> list[Array]:
        self._reshape([bottom.shape for bottom in call.bottoms])
        blobs = (*self.bottoms, *self.layer.blobs)
        for blob, values in zip(blobs, (*call.bottoms, *call.params), strict=False):
            blob.data[...] = values
        with in_forward_pass(self.path):
            self.layer.reshape(self.bottoms, self.tops)
            self.layer.forward(self.bottoms, self.tops)
        for blob, values in zip(self.bottoms, call.bottoms, strict=True):
            if blob not in self.tops:
                _write_back(blob, values)
        return [top.data.copy() for top in self.tops]

    def onnx(self, call: Any) -> Sequence[Any]:
        with in_forward_pass(self.path):
            tops: Sequence[Any] = self.layer.onnx(call.node, list(call.bottoms), list(call.params))
            require_one_per_top(tops, "onnx", len(self.tops))
        return tops

    def _set_up(self, context: ShapeContext, bottom_shapes: Sequence[Shape]) -> None:
        message = context.message
        self.bottoms = BlobVec(map(Blob, bottom_shapes))
        self.tops = BlobVec(Blob() for _ in message.top)
        for index, (bottom, top) in enumerate(zip(message.bottom, message.top, strict=False)):
            if bottom == top:
                self.tops[index] = self.bottoms[index]
        has_own_init = self.layer_class.__init__ is not caffe_module.Layer.__init__  # type: ignore[misc]
        layer = self.layer_class(*[message] * has_own_init)
        layer.blobs = BlobVec(map(Blob, context.stored))  # type: ignore[arg-type]
        # The Fast R-CNN fork has the trailing underscore.
        layer.param_str = layer.param_str_ = message.python_param.param_str
        own_phase = message.HasField("phase")
        layer.phase = Phase(message.phase) if own_phase else Phase[context.options.phase]
        layer.setup(self.bottoms, self.tops)
        self.params = tuple(
            Param(blob.shape, initial=None if index < len(context.stored) else blob.data.copy())
            for index, blob in enumerate(layer.blobs)
        )
        self.layer = layer

    def _reshape(self, bottom_shapes: Sequence[Shape]) -> None:
        for blob, shape in zip(self.bottoms, bottom_shapes, strict=True):
            blob.reshape(*shape)


def _write_back(blob: Blob, bottom: Array) -> None:
    """In Caffe, a layer that writes to its bottom changes that blob for every later reader."""
    if blob.shape == bottom.shape and not np.array_equal(blob.data, bottom, equal_nan=True):
        with suppress(ValueError):  # the memory itself is read-only, so no other layer reads it
            target = bottom.view()
            target.flags.writeable = True
            target[...] = blob.data


def _with_users_class(kind: LayerType, message: Message, dialect: Dialect) -> LayerType:
    settings = message.python_param
    found = [
        (each.contents.python_classes[settings.layer], each.path)
        for each in dialect.extensions
        if each.path and settings.layer in each.contents.python_classes
    ]
    if not found:
        return kind
    module = settings.module.rpartition(".")[2]
    instance = _Instance(*next((pair for pair in found if pair[1].stem == module), found[0]))
    has_onnx = hasattr(instance.layer_class, "onnx")
    return replace(
        kind,
        rule=instance.shapes,
        function=instance.forward,
        onnx=instance.onnx if has_onnx else None,
        # An ONNX form has the shapes that `reshape` gives, unless the class says otherwise.
        size_depends_on_data=getattr(instance.layer_class, "size_depends_on_data", not has_onnx),
        needs_user_code=False,
    )


PYTHON = replace(sources.PYTHON, adjust=_with_users_class)
