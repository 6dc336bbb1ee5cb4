"""Refusals for two bottoms whose shapes have to agree."""

from collections.abc import Iterable

from caffe_conformance.net.layers.shape_rule import Refusal, ShapeContext
from caffe_conformance.net.layers.sizes import differ
from caffe_conformance.spec.findings.codes import shapes as codes


def mismatch(
    context: ShapeContext, first: int, second: int, needs: str, fix: str, axis: int | None = None
) -> Refusal:
    return Refusal(
        codes.SHAPE_MISMATCH,
        f"needs {needs}, but reads {context.describe(first)} and {context.describe(second)}",
        fix,
        f"bottom[{second}]",
        trace=() if axis is None else ((first, axis), (second, axis)),
    )


def require_agreement(
    context: ShapeContext, first: int, second: int, needs: str, axes: Iterable[int] | None = None
) -> None:
    """The two bottoms have one rank, and equal sizes on `axes` (by default, on all)."""
    left, right = context.bottom(first), context.bottom(second)
    if len(left) != len(right):
        fix = "Reshape one of them: axes of size 1 count, and nothing is broadcast"
        raise mismatch(context, first, second, "bottoms with the same number of axes", fix)
    for axis in range(len(left)) if axes is None else axes:
        if differ(left[axis], right[axis]):
            raise mismatch(context, first, second, needs, fix_for_axis(axis), axis)


def fix_for_axis(axis: int) -> str:
    if axis == 0:
        return "give both the same batch size"
    if axis == 1:
        return "give both the same number of channels, usually through `num_output`"
    return "adjust the padding, kernel or stride of one branch, or Crop the larger blob"


def require_same_batch(context: ShapeContext, first: int, second: int) -> None:
    known = [index for index in (first, second) if context.bottoms[index] is not None]
    for index in known:
        context.axis(0, f"bottom[{index}]", bottom=index)
    if len(known) == 2 and differ(context.bottom(first)[0], context.bottom(second)[0]):
        raise mismatch(context, first, second, "equal sizes on axis 0", fix_for_axis(0), 0)


def ranked_bottoms(context: ShapeContext) -> list[int]:
    """The indices of the bottoms whose number of axes is known."""
    return [index for index, shape in enumerate(context.bottoms) if shape is not None]
