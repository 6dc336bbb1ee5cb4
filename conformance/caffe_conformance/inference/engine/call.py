"""What a layer function is given, and the helpers that several families share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from caffe_conformance.files.source import Message
from caffe_conformance.spec.contract import Array, Rejected, Shape
from caffe_conformance.spec.dialects import Dialect

LOWEST = float(np.finfo(np.float32).min)  # -FLT_MAX, from which Caffe starts every maximum


@dataclass(frozen=True, eq=False)
class LayerCall:
    """One layer about to run. Its arrays are float32 and read-only."""

    message: Message  # the LayerParameter
    bottoms: Sequence[Array]
    params: Sequence[Array]
    top_shapes: Sequence[Shape]
    # For each bottom, whether the first top is written to its memory.
    overwritten: Sequence[bool]
    phase: str
    dialect: Dialect

    @property
    def x(self) -> Array:
        """The first bottom."""
        return self.bottoms[0]


# Returns one array for each top, and leaves its arguments unchanged.
LayerFunction: TypeAlias = Callable[[LayerCall], Sequence[Array]]


def enum_name(message: Message, field: str) -> str:
    values = message.DESCRIPTOR.fields_by_name[field].enum_type.values_by_number
    return str(values[getattr(message, field)].name)


def as_matrix(blob: Array, axis: int) -> Array:
    """The axes before `axis` as rows, and the rest as columns."""
    return blob.reshape(
        np.prod(blob.shape[:axis], dtype=int), np.prod(blob.shape[axis:], dtype=int)
    )


def aligned(values: Array, blob: Array, axis: int) -> Array:
    """`values`, shaped to broadcast over `blob` from `axis` on. A scalar ignores the axis."""
    if values.ndim == 0:
        return values
    trailing = blob.ndim - axis % blob.ndim - values.ndim
    return values.reshape(values.shape + (1,) * trailing)


def as_indices(values: Array, count: int, noun: str) -> Array:
    """Truncated towards zero. Out of range, Caffe aborts or reads memory that is not its own."""
    whole = np.trunc(values)
    outside = ~((whole >= 0) & (whole < count))
    if outside.any():
        raise Rejected(
            f"{noun} {values[outside][0]:g} is outside 0 to {count - 1}", reason=f"{noun}-range"
        )
    return np.asarray(whole, np.intp)
