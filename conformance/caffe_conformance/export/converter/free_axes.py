"""Which axes of a net's inputs may vary, and at which sizes to check a model that frees them."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from caffe_conformance.export.converter.refusals import LayerRefused
from caffe_conformance.export.converter.shapes import blob_shapes
from caffe_conformance.net.layers.sizes import PLACEHOLDER, Dims, replaced
from caffe_conformance.net.model import Net
from caffe_conformance.spec.contract import Shape, Unsupported

InputShapes = Mapping[str, Shape]
PLANE_AXES = {2: "height", 3: "width"}
_STEPS = (1, 2, 4, 8, 16, 32, 64, 128)
_PICTURE_CHANNELS = 4  # at most
_LEAST_REAL_SIDE, _LEAST_LARGE_SIDE = 64, 200


@dataclass(frozen=True)
class FreeAxis:
    name: str
    axis: int
    inputs: tuple[str, ...]  # the inputs that share it
    sizes: tuple[int, ...]  # that Caffe accepts, to check the model at
    least: int = 1  # below it Caffe refuses the net, or some blob is empty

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
        planes = [free for free in axes if free.name in PLANE_AXES.values()]
        areas = [math.prod(sizes) for sizes in zip(*(free.sizes for free in planes), strict=True)]
        # A larger batch goes with the smallest of the other pictures, where it costs least.
        cheapest = min(range(1, len(areas)), key=areas.__getitem__, default=1)
        samples = []
        for turn in range(max((len(free.sizes) for free in axes), default=1)):
            shapes = self.declared
            for free in axes:
                place = turn if free in planes else int(turn == cheapest)
                shapes = free.applied(shapes, free.sizes[place])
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
    recurrent = (layer for layer in layers if layer.known_kind.reads_sequences)
    is_sequence = any(name in layer.message.bottom[:2] for layer in recurrent)
    rank = len(sizing.declared[name])
    return [axis for axis in ((1,) if is_sequence else (0,)) if axis < rank]


def plane_axes(sizing: Sizing, axes: Collection[int]) -> list[FreeAxis]:
    """The height, the width or both, of the first image and of each input of its size.

    Raises LayerRefused for the layer that fixes them, and Unsupported if no input has them.
    """
    images = {name: shape for name, shape in sizing.declared.items() if len(shape) == 4}
    if not images:
        raise Unsupported("no input has four axes, so there is no height and width to free")
    first = max(images.values(), key=lambda shape: shape[2:] != PLACEHOLDER)
    declared = first[2:]
    inputs = tuple(name for name, shape in images.items() if shape[2:] == declared)
    free = [FreeAxis(PLANE_AXES[axis], axis, inputs, ()) for axis in axes]
    if refusal := sizing.refusal(sizing.with_free(free)):
        raise refusal
    refusals: list[LayerRefused] = []

    def accepted(planes: Iterable[Shape], count: int) -> list[Shape]:
        found: list[Shape] = []
        for plane in planes:
            shapes = sizing.declared
            for each in free:
                shapes = each.applied(shapes, plane[each.axis - 2])
            if refusal := sizing.refusal(shapes):
                refusals.append(refusal)
            elif (taken := shapes[inputs[0]][2:]) not in (declared, *found):
                found.append(taken)
            if len(found) == count:
                break
        return found

    is_small_picture = first[1] <= _PICTURE_CHANNELS and max(declared) < _LEAST_REAL_SIDE
    real = accepted(_real_planes(*declared), 1) if is_small_picture else []
    main = real[0] if real and declared == PLACEHOLDER else declared
    larger, smaller = accepted(_larger_planes(*main), 2), accepted(_smaller_planes(*main), 1)
    if smaller and min(main) >= _LEAST_LARGE_SIDE:  # other remainders cost less at the small size
        larger[1:] = accepted(_larger_planes(*smaller[0]), 2)[1:] or larger[1:]
    others = [*larger, *smaller, *real]
    # A side alone is not free for the one size next to it that a pooling rounds to the same.
    if len(others) < (2 if len(free) == 1 else 1):
        raise refusals[0]
    planes = dict.fromkeys((main, *others))
    free = [replace(each, sizes=tuple(plane[each.axis - 2] for plane in planes)) for each in free]
    return [replace(each, least=_least(sizing, each, sizing.samples(free)[0])) for each in free]


def _least(sizing: Sizing, free: FreeAxis, shapes: InputShapes) -> int:
    smaller = range(1, min(free.sizes))
    accepted = (size for size in smaller if not sizing.refusal(free.applied(shapes, size)))
    return next(accepted, min(free.sizes))


def _larger_planes(height: int, width: int) -> Iterator[Shape]:
    """Odd and uneven sizes first, then steps that suit a net whose branches must line up."""
    yield (height + 4) | 1, (width + 10) | 1
    yield (height + 9) & ~1, (width + 1) | 1
    yield (height + 14) | 1, (width + 7) & ~1
    for step in _STEPS[1:]:
        yield height + step, width + 2 * step
        yield height + 2 * step, width + step
    yield 2 * height, 2 * width


def _smaller_planes(height: int, width: int) -> Iterator[Shape]:
    for step in _STEPS if min(height, width) >= _LEAST_LARGE_SIDE else ():
        yield height - height // 2 // step * step, width - 2 * width // 5 // step * step
    for step in _STEPS:
        yield height - height // 3 // step * step, width - width // 4 // step * step


def _real_planes(height: int, width: int) -> Iterator[Shape]:
    """For a net that declares less than any photo, and whose application sets the size."""
    yield from ((72, 104), (96, 128), (height + 96, width + 128), (128, 256))
