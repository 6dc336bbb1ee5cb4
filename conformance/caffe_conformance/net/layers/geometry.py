"""Windows, axes, slices and crops, read from settings that set-up has accepted.

The shape rules and the reference forward pass share these, so they cannot disagree on a size.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.sizes import float32, int32


@dataclass(frozen=True, slots=True)
class Window:
    """A sliding window. Each field has one entry for each spatial axis."""

    kernel: tuple[int, ...]
    stride: tuple[int, ...]
    pad: tuple[int, ...]
    dilation: tuple[int, ...]
    surplus: int = 0  # how many more places a fork's Pooling takes on each axis

    def extent(self, axis: int) -> int:
        """How many input positions the window spans on a spatial axis."""
        return self.dilation[axis] * (self.kernel[axis] - 1) + 1

    @property
    def is_pointwise(self) -> bool:
        """Caffe then multiplies the blob itself, and makes no copy in columns."""
        return {*self.kernel, *self.stride} <= {1} and not any(self.pad)

    def slack(self, axis: int, size: int) -> int:
        """How far the window can move over the padded input; negative if it does not fit."""
        return size + 2 * self.pad[axis] - self.extent(axis)


def canonical_axis(axis: int, rank: int) -> int:
    return axis + rank if axis < 0 else axis


def has_pair(settings: Message, stem: str) -> bool:
    """Whether either of `<stem>_h` and `<stem>_w` is set."""
    return bool(settings.HasField(f"{stem}_h") or settings.HasField(f"{stem}_w"))


def _pair(settings: Message, stem: str) -> tuple[int, ...]:
    return int32(getattr(settings, f"{stem}_h")), int32(getattr(settings, f"{stem}_w"))


def convolution_window(settings: Message, spatial_axes: int) -> Window:
    """The window of a `convolution_param`, for Convolution, Deconvolution and Im2col."""

    def spread(values: Sequence[int], default: int) -> tuple[int, ...]:
        sizes = tuple(map(int32, values)) or (default,)
        return sizes * spatial_axes if len(sizes) == 1 else sizes

    def either(stem: str, values: Sequence[int], default: int) -> tuple[int, ...]:
        return _pair(settings, stem) if has_pair(settings, stem) else spread(values, default)

    return Window(
        kernel=either("kernel", settings.kernel_size, 0),
        stride=either("stride", settings.stride, 1),
        pad=either("pad", settings.pad, 0),
        dilation=spread(settings.dilation, 1),
    )


def convolved_size(window: Window, axis: int, size: int) -> int:
    # C++ division truncates towards zero, so a window that almost fits still gives one output.
    return math.trunc(window.slack(axis, size) / window.stride[axis]) + 1


def deconvolved_size(window: Window, axis: int, size: int) -> int:
    return window.stride[axis] * (size - 1) + window.extent(axis) - 2 * window.pad[axis]


def pooling_window(
    settings: Message, height: int, width: int, *, adds_windows: bool = False
) -> Window:
    """The window of a `pooling_param`. Only global pooling reads the input's size."""

    def either(stem: str, both: int) -> tuple[int, ...]:
        return _pair(settings, stem) if settings.HasField(f"{stem}_h") else (int32(both),) * 2

    if settings.global_pooling:
        kernel: tuple[int, ...] = (height, width)
    elif settings.HasField("kernel_size"):
        kernel = (int32(settings.kernel_size),) * 2
    else:
        kernel = _pair(settings, "kernel")
    stride = either("stride", settings.stride)
    surplus = max(kernel[0] - stride[0], 0) % 2 if adds_windows else 0
    return Window(kernel, stride, either("pad", settings.pad), (1, 1), surplus)


def rounds_down(settings: Message) -> bool:
    """Whether a `pooling_param` says `round_mode: FLOOR` or `ceil_mode: false`."""
    if not getattr(settings, "ceil_mode", True):
        return True
    return hasattr(settings, "round_mode") and bool(settings.round_mode == settings.FLOOR)


def pooled_size(window: Window, axis: int, size: int, *, floor: bool = False) -> int:
    stride = window.stride[axis]
    steps = float32(float32(window.slack(axis, size)) / float32(stride))
    pooled = (math.floor(steps) if floor else math.ceil(steps)) + 1 + window.surplus
    # Padding on either axis makes Caffe drop a last window that starts in this axis's padding.
    if any(window.pad) and (pooled - 1) * stride >= size + window.pad[axis]:
        return pooled - 1
    return pooled


def pyramid_window(level: int, height: int, width: int) -> Window:
    """The pooling window with which SPP aims at 2**level bins along each side."""
    bins = 2**level
    kernel = (math.ceil(height / bins), math.ceil(width / bins))
    pad = ((kernel[0] * bins - height + 1) // 2, (kernel[1] * bins - width + 1) // 2)
    return Window(kernel, kernel, pad, (1, 1))


def concat_axis(settings: Message, rank: int) -> int:
    axis = settings.concat_dim if settings.HasField("concat_dim") else settings.axis
    return canonical_axis(axis, rank)


def slice_axis(settings: Message, rank: int) -> int:
    axis = settings.slice_dim if settings.HasField("slice_dim") else settings.axis
    return canonical_axis(axis, rank)


def slice_sizes(settings: Message, length: int, tops: int) -> tuple[int, ...]:
    """Each top's share of the sliced axis."""
    if not settings.slice_point:
        return (length // tops,) * tops
    return tuple(end - start for start, end in pairwise((0, *settings.slice_point, length)))


def crop_offsets(settings: Message, rank: int) -> tuple[int, ...]:
    """Where the crop starts on every axis: 0 on those before `axis`."""
    first = canonical_axis(settings.axis, rank)
    offsets = tuple(map(int32, settings.offset)) or (0,)
    return (0,) * first + (offsets * (rank - first) if len(offsets) == 1 else offsets)
