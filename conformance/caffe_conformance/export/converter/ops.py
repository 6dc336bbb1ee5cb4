"""Operators that several families use, over sizes that are fixed or free."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, cast

import numpy as np

from caffe_conformance.export.converter.tensor import (
    BOOL,
    FLOAT,
    INT,
    Constant,
    Guard,
    Node,
    Operand,
    Tensor,
    constant,
    integers,
    op,
)
from caffe_conformance.spec.contract import Array

# A free size is a tensor of one int64, which the model computes when it runs.
Size: TypeAlias = int | Tensor
_OUT_OF_RANGE = 2**30
_BEFORE_THE_START = -(2**31) + 1  # as the end of a backward slice


def size(x: Tensor, axis: int) -> Size:
    if (fixed := x.shape[axis]) is not None:
        return fixed
    return op("Gather", op("Shape", x, dtype=INT), integers(axis % x.rank), axis=0)


def sizes(x: Tensor) -> list[Size]:
    return [size(x, axis) for axis in range(x.rank)]


def product(factors: Iterable[Size]) -> Size:
    return cast("Size", math.prod(cast("Iterable[int]", factors)))


def vector(*entries: Size) -> Tensor:
    if not entries:
        return integers()
    return concat([integers(each) if isinstance(each, int) else each for each in entries], 0)


def as_float(value: Size) -> Tensor:
    return constant(value) if isinstance(value, int) else to(value, FLOAT)


def count_up(stop: Size, dtype: Any = FLOAT) -> Tensor:
    """0, 1, ... up to `stop`, which is left out."""
    limit = constant(stop, INT) if isinstance(stop, int) else reshape(stop)
    return to(op("Range", 0, limit, 1), dtype)


def reshape(x: Tensor, *target: Size) -> Tensor:
    """With a constant shape wherever ONNX can state one, since runtimes then fuse more."""
    dims = tuple(each if isinstance(each, int) and each >= 0 else None for each in target)
    free = [axis for axis, each in enumerate(dims) if each is None]
    if x.values is not None and len(free) <= 1:
        values = x.values.reshape([-1 if each is None else each for each in dims])
        return constant(values, x.dtype, cast("Constant", x.source).role)
    changed = [axis for axis in free if not _is_size_of(target[axis], x, axis)]
    if dims == x.dims and (len(free) <= 1 or not changed):
        return x
    if len(changed) <= 1:
        # With other free sizes, a -1 would take up what is wrong with them.
        inferred = changed or (free[:1] if (x.dims or ()).count(None) <= 1 else [])
        target = tuple(-1 if axis in inferred else each or 0 for axis, each in enumerate(dims))
    if isinstance(x.source, Guard):  # OpenCV drops the first of two Reshapes
        x = op("Identity", x)
    return op("Reshape", x, vector(*target)).with_shape(dims)


def _is_size_of(value: Size, x: Tensor, axis: int) -> bool:
    if isinstance(value, int):
        return False
    match value.source:
        case Node("Gather", (Tensor(Node("Shape", (Tensor() as measured,))), Tensor() as index)):
            return measured.key == x.key and cast("Array", index.values).item() == axis
    return False


def as_matrix(x: Tensor, axis: int) -> Tensor:
    """The axes before `axis` as rows, and the rest as columns."""
    lengths = sizes(x)
    return reshape(x, product(lengths[:axis]), product(lengths[axis:]))


def as_nchw(x: Tensor) -> Tensor:
    """As Caffe's N, C, H, W accessors see a blob: padded with trailing 1s."""
    return reshape(x, *sizes(x), *(1,) * (4 - x.rank))


def aligned(operand: Tensor, x: Tensor, axis: int) -> Tensor:
    """`operand`, shaped to broadcast over `x` from `axis` on. A scalar ignores the axis."""
    if operand.rank == 0:
        return operand
    return reshape(operand, *sizes(operand), *(1,) * (x.rank - axis % x.rank - operand.rank))


def concat(parts: Sequence[Tensor], axis: int) -> Tensor:
    return parts[0] if len(parts) == 1 else op("Concat", *parts, axis=axis)


def cut(x: Tensor, axis: int, start: Size, stop: Size) -> Tensor:
    if x.values is not None and isinstance(start, int) and isinstance(stop, int):
        return constant(x.values[(slice(None),) * axis + (slice(start, stop),)], x.dtype)
    return op("Slice", x, vector(start), vector(stop), integers(axis))


def backwards(x: Tensor, axis: int) -> Tensor:
    return op("Slice", x, *map(integers, (-1, _BEFORE_THE_START, axis, -1)))


def transpose(x: Tensor, *order: int) -> Tensor:
    return x if list(order) == sorted(order) else op("Transpose", x, perm=list(order))


def expand(x: Tensor, *target: Size) -> Tensor:
    return op("Expand", x, vector(*target))


def pad(x: Tensor, before: Sequence[int], after: Sequence[int], value: float = 0) -> Tensor:
    return op("Pad", x, integers(*before, *after), value) if any((*before, *after)) else x


def reduce(op_type: str, x: Tensor, *axes: int, keep: bool = True) -> Tensor:
    return op(op_type, x, integers(*axes), keepdims=int(keep))


def to(x: Tensor, dtype: Any) -> Tensor:
    """A float is truncated towards zero."""
    return x if x.dtype == dtype else op("Cast", x, dtype=dtype, to=dtype)


def where(condition: Tensor, yes: Operand, no: Operand) -> Tensor:
    dtype = next((each.dtype for each in (yes, no) if isinstance(each, Tensor)), FLOAT)
    branches = (each if isinstance(each, Tensor) else constant(each, dtype) for each in (yes, no))
    return op("Where", condition, *branches, dtype=dtype)


def equal(x: Tensor, other: Operand) -> Tensor:
    return op("Equal", x, other, dtype=BOOL)


def checked_indices(x: Tensor, valid: Tensor) -> Tensor:
    """`x` truncated. An invalid index stops the run, as in Caffe; ONNX would count from the end."""
    return to(where(valid, x, _OUT_OF_RANGE), INT)


def require(x: Tensor, valid: Tensor) -> Tensor:
    """`x`, from a graph that stops where Caffe would abort: unless `valid` is true throughout."""
    all_valid = op("ReduceMin", reshape(to(valid, FLOAT), -1), keepdims=1) > 0
    return x * op("Gather", constant(np.ones(1)), checked_indices(constant(0), all_valid), axis=0)
