"""Values that the prototxt itself fixes: constant DummyData, and Concats of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from caffe_conformance.net.layers.caffe.sources import dummy_fillers
from caffe_conformance.net.layers.geometry import concat_axis
from caffe_conformance.net.model import NetLayer, Slot

_MOST_DISTINCT_VALUES = 256


@dataclass(frozen=True)
class ConstantBlob:
    values: tuple[float, ...]  # distinct
    # If there are several values, the axis along which they vary, and each value's extent on it.
    axis: int | None = None
    extents: tuple[int, ...] = ()

    def along(self, axis: int, length: int) -> Counter[float] | None:
        """How often each value occurs on an axis, if every line along it is the same."""
        if len(self.values) == 1:
            return Counter({self.values[0]: length})
        return (
            Counter(dict(zip(self.values, self.extents, strict=True)))
            if axis == self.axis
            else None
        )


def constants_of(layers: Sequence[NetLayer]) -> dict[Slot | None, ConstantBlob]:
    constants: dict[Slot | None, ConstantBlob] = {}
    for index, layer in enumerate(layers):
        if layer.refused:
            continue
        if layer.type == "DummyData":
            for top, (_, filler) in enumerate(dummy_fillers(layer.message)):
                if filler is None or filler.type == "constant":
                    constants[index, top] = ConstantBlob((filler.value if filler else 0.0,))
        elif layer.type == "Concat" and all(feed in constants for feed in layer.feeds):
            joined = _joined(layer, [constants[feed] for feed in layer.feeds])
            if len(joined.values) <= _MOST_DISTINCT_VALUES:
                constants[index, 0] = joined
    return constants


def _joined(layer: NetLayer, parts: Sequence[ConstantBlob]) -> ConstantBlob:
    axis = concat_axis(layer.message.concat_param, len(layer.top_shapes[0] or ()))
    line: Counter[float] = Counter()
    for part, shape in zip(parts, layer.bottom_shapes, strict=True):
        length = shape[axis] if shape else None
        along = None if length is None else part.along(axis, length)
        if along is None:
            return ConstantBlob(
                tuple(dict.fromkeys(value for each in parts for value in each.values))
            )
        line += along
    return ConstantBlob(tuple(line), axis, tuple(line.values()))
