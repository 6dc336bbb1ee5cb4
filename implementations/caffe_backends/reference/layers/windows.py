"""Sliding a window along an axis without building a padded copy."""

from collections.abc import Iterator
from typing import NamedTuple


class Tap(NamedTuple):
    """One offset of the kernel, wherever it falls inside the axis."""

    offset: int
    positions: slice  # of the window
    elements: slice  # of the axis, one for each position


def taps(
    size: int, positions: int, kernel: int, stride: int, pad: int, dilation: int = 1
) -> Iterator[Tap]:
    """At position `p`, offset `k` reads element `p * stride - pad + k * dilation`."""
    offset = 0
    while offset < kernel:
        shift = offset * dilation - pad
        first = max(0, _ceil_div(-shift, stride))
        stop = min(positions, _ceil_div(size - shift, stride))
        if stop <= 0:
            return
        if first < stop:
            read = slice(first * stride + shift, (stop - 1) * stride + shift + 1, stride)
            yield Tap(offset, slice(first, stop), read)
        # A kernel may be far larger than the axis, so skip the offsets that read only padding.
        offset = max(offset + 1, _ceil_div(pad - (stop - 1) * stride, dilation))


def _ceil_div(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)
