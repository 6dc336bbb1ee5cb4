"""Restating a graph for another opset. Converters write opset 18."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from caffe_conformance.export.converter.graph import OPSET, Source, in_order
from caffe_conformance.export.converter.layers import ConvertedLayer
from caffe_conformance.export.converter.onnx_file import import_onnx
from caffe_conformance.export.converter.ops import backwards, size, to, transpose
from caffe_conformance.export.converter.refusals import LayerRefused
from caffe_conformance.export.converter.tensor import FLOAT, INT, Node, Tensor, constant, op
from caffe_conformance.net.model import Net
from caffe_conformance.spec.option_names import option

OLDEST_OPSET = 11


def newest_opset() -> int:
    return int(import_onnx().defs.onnx_opset_version())


def restated(
    net: Net, layers: Sequence[ConvertedLayer], outputs: Mapping[str, Tensor], opset: int
) -> tuple[list[ConvertedLayer], dict[str, Tensor]]:
    """The same tensors from operators of this opset.

    Raises LayerRefused for the layer that needs the highest opset, if that is above this one.
    """
    needed, visited = set(in_order(outputs.values(), set())), set[Source]()
    results: dict[Source, Tensor] = {}

    def new(old: Tensor) -> Tensor:
        result = results.get(old.source, old)
        return replace(old, source=result.source)

    least, neediest, operator = opset, layers[-1].layer, ""
    for each in (*layers, replace(layers[-1], tops=list(outputs.values()))):
        for old in in_order(each.tops, visited):
            if isinstance(old, Node) and old in needed:
                node = replace(old, inputs=tuple(x and new(x) for x in old.inputs))
                results[old] = _in_opset(node, opset) or Tensor(node)
                if not _is_valid(_in_opset(node, least), least):
                    later = range(least, newest_opset() + 1)
                    # What no opset has is left to ONNX's checker, which says what is wrong.
                    if found := next((n for n in later if _is_valid(_in_opset(node, n), n)), 0):
                        least, neediest, operator = found, each.layer, node.op_type
    if least > opset:
        raise LayerRefused(
            f"{neediest.label} ({neediest.type}): opset {opset} has no {operator} that can compute "
            f"it; the lowest that works is {option('--opset', least)}",
            net.layers.index(neediest),
        )
    return (
        [replace(each, tops=list(map(new, each.tops))) for each in layers],
        {name: new(tensor) for name, tensor in outputs.items()},
    )


def _in_opset(node: Node, opset: int) -> Tensor | None:
    change = _CHANGES.get(node.op_type)
    return change.older_form(node) if change and opset < change.since else Tensor(node)


def _is_valid(result: Tensor | None, opset: int) -> bool:
    if result is None or not isinstance(node := result.source, Node):
        return result is not None
    types = tuple(each and each.dtype for each in node.inputs)
    return _has_signature(node.op_type, types, frozenset(node.attributes), opset)


@cache
def _has_signature(
    op_type: str, types: tuple[Any, ...], attributes: frozenset[str], opset: int
) -> bool:
    onnx = import_onnx()
    try:
        schema = onnx.defs.get_schema(op_type, opset)
    except onnx.defs.SchemaError:
        return False
    if not (attributes <= schema.attributes.keys() and len(types) <= schema.max_input):
        return False
    names = (
        each and onnx.TensorProto.DataType.Name(onnx.helper.np_dtype_to_tensor_dtype(each))
        for each in types
    )
    pairs = zip(names, schema.inputs, strict=False)
    return all(f"tensor({name.lower()})" in formal.types for name, formal in pairs if name)


def _operands(node: Node) -> list[Tensor]:
    return [each for each in node.inputs if each]


def _with_axes_as_attribute(node: Node) -> Tensor | None:
    x, *rest = _operands(node)
    if not rest:
        return Tensor(node)
    if (axes := rest[0].values) is None:
        return None
    stated = {"axes": axes.tolist()} if axes.size else {}
    return Tensor(replace(node, inputs=(x,), attributes={**node.attributes, **stated}))


def _along_the_last_axis(node: Node) -> Tensor | None:
    """The older operator works on all the axes from `axis` on, taken together."""
    (x,), axis = _operands(node), node.attributes.get("axis", -1)
    if x.dims is None and axis == -1:
        return op(node.op_type, x, axis=-1)
    if x.dims is None:  # a Transpose needs the number of axes
        powers = op("Exp", x - op("ReduceMax", x, axes=[axis]))
        return powers / op("ReduceSum", powers, axes=[axis]) if node.op_type == "Softmax" else None
    axis, order = axis % x.rank, list(range(x.rank))
    if all(each == 1 for each in x.shape[axis + 1 :]):
        return op(node.op_type, x, axis=axis)
    order[axis], order[-1] = order[-1], order[axis]
    return transpose(op(node.op_type, transpose(x, *order), axis=x.rank - 1), *order)


def _with_every_input(node: Node) -> Tensor:
    """Resize had no optional inputs, and took an empty tensor in their place."""
    empty = constant(np.zeros(0))
    return Tensor(replace(node, inputs=tuple(each or empty for each in node.inputs)))


def _in_floating_point(node: Node) -> Tensor:
    """Max and Min took no integers. These are sizes of one axis, so float32 holds them.

    OpenVINO loses track of sizes after a Where or a double, and gets them wrong after an Abs.
    """
    operands = _operands(node)
    if operands[0].dtype != INT:
        return Tensor(node)
    return to(op(node.op_type, *(to(each, FLOAT) for each in operands)), INT)


def _last_by_reversing(node: Node) -> Tensor | None:
    """ArgMax and ArgMin gave the first of equal values."""
    (x,), settings = _operands(node), dict(node.attributes)
    if not settings.pop("select_last_index", 0):
        return Tensor(replace(node, attributes=settings))
    if x.dims is None:
        return None
    axis = settings.get("axis", 0)
    first = op(node.op_type, backwards(x, axis), dtype=INT, **settings)
    return op("Sub", size(x, axis) - 1, first)


def _without_extremes(node: Node) -> Tensor | None:
    """The attribute is older than these two of its values."""
    return None if node.attributes.get("reduction") in ("max", "min") else Tensor(node)


def _without_half_pixel(node: Node) -> Tensor | None:
    """RoiAlign had one way to place its samples, which is no longer the default."""
    settings = dict(node.attributes)
    is_older = settings.pop("coordinate_transformation_mode", None) == "output_half_pixel"
    return Tensor(replace(node, attributes=settings)) if is_older else None


class _Change(NamedTuple):
    since: int
    older_form: Callable[[Node], Tensor | None]  # None if there is no exact one


_REDUCTIONS = ("L1", "L2", "LogSum", "LogSumExp", "Max", "Mean", "Min", "Prod", "SumSquare")
# Any other difference between opsets shows in an operator's signature, and is refused.
_CHANGES: Mapping[str, _Change] = {
    **dict.fromkeys(("Max", "Min"), _Change(12, _in_floating_point)),
    **dict.fromkeys(("ArgMax", "ArgMin"), _Change(12, _last_by_reversing)),
    **dict.fromkeys(("Softmax", "LogSoftmax", "Hardmax"), _Change(13, _along_the_last_axis)),
    **dict.fromkeys(("ReduceSum", "Squeeze", "Unsqueeze"), _Change(13, _with_axes_as_attribute)),
    "Resize": _Change(13, _with_every_input),
    "RoiAlign": _Change(16, _without_half_pixel),
    **{f"Reduce{name}": _Change(OPSET, _with_axes_as_attribute) for name in _REDUCTIONS},
    **dict.fromkeys(("ScatterElements", "ScatterND"), _Change(OPSET, _without_extremes)),
}
