"""Where each blob's positions lie in an earlier blob, from which HED's Crop takes its offsets."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.geometry import (
    Window,
    convolution_window,
    crop_offsets,
    pooling_window,
)
from caffe_conformance.net.layers.shape_rule import Refusal
from caffe_conformance.net.layers.sizes import InferredShape
from caffe_conformance.net.model import NetLayer, Slot
from caffe_conformance.net.splits import WiredLayer
from caffe_conformance.spec.findings.codes.shapes import MISSING_SETTING

_IMAGE_RANK = 4
# No blob is this many times larger or smaller than another, and exact fractions grow without end.
_LARGEST_SCALE = 2**64


class _Axis(NamedTuple):
    """Position x of the origin lies at `scale * x + shift`."""

    scale: Fraction = Fraction(1)
    shift: Fraction = Fraction(0)


class _Placement(NamedTuple):
    origin: Slot
    axes: tuple[_Axis, ...] = (_Axis(), _Axis())


@dataclass
class Alignment:
    """Follows first bottoms back through `layers`, which may grow between calls."""

    layers: Sequence[NetLayer]
    _placements: dict[Slot | None, _Placement] = field(default_factory=dict)
    _followed: int = 0

    def offsets(self, feeds: Sequence[Slot | None]) -> tuple[int, ...]:
        """Where the second blob starts in the first, down and across. Raises Refusal if nowhere."""
        self._catch_up()
        large, model = (self._placements.get(feed) for feed in feeds)
        if not large or not model or large.origin != model.origin:
            raise _unaligned("no chain of convolutions and poolings leads from one blob to both")
        pairs = list(zip(large.axes, model.axes, strict=True))
        if any(one.scale != other.scale for one, other in pairs):
            raise _unaligned("the strides before them give them different scales")
        offsets = [one.shift - other.shift for one, other in pairs]
        for offset in offsets:
            if offset < 0 or offset.denominator != 1:
                raise _unaligned(f"the offset would be {float(offset):g}")
        return tuple(map(int, offsets))

    def with_offsets(
        self, wired: WiredLayer, feeds: Sequence[Slot | None], shapes: Sequence[InferredShape]
    ) -> WiredLayer:
        """A bare Crop with its offsets written in, so that it keeps them in any part of the net."""
        if not is_bare_crop(wired.message) or not wired.source:
            return wired
        offsets = self.offsets(feeds)
        if not _may_be_image(shapes[0]):
            return wired
        message = deepcopy(wired.message)
        message.crop_param.offset.extend(min(offset, 2**31 - 1) for offset in offsets)
        return replace(wired, message=message, source=replace(wired.source, message=message))

    def _catch_up(self) -> None:
        for index in range(self._followed, len(self.layers)):
            layer = self.layers[index]
            # A Crop that finds its offsets leaves its top aligned with its second bottom.
            feeds = layer.feeds[is_bare_crop(layer.message) :]
            before = self._placements.get(feeds[0]) if feeds else None
            axes = before and _through(layer, before.axes)
            for top in range(len(layer.tops)):
                after = before._replace(axes=axes) if before and axes else _Placement((index, top))
                self._placements[index, top] = after
        self._followed = len(self.layers)


def is_bare_crop(message: Message) -> bool:
    is_crop = message.type == "Crop" and len(message.bottom) == 2
    return is_crop and not message.HasField("crop_param")


def _unaligned(why: str) -> Refusal:
    fix = "write the offsets in `crop_param`, or use stock Caffe's Crop, which cuts from the corner"
    return Refusal(MISSING_SETTING, f"cannot align its two bottoms: {why}", fix, "type")


def _may_be_image(shape: InferredShape) -> bool:
    return shape is None or len(shape) == _IMAGE_RANK


def _through(layer: NetLayer, axes: tuple[_Axis, ...]) -> tuple[_Axis, ...] | None:
    """None for a layer that moves positions in another way."""
    if layer.kind is None or layer.kind.function:
        return None
    if layer.kind.keeps_shape or layer.kind.keeps_positions or is_bare_crop(layer.message):
        return axes
    if not _may_be_image(layer.bottom_shapes[0]):
        return None
    if layer.type == "Crop":
        offsets = crop_offsets(layer.message.crop_param, _IMAGE_RANK)[2:]
        cut = tuple(
            _Axis(scale, shift - by) for (scale, shift), by in zip(axes, offsets, strict=False)
        )
        return cut if len(offsets) == len(axes) else None
    window = _window(layer)
    if window is None or any(max(s.numerator, s.denominator) > _LARGEST_SCALE for s, _ in axes):
        return None
    moved = []
    for at, (scale, shift) in enumerate(axes):
        stride, centre = window.stride[at], Fraction(window.extent(at) - 1, 2) - window.pad[at]
        if layer.known_kind.is_transposed:
            moved.append(_Axis(scale * stride, shift * stride + centre))
        else:
            moved.append(_Axis(scale / stride, (shift - centre) / stride))
    return tuple(moved)


def _window(layer: NetLayer) -> Window | None:
    """From the settings alone, since a net's sizes may be unknown until its inputs are given."""
    if layer.type == "Pooling" and not layer.message.pooling_param.global_pooling:
        window = pooling_window(layer.message.pooling_param, 0, 0)
    elif layer.kind and layer.kind.convolves:
        window = convolution_window(layer.message.convolution_param, 2)
    else:
        return None
    lengths = set(map(len, (window.kernel, window.stride, window.pad, window.dilation)))
    return window if lengths == {2} and min(window.stride) > 0 else None
