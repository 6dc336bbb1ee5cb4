"""The LayerType of a subclass of `cc.Layer`."""

import operator
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.layer_type import ANY, LayerType
from caffe_conformance.net.layers.shape_rule import Param, ShapeContext, Shapes
from caffe_conformance.net.layers.user.fields import settings_of
from caffe_conformance.net.layers.user.running import (
    UserCodeFailed,
    at_set_up,
    in_forward_pass,
    require_one_per_top,
)
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.text import shape_text
from caffe_conformance.spec.user_layer import Layer

# The traits that say what a type's tops mean. A class that replaces a bundled type keeps them.
_INHERITED = (
    "is_metric",
    "is_sink",
    "has_batch_axis",
    "holds_detections",
    "gives_positions",
    "gives_probabilities",
)


def declared_type(
    declared: type[Layer], block: str, path: Path, replaced: LayerType | None
) -> LayerType:
    path = path.resolve()

    def instance(message: Message) -> Layer:
        layer = declared()
        layer.settings = settings_of(getattr(message, block))
        return layer

    def rule(context: ShapeContext) -> Shapes:
        bottoms = list(context.known_bottoms())
        with at_set_up(path):
            layer = instance(context.message)
            tops = _shapes(layer.shapes(bottoms), "shapes")
            params = _shapes(layer.param_shapes(bottoms), "param_shapes")
            require_one_per_top(tops, "shapes", context.top_count)
        return Shapes(tops, context.parameters(*map(Param, params)))

    def function(call: Any) -> list[Array]:
        with in_forward_pass(path):
            tops = instance(call.message).forward(list(call.bottoms), list(call.params))
            require_one_per_top(tops, "forward", len(call.top_shapes))
            # Copies, since the class may keep an array that a later layer changes in place.
            arrays = [np.array(top, np.float32) for top in tops]
            if not declared.size_depends_on_data:
                _require_shapes(arrays, call.top_shapes)
        return arrays

    def onnx(call: Any) -> Sequence[Any]:
        with in_forward_pass(path):
            tops = instance(call.message).onnx(call.node, list(call.bottoms), list(call.params))
            require_one_per_top(tops, "onnx", len(call.message.top))
        return tops

    return LayerType(
        declared.type or declared.__name__,
        rule,
        (block,),
        bottoms=(0, ANY),
        tops=(0, ANY),
        learns=declared.param_shapes is not Layer.param_shapes,
        size_depends_on_data=declared.size_depends_on_data,
        function=function,
        onnx=None if declared.onnx is Layer.onnx else onnx,
        **{trait: getattr(replaced, trait) for trait in _INHERITED if replaced},
    )


def _shapes(returned: Any, method: str) -> tuple[Shape, ...]:
    try:
        shapes = tuple(tuple(map(operator.index, shape)) for shape in returned)
    except TypeError:
        wanted = "a list of shapes, each a tuple of whole numbers"
        raise UserCodeFailed(f"returns {returned!r} from `{method}`, not {wanted}") from None
    if any(size < 0 for shape in shapes for size in shape):
        raise UserCodeFailed(f"returns a negative size from `{method}`")
    return shapes


def _require_shapes(arrays: Sequence[Array], shapes: Sequence[Shape]) -> None:
    for array, shape in zip(arrays, shapes, strict=True):
        if array.shape != shape:
            raise UserCodeFailed(
                f"returns {shape_text(array.shape)} from `forward`, but {shape_text(shape)} from "
                "`shapes`; correct one of them, or set `size_depends_on_data = True`"
            )
