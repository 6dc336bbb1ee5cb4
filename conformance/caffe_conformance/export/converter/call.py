"""What a converter is given, and how it refuses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from caffe_conformance.export.converter.extremes import Extremes
from caffe_conformance.export.converter.tensor import Node, Operand, Tensor, constant
from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.sizes import Dim, Dims
from caffe_conformance.spec.contract import Array, Shape, Unsupported
from caffe_conformance.spec.dialects import Dialect


@dataclass(frozen=True, eq=False)
class ConverterCall:
    """One layer about to be converted. It mirrors `LayerCall`, with sizes that may be free."""

    message: Message  # the LayerParameter
    bottoms: Sequence[Tensor]
    declared: Sequence[Shape]  # the bottoms' shapes when the inputs have their declared ones
    params: Sequence[Array]
    top_shapes: Sequence[Dims]
    # For each bottom: is it the memory that the first top is written to?
    overwritten: Sequence[bool]
    phase: str
    dialect: Dialect
    extremes: Extremes
    # A form is written in opset 18. This is for one that has no restatement in an older opset.
    opset: int

    @property
    def x(self) -> Tensor:
        """The first bottom."""
        return self.bottoms[0]

    def param(self, index: int, role: str) -> Tensor:
        return constant(self.params[index], role=role)

    @staticmethod
    def node(op_type: str, *inputs: Operand | None, **attributes: Any) -> Tensor:
        """Any standard operator, for a user's own layer.

        A number is float32. An array or a list is int64 if it holds integers, as shapes do.
        """
        return Tensor(
            Node(
                op_type,
                tuple(None if each is None else as_tensor(each) for each in inputs),
                attributes,
            )
        )


def as_tensor(operand: Operand) -> Tensor:
    if isinstance(operand, Tensor):
        return operand
    is_index = not isinstance(operand, int) and np.asarray(operand).dtype.kind in "iu"
    return constant(operand, np.int64 if is_index else np.float32)


# Returns one tensor for each top. It raises Unsupported, naming the setting, if it cannot be exact.
Converter: TypeAlias = Callable[[ConverterCall], Sequence[Tensor]]


class FixesSize(Unsupported):
    """The layer can be written only for one size of an axis that was to be free."""


def fixed(size: Dim, why: str) -> int:
    if size is None:
        raise FixesSize(why)
    return size
