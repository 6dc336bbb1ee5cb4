"""Which layers made each size what it is, for tracing a shape fault to its cause."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from caffe_conformance.net.layers.geometry import (
    Window,
    convolution_window,
    convolved_size,
    deconvolved_size,
    pooled_size,
    pooling_window,
    rounds_down,
)
from caffe_conformance.net.layers.sizes import Dim
from caffe_conformance.net.model import NetLayer, Slot
from caffe_conformance.spec.limits import INT_MAX
from caffe_conformance.spec.text import shape_text

# Changes further back than this are not searched for the point where two branches part.
_HISTORY_SEARCHED = 64
_CHANGES_TOLD = 3
_SIZES_TRIED = 64  # on each side of the input's own


@dataclass(frozen=True, eq=False, slots=True)
class SizeChange:
    """A layer gave an axis a new size. With no `before`, that is where the axis began."""

    layer: NetLayer
    top: int
    axis: int
    size: Dim
    before: "SizeChange | None"

    def history(self) -> Iterator["SizeChange"]:
        """This change and those before it, latest first."""
        change: SizeChange | None = self
        while change:
            yield change
            change = change.before


@dataclass(frozen=True, slots=True)
class Origin:
    ranked_by: NetLayer  # the last layer to change the number of axes
    changes: tuple[SizeChange, ...]  # the last change to each axis
    emptied_by: SizeChange | None  # the change that first left no elements


def origins_of(layers: Sequence[NetLayer]) -> dict[Slot, Origin]:
    """The origin of every top whose number of axes is known."""
    origins: dict[Slot, Origin] = {}
    for index, layer in enumerate(layers):
        for position, shape in enumerate(layer.top_shapes):
            if shape is None:
                continue
            feed = layer.feeds[min(position, len(layer.feeds) - 1)] if layer.feeds else None
            parent = origins.get(feed) if feed else None
            kept = parent if parent and len(parent.changes) == len(shape) else None
            earlier = kept.changes if kept else (None,) * len(shape)
            changes = tuple(
                last
                if last and last.size == size
                else SizeChange(layer, position, axis, size, last)
                for axis, (size, last) in enumerate(zip(shape, earlier, strict=True))
            )
            empty = next((change for change in changes if change.size == 0), None)
            if empty and parent:
                empty = parent.emptied_by or empty
            origins[index, position] = Origin(kept.ranked_by if kept else layer, changes, empty)
    return origins


def window_of(layer: NetLayer) -> Window | None:
    """The sliding window of a convolution or a pooling that was set up on known sizes."""
    bottom = layer.bottom_shapes[0] if layer.bottom_shapes else None
    if bottom is None or not layer.top_shapes or layer.top_shapes[0] is None:
        return None
    if layer.type == "Pooling" and not layer.message.pooling_param.global_pooling:
        adds_windows = bool(layer.kind and layer.kind.adds_windows)
        return pooling_window(layer.message.pooling_param, 0, 0, adds_windows=adds_windows)
    if layer.kind and layer.kind.convolves:
        settings = layer.message.convolution_param
        return convolution_window(settings, len(bottom) - settings.axis % len(bottom) - 1)
    return None


def _spatial_axis(change: SizeChange, window: Window) -> int:
    """The changed axis among the window's own: negative for the batch and the channels."""
    return change.axis - len(change.layer.top_shapes[0] or ()) + len(window.kernel)


def rounding(change: SizeChange) -> str | None:
    """`up` or `down`, if the change is a window's and its stride does not divide evenly."""
    layer, window = change.layer, window_of(change.layer)
    if window is None or layer.known_kind.is_transposed or not change.before:
        return None
    axis, size = _spatial_axis(change, window), change.before.size
    if axis < 0 or size is None or change.size is None:
        return None
    slack = window.slack(axis, size)
    if slack < 0 or slack % window.stride[axis] == 0:
        return None
    rounds_up = layer.type == "Pooling" and not rounds_down(layer.message.pooling_param)
    return "up" if rounds_up and change.size > slack // window.stride[axis] + 1 else "down"


