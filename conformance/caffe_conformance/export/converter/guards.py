"""Making a graph stop at a size for which it is wrong, or which Caffe refuses.

OpenCV 5 ignores the sizes that an input declares, ONNX broadcasts where Caffe demands equal sizes,
and ONNX's Slice stops at the edge. But every runtime refuses a Reshape that loses elements.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from caffe_conformance.export.converter.free_axes import FreeAxis
from caffe_conformance.export.converter.ops import Size, size
from caffe_conformance.export.converter.tensor import Guard, Input, Node, Tensor, integers, op
from caffe_conformance.net.layers.sizes import Dims, replaced

_WINDOWED = ("Conv", "MaxPool", "AveragePool")
# In a layer's form, these have the shape of their first input.
_SHAPE_KEEPING = (
    *("Add", "Sub", "Mul", "Max", "BatchNormalization", "LRN"),
    *("Relu", "LeakyRelu", "PRelu", "Elu", "Clip", "Sigmoid", "Tanh"),
)


def with_size(x: Tensor, axis: int, length: Size) -> Tensor:
    """`x`, from a graph that stops unless the axis has this length. A 0 copies another axis."""
    # A product, since ONNX Runtime turns the one computed entry of a Concat into -1.
    target = integers(*replaced((0,) * x.rank, axis, 1)) * length
    dims = replaced(x.shape, axis, length) if isinstance(length, int) else x.shape
    return Tensor(Guard("Reshape", (x, target), {}), x.dtype, dims)


def at_least(x: Tensor, axis: int, least: int) -> Tensor:
    return with_size(x, axis, op("Max", size(x, axis), least)) if least > 1 else x


def guarded_inputs(shapes: Mapping[str, Dims], free: Sequence[FreeAxis]) -> dict[str, Tensor]:
    """Each input, held to its least sizes, to those that it shares, and to its fixed ones."""
    given = {name: Tensor(Input(name), dims=shape) for name, shape in shapes.items()}
    inputs = dict(given)
    for each in free:
        first, *others = each.inputs
        inputs[first] = at_least(inputs[first], each.axis, each.least)
        for name in others:
            inputs[name] = with_size(inputs[name], each.axis, size(given[first], each.axis))
    for name, shape in shapes.items():
        for axis, length in enumerate(shape):
            if length:
                inputs[name] = with_size(inputs[name], axis, length)
    return inputs


def alike(tensors: Sequence[Tensor]) -> list[Tensor]:
    """Tensors that Caffe wants in one shape."""
    first, *others = tensors
    return [first, *(matched(each, first) for each in others)]


def matched(operand: Tensor, x: Tensor, start: int = 0) -> Tensor:
    """`operand`, held to the sizes that `x` has from the axis `start` on."""
    if None not in (*x.shape[1:], *operand.shape[1:]):
        return operand
    guarded = operand
    for own, axis in zip(range(operand.rank), range(start % x.rank, x.rank), strict=False):
        is_free = None in (operand.shape[own], x.shape[axis])
        if is_free and _formula(operand, own) != _formula(x, axis):
            guarded = with_size(guarded, own, size(x, axis))
    return guarded


class _Formula(NamedTuple):
    """A size, as `(the origin's size + offset) // divisor`."""

    origin: Hashable
    offset: int
    divisor: int


def _formula(x: Tensor, axis: int) -> _Formula:
    """Equal formulas need no guard, which would keep runtimes from fusing a residual block."""
    offset, divisor = 0, 1
    while isinstance(node := x.source, Node) and (first := node.inputs[0]):
        if node.op_type in _WINDOWED and axis >= 2:
            settings, at = node.attributes, axis - 2
            kernel, strides = settings.get("kernel_shape"), settings.get("strides")
            if not (kernel and strides and "pads" in settings) or settings.get("ceil_mode"):
                break  # a user's own form
            extent = (kernel[at] - 1) * settings.get("dilations", [1] * len(kernel))[at] + 1
            padding = sum(settings["pads"][at :: len(kernel)])
            offset, divisor = (offset + 1) * strides[at] + padding - extent, divisor * strides[at]
        elif not _keeps(node, axis):
            break
        x = first
    return _Formula((x.key, axis), offset, divisor)


def _keeps(node: Node, axis: int) -> bool:
    if node.op_type == "Concat":
        return 0 <= int(node.attributes["axis"]) != axis
    return node.op_type in _SHAPE_KEEPING or (node.op_type in _WINDOWED and axis == 0)
