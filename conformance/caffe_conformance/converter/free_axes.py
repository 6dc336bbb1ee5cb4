"""Which axes of a net's inputs may vary, and at which sizes to check a model that frees them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from caffe_conformance.converter.refusals import LayerRefused
from caffe_conformance.converter.shapes import blob_shapes
from caffe_conformance.layers.caffe.dense import HIDDEN_STATES
from caffe_conformance.layers.sizes import Dims, replaced
from caffe_conformance.net.model import Net
from caffe_conformance.spec.contract import Shape, Unsupported

InputShapes = Mapping[str, Shape]
_PLANES_CHECKED = 3


@dataclass(frozen=True)
class FreeAxis:
    name: str
    axis: int
    inputs: tuple[str, ...]  # the inputs that share it
    sizes: tuple[int, ...]  # that Caffe accepts, to check the model at

    def applied(self, shapes: InputShapes, size: int) -> dict[str, Shape]:
        return {
            name: replaced(shape, self.axis, size) if name in self.inputs else shape
            for name, shape in shapes.items()
        }


@dataclass(frozen=True, eq=False)
class Sizing:
    """The part of a net that is converted, and the shapes that its inputs are declared with."""

    net: Net
    layers: Collection[int]
    declared: InputShapes

    def refusal(self, shapes: Mapping[str, Dims]) -> LayerRefused | None:
        try:
            blob_shapes(self.net, self.layers, shapes)
        except LayerRefused as refusal:
            return refusal
        return None

    def with_free(self, axes: Iterable[FreeAxis]) -> dict[str, Dims]:
        shapes: dict[str, Dims] = dict(self.declared)
        for free in axes:
            shapes.update((name, replaced(shapes[name], free.axis, None)) for name in free.inputs)
        return shapes

    def samples(self, axes: Sequence[FreeAxis]) -> list[InputShapes]:
        """Input shapes in which each free axis takes each of its sizes."""
        samples = []
        for turn in range(max((len(free.sizes) for free in axes), default=1)):
            shapes = self.declared
            for free in axes:
                shapes = free.applied(shapes, free.sizes[turn if turn < len(free.sizes) else 0])
            samples.append(shapes)
        return [each for each in samples if not self.refusal(each)] or [self.declared]


def batch_axes(sizing: Sizing) -> tuple[list[FreeAxis], LayerRefused | None]:
    """The batches that may vary, and what fixes the first input's if it may not.

    An input has a batch of its own if it can change alone, as a list of regions can.
    """
    axes: list[FreeAxis] = []
    obstacle = None
    for position, name in enumerate(sizing.declared):
        if any(name in free.inputs for free in axes):
            continue
        found, refusal = _batch_of(sizing, name, axes)
        if found:
            axes.append(replace(found, name=f"{name}_batch") if axes else found)
        elif position == 0:
            obstacle = refusal
    return axes, obstacle


def _batch_of(
    sizing: Sizing, name: str, taken: Sequence[FreeAxis]
) -> tuple[FreeAxis | None, LayerRefused | None]:
    shape, refusal = sizing.declared[name], None
    for axis in _batch_candidates(sizing, name):
        alike = tuple(
            other
            for other, each in sizing.declared.items()
            if each[axis : axis + 1] == (shape[axis],) and not any(other in t.inputs for t in taken)
        )
        for inputs in dict.fromkeys(((name,), alike)):
            free = FreeAxis("batch", axis, inputs, ())
            if refusal := sizing.refusal(sizing.with_free([free])):
                continue
            accepted: list[int] = []
            for size in dict.fromkeys((1, 2, 3, shape[axis], 2 * shape[axis])):
                if failure := sizing.refusal(free.applied(sizing.declared, size)):
                    refusal = failure
                elif len(accepted := [*accepted, size]) == 2:
                    return replace(free, sizes=tuple(accepted)), None
    return None, refusal


def _batch_candidates(sizing: Sizing, name: str) -> Iterable[int]:
    """A recurrent layer's streams are on axis 1 of what it reads, since axis 0 is time."""
    layers = (sizing.net.layers[index] for index in sizing.layers)
    recurrent = (layer for layer in layers if layer.type in HIDDEN_STATES)
    is_sequence = any(name in layer.message.bottom[:2] for layer in recurrent)
    rank = len(sizing.declared[name])
    return [axis for axis in ((1,) if is_sequence else (0,)) if axis < rank]


def plane_axes(sizing: Sizing) -> list[FreeAxis]:
    """The height and width of the first image, and of each input of its size.

    Raises LayerRefused for the layer that fixes them.
    """
    planes = {name: shape[2:] for name, shape in sizing.declared.items() if len(shape) == 4}
    if not planes:
        raise Unsupported("no input has four axes, so there is no height and width to free")
    declared = next(iter(planes.values()))
    inputs = tuple(name for name, plane in planes.items() if plane == declared)
    height, width = FreeAxis("height", 2, inputs, ()), FreeAxis("width", 3, inputs, ())
    if refusal := sizing.refusal(sizing.with_free([height, width])):
        raise refusal

    def refusal_of(plane: Shape) -> LayerRefused | None:
        return sizing.refusal(width.applied(height.applied(sizing.declared, plane[0]), plane[1]))

    others = [plane for plane in dict.fromkeys(_other_planes(*declared)) if plane != declared]
    accepted = list(islice((each for each in others if not refusal_of(each)), _PLANES_CHECKED))
    if not accepted and (refusal := refusal_of(others[0])):
        raise refusal
    heights, widths = zip(declared, *accepted, strict=True)
    return [replace(height, sizes=heights), replace(width, sizes=widths)]


def _other_planes(height: int, width: int) -> Iterator[Shape]:
    """Odd and uneven sizes first, then steps that suit a net whose branches must line up."""
    yield (height + 4) | 1, (width + 10) | 1
    yield (height + 9) & ~1, (width + 1) | 1
    yield (height + 14) | 1, (width + 7) & ~1
    for step in (2, 4, 8, 16, 32, 64, 128):
        yield height + step, width + 2 * step
        yield height + 2 * step, width + step
    yield 2 * height, 2 * width