def _tell(change: SizeChange, *, start_is_told: bool = False) -> str:
    label = change.layer.label
    if not change.before or change.before.size is None:
        return f"{label} makes it {change.size}"
    start = "it" if start_is_told else change.before.size
    if direction := rounding(change):
        return f"{label} rounds {start} {direction} to {change.size}"
    return f"{label} takes {start} to {change.size}"


def _tell_all(changes: Sequence[SizeChange], *, start_is_told: bool = False) -> str:
    """Changes, given latest first. Of a long run, only those that round are told one by one."""
    first, *rest = reversed([change for change in changes if change.before] or changes)
    if len(rest) < _CHANGES_TOLD or not first.before:
        return " and ".join([_tell(first, start_is_told=start_is_told), *map(_tell, rest)])
    last = rest[-1]
    roundings = [_tell(change) for change in (first, *rest) if rounding(change)][:_CHANGES_TOLD]
    return (
        f"{len(rest) + 1} layers from {first.layer.label} to {last.layer.label} "
        f"take {shape_text([first.before.size])} to {last.size}"
    ) + (f" ({', '.join(roundings)})" if roundings else "")


def tell_history(change: SizeChange) -> str:
    """How one size came about."""
    known = [each for each in islice(change.history(), _HISTORY_SEARCHED) if each.size is not None]
    return _tell_all(known) if known else ""


def _parted_changes(
    first: SizeChange, second: SizeChange
) -> tuple[list[SizeChange], list[SizeChange]]:
    """The changes on each of two branches since they last had one size, latest first."""
    left, right = (list(islice(end.history(), _HISTORY_SEARCHED)) for end in (first, second))
    fork = next((change for change in left if change in right), None)
    if fork:
        return left[: left.index(fork)], right[: right.index(fork)]
    return left, right


def tell_parting(first: SizeChange, second: SizeChange) -> str:
    """How two sizes that should be equal came to differ."""
    left, right = (
        [change for change in branch if change.size is not None]
        for branch in _parted_changes(first, second)
    )
    if left and right:
        same_start = (
            len(left) == 1 and left[0].before is not None and left[0].before is right[-1].before
        )
        joint = ", " if len(left) == len(right) == 1 else ", while "
        return _tell_all(left) + joint + _tell_all(right, start_is_told=same_start)
    changed, kept = (left, second) if left else (right, first)
    return f"{_tell_all(changed)}, while the other branch keeps {kept.size}" if changed else ""


def agreeing_input_sizes(
    first: SizeChange, second: SizeChange
) -> tuple[SizeChange, list[int]] | None:
    """The input that two branches start from, and the nearby sizes of it at which they agree."""
    left, right = (list(islice(end.history(), _HISTORY_SEARCHED)) for end in (first, second))
    start = left[-1]
    if start is not right[-1] or start.before or start.layer.bottoms or not start.size:
        return None
    branches = [[_resizer(change) for change in reversed(each[:-1])] for each in (left, right)]
    if not all(map(all, branches)):
        return None
    sizes = []
    for size in range(max(1, start.size - _SIZES_TRIED), start.size + _SIZES_TRIED + 1):
        one, other = (_replay(filter(None, branch), size) for branch in branches)
        if one == other > 0:
            sizes.append(size)
    return start, sizes


def _resizer(change: SizeChange) -> Callable[[int], int] | None:
    """What the layer behind a change would make of any other size, if it slides a window."""
    layer, window = change.layer, window_of(change.layer)
    if window is None or (axis := _spatial_axis(change, window)) < 0:
        return None
    if layer.known_kind.is_transposed:
        return partial(deconvolved_size, window, axis)
    pooled = partial(pooled_size, floor=rounds_down(layer.message.pooling_param))
    slide = pooled if layer.type == "Pooling" else convolved_size
    # Caffe's arithmetic can give 1 for a window that does not fit, which is no size to suggest.
    return lambda size: slide(window, axis, size) if window.slack(axis, size) >= 0 else 0


def _replay(resizers: Iterable[Callable[[int], int]], size: int) -> int:
    for resize in resizers:
        if not 0 < (size := resize(size)) <= INT_MAX:
            return 0
    return size
