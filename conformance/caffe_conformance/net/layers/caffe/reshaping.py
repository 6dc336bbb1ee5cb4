"""Flatten and Reshape."""

from caffe_conformance.net.layers.caffe.sources import declared_shape
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.net.layers.shape_rule import Refusal, ShapeContext, Shapes, bad_setting
from caffe_conformance.net.layers.sizes import Dim, Dims, count, differ, product
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.text import shape_text

_DIM = "reshape_param.shape.dim"


def flatten(context: ShapeContext) -> Shapes:
    settings = context.message.flatten_param
    context.not_in_place()
    if context.bottoms[0] is None and (settings.axis, settings.end_axis) == (1, -1):
        return Shapes(((None, None),))
    first = context.axis(settings.axis, "flatten_param.axis")
    end = context.axis(settings.end_axis, "flatten_param.end_axis") + 1
    if end < first:
        raise bad_setting("flatten_param.end_axis", settings.end_axis, f"axis {first} or later")
    bottom = context.bottom()
    return Shapes(((*bottom[:first], product(bottom[first:end]), *bottom[end:]),))


def reshape(context: ShapeContext) -> Shapes:
    settings = context.message.reshape_param
    context.not_in_place()
    target = list(declared_shape(settings.shape))
    _check_target(target)
    if settings.num_axes < -1:
        raise bad_setting("reshape_param.num_axes", settings.num_axes, "0 or more, or -1 for all")
    if context.bottoms[0] is None and (settings.axis, settings.num_axes) == (0, -1):
        return Shapes((tuple(size if size > 0 else None for size in target),))
    bottom = context.bottom()
    first, end = _replaced_axes(context)
    context.needs_elements(count(bottom))
    for index, size in enumerate(target):
        if size == 0 and first + index >= len(bottom):
            raise Refusal(
                codes.AXIS_OUT_OF_RANGE,
                f"has `dim: 0` to copy axis {first + index}, which {context.describe()} lacks",
                "give that size as a number",
                f"{_DIM}[{index}]",
            )
    sizes = [size or bottom[first + index] for index, size in enumerate(target)]
    top = (*bottom[:first], *sizes, *bottom[end:])
    if -1 in target:
        # Axes that are carried over cancel out, so their sizes need not be known.
        copied = {first + index for index, size in enumerate(target) if size == 0}
        spent = [bottom[axis] for axis in range(first, end) if axis not in copied]
        fixed = [size for size in target if size > 0] + [bottom[a] for a in copied if a >= end]
        rest = _inferred(context, top, product(spent), product(fixed))
        return Shapes((tuple(rest if size == -1 else size for size in top),))
    if differ(count(top), count(bottom)):
        raise Refusal(
            codes.RESHAPE_COUNT,
            f"cannot turn the {count(bottom):,} values of {context.describe()} "
            f"into {shape_text(top)}, which holds {count(top):,}",
            "correct the target shape; `dim: 0` copies a size and `dim: -1` takes what is left",
            "reshape_param.shape",
        )
    return Shapes((top,))


def _check_target(target: list[int]) -> None:
    for index, size in enumerate(target):
        if size < -1:
            raise bad_setting(f"{_DIM}[{index}]", size, "a size, 0 to copy or -1 to infer")
    if target.count(-1) > 1:
        raise Refusal(
            codes.BAD_SETTING,
            "has `dim: -1` more than once, and only one size can be inferred",
            "give the others as numbers, or as 0 to copy them from the bottom",
            f"{_DIM}[{target.index(-1, target.index(-1) + 1)}]",
        )


def _replaced_axes(context: ShapeContext) -> tuple[int, int]:
    settings, rank = context.message.reshape_param, len(context.bottom())
    first = settings.axis if settings.axis >= 0 else rank + settings.axis + 1
    if not 0 <= first <= rank:
        allowed = f"from {-rank - 1} to {rank} for {context.describe()}"
        raise bad_setting("reshape_param.axis", settings.axis, allowed)
    end = rank if settings.num_axes == -1 else first + settings.num_axes
    if end > rank:
        allowed = f"at most {rank - first} from axis {first} of {context.describe()}"
        raise bad_setting("reshape_param.num_axes", settings.num_axes, allowed)
    return first, end


def _inferred(context: ShapeContext, top: Dims, spent: Dim, fixed: Dim) -> Dim:
    if spent is None or fixed is None:
        return None
    if spent % fixed:
        elements = count(context.bottom())
        values = "values" if elements is None else f"{elements:,} values"
        raise Refusal(
            codes.RESHAPE_COUNT,
            f"cannot divide the {values} of {context.describe()} by its fixed dimensions "
            f"({shape_text([size for size in top if size != -1])}), so `dim: -1` has no solution",
            "correct the target shape, or the channel count of the layer before",
            "reshape_param.shape",
        )
    return spent // fixed


TYPES = (
    LayerType("Flatten", flatten, ("flatten_param",), shares_memory=True, copies_values=True),
    LayerType("Reshape", reshape, ("reshape_param",), shares_memory=True, copies_values=True),
)
