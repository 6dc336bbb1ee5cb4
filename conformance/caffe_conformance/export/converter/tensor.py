"""Symbolic tensors. Each points at what produces it, so an expression is a graph."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from caffe_conformance.net.layers.sizes import Dims
from caffe_conformance.spec.contract import Array

FLOAT, INT, BOOL = np.dtype(np.float32), np.dtype(np.int64), np.dtype(np.bool_)


@dataclass(frozen=True, eq=False)
class Node:
    op_type: str
    inputs: tuple[Tensor | None, ...]  # None skips an optional input
    attributes: Mapping[str, Any]
    output_count: int = 1


class Guard(Node):
    """A Reshape that changes nothing, and is there to fail at a wrong size."""


@dataclass(frozen=True, eq=False)
class Constant:
    values: Array
    role: str = ""  # such as "weights", for its name


@dataclass(frozen=True, eq=False)
class Input:
    name: str


@dataclass(frozen=True, eq=False)
class Tensor:
    """Operators work as NumPy's do, but `//` truncates. A plain number takes the tensor's type."""

    source: Node | Constant | Input
    dtype: np.dtype[Any] = FLOAT
    # Kept for blobs, constants and the results of `reshape`. A size of None is free.
    dims: Dims | None = None
    index: int = 0  # among its node's outputs

    __array_ufunc__ = None  # makes an array on the left defer to the operators below

    @property
    def key(self) -> tuple[Node | Constant | Input, int]:
        return self.source, self.index

    @property
    def shape(self) -> Dims:
        assert self.dims is not None, "give the tensor a shape first"
        return self.dims

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def values(self) -> Array | None:
        return self.source.values if isinstance(self.source, Constant) else None

    def with_shape(self, dims: Dims) -> Tensor:
        return replace(self, dims=dims)

    def __add__(self, other: Operand) -> Tensor:
        return self if _is(other, 0) else op("Add", self, other)

    def __sub__(self, other: Operand) -> Tensor:
        return self if _is(other, 0) else op("Sub", self, other)

    def __mul__(self, other: Operand) -> Tensor:
        return self if _is(other, 1) else op("Mul", self, other)

    def __truediv__(self, other: Operand) -> Tensor:
        return self if _is(other, 1) else op("Div", self, other)

    __radd__, __rmul__, __floordiv__ = __add__, __mul__, __truediv__

    def __rsub__(self, other: Operand) -> Tensor:
        return op("Sub", other, self)

    def __rtruediv__(self, other: Operand) -> Tensor:
        return op("Div", other, self)

    def __matmul__(self, other: Operand) -> Tensor:
        return op("MatMul", self, other)

    def __gt__(self, other: Tensor | float) -> Tensor:
        return op("Greater", self, other, dtype=BOOL)

    def __lt__(self, other: Tensor | float) -> Tensor:
        return op("Less", self, other, dtype=BOOL)

    def __and__(self, other: Tensor) -> Tensor:
        return op("And", self, other)

    def __or__(self, other: Tensor) -> Tensor:
        return op("Or", self, other)

    def __invert__(self) -> Tensor:
        return op("Not", self)


Operand: TypeAlias = Tensor | Array | float

# Operators that are computed at once when every input is constant, as prior boxes are.
_FOLDS: Mapping[str, Callable[..., Any]] = {
    "Add": np.add,
    "Sub": np.subtract,
    "Mul": np.multiply,
    "Div": lambda a, b: a // b if a.dtype == INT else a / b,
    "Min": np.minimum,
    "Cast": lambda x, to: x.astype(to),
    "Clip": np.clip,
    "Concat": lambda *parts, axis: np.concatenate(parts, axis),
    "Expand": lambda x, shape: x * np.ones(shape, x.dtype),
    "Range": np.arange,
}


def constant(values: Array | float | Sequence[float], dtype: Any = FLOAT, role: str = "") -> Tensor:
    with np.errstate(over="ignore"):
        array = np.asarray(values, dtype)
    return Tensor(Constant(array, role), array.dtype, array.shape)


def integers(*values: int) -> Tensor:
    return constant(list(values), INT)


def op(op_type: str, *inputs: Operand | None, dtype: Any = None, **attributes: Any) -> Tensor:
    """An ONNX operator's one output, which has its first tensor's type unless `dtype` is given."""
    given = next((each.dtype for each in inputs if isinstance(each, Tensor)), FLOAT)
    tensors = tuple(
        each if each is None or isinstance(each, Tensor) else constant(each, given)
        for each in inputs
    )
    result = given if dtype is None else dtype
    if op_type in _FOLDS and all(each and each.values is not None for each in tensors):
        with np.errstate(all="ignore"):
            folded = _FOLDS[op_type](*(each.values for each in tensors if each), **attributes)
        return constant(folded, result)
    return Tensor(Node(op_type, tensors, attributes), result)


def values_and_indices(op_type: str, *inputs: Tensor, **attributes: Any) -> tuple[Tensor, Tensor]:
    """The two outputs of TopK or MaxPool."""
    node = Node(op_type, inputs, attributes, output_count=2)
    return Tensor(node), Tensor(node, INT, index=1)


def _is(operand: Operand, number: int) -> bool:
    return isinstance(operand, int | float) and operand == number
