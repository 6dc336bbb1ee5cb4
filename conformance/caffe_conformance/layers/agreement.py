"""Refusals for two bottoms whose shapes have to agree."""

from collections.abc import Iterable

from caffe_conformance.findings.codes import shapes as codes
from caffe_conformance.layers.shape_rule import Refusal, Setup
from caffe_conformance.layers.sizes import differ


def mismatch(
    layer: Setup, first: int, second: int, needs: str, fix: str, axis: int | None = None
) -> Refusal:
    return Refusal(
        codes.SHAPE_MISMATCH,
        f"needs {needs}, but reads {layer.describe(first)} and {layer.describe(second)}",
        fix,
        f"bottom[{second}]",
        trace=() if axis is None else ((first, axis), (second, axis)),
    )


def require_agreement(
    layer: Setup, first: int, second: int, needs: str, axes: Iterable[int] | None = None
) -> None:
    """The two bottoms have one rank, and equal sizes on `axes` (by default, on all)."""
    left, right = layer.bottom(first), layer.bottom(second)
    if len(left) != len(right):
        fix = "Reshape one of them: axes of size 1 count, and nothing is broadcast"
        raise mismatch(layer, first, second, "bottoms with the same number of axes", fix)
    for axis in range(len(left)) if axes is None else axes:
        if differ(left[axis], right[axis]):
            raise mismatch(layer, first, second, needs, fix_for_axis(axis), axis)


def fix_for_axis(axis: int) -> str:
    if axis == 0:
        return "give both the same batch size"
    if axis == 1:
        return "give both the same number of channels, usually through `num_output`"
    return "adjust the padding, kernel or stride of one branch, or Crop the larger blob"


def require_same_batch(layer: Setup, first: int, second: int) -> None:
    known = [index for index in (first, second) if layer.bottoms[index] is not None]
    for index in known:
        layer.axis(0, f"bottom[{index}]", bottom=index)
    if len(known) == 2 and differ(layer.bottom(first)[0], layer.bottom(second)[0]):
        raise mismatch(layer, first, second, "equal sizes on axis 0", fix_for_axis(0), 0)


def ranked_bottoms(layer: Setup) -> list[int]:
    """The indices of the bottoms whose number of axes is known."""
    return [index for index, shape in enumerate(layer.bottoms) if shape is not None]
