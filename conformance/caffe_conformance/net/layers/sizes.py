"""Arithmetic on shapes in which any size, or the whole shape, may be unknown."""

import struct
from collections.abc import Iterable
from typing import TypeAlias, TypeVar

# None is a size, or a whole shape, that the files do not fix.
Dim: TypeAlias = int | None
InferredShape: TypeAlias = tuple[Dim, ...] | None
Dims: TypeAlias = tuple[Dim, ...]
_Size = TypeVar("_Size", bound=Dim)


class _NeverShaped(Dims):
    """No axes, like a scalar, but no element either."""


# The top of an Input layer that states no shape. Compare with `is`.
NEVER_SHAPED: Dims = _NeverShaped()
# The height and width that a net declares if its application sets them, as OpenPose's does.
PLACEHOLDER = (1, 1)


def int32(number: int) -> int:
    """The value that a C++ `int` holds after it is assigned `number`."""
    return (number + 2**31) % 2**32 - 2**31


def float32(number: float) -> float:
    rounded: float = struct.unpack("f", struct.pack("f", number))[0]
    return rounded


def wrapped(size: Dim) -> Dim:
    """A size as Caffe stores it. One that wraps below zero is kept, to be refused as too large."""
    if size is None or (size > 0 and int32(size) < 0):
        return size
    return int32(size)


def product(sizes: Iterable[Dim]) -> Dim:
    result: Dim = 1
    for size in sizes:
        if size == 0:
            return 0
        result = None if result is None or size is None else result * size
    return result


def total(sizes: Iterable[Dim]) -> Dim:
    result = 0
    for size in sizes:
        if size is None:
            return None
        result += size
    return result


def count(shape: InferredShape) -> Dim:
    """The number of elements."""
    if shape is None:
        return None
    return 0 if shape is NEVER_SHAPED else product(shape)


def is_known(shape: InferredShape) -> bool:
    return shape is not None and None not in shape


def differ(first: Dim, second: Dim) -> bool:
    """Whether two sizes are known to be different."""
    return first is not None and second is not None and first != second


def exceeds(first: Dim, second: Dim) -> bool:
    """Whether the first size is known to be the larger."""
    return first is not None and second is not None and first > second


def shapes_differ(first: InferredShape, second: InferredShape) -> bool:
    if first is None or second is None:
        return False
    return len(first) != len(second) or any(map(differ, first, second))


def merged(first: Dims, second: Dims) -> Dims:
    """All that is known of two shapes that have to be equal."""
    return tuple(b if a is None else a for a, b in zip(first, second, strict=True))


def replaced(shape: tuple[_Size, ...], axis: int, size: _Size) -> tuple[_Size, ...]:
    return (*shape[:axis], size, *shape[axis + 1 :])
