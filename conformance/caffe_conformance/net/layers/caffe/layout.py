"""Layers that move, repeat, select or reduce elements."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.agreement import (
    mismatch,
    ranked_bottoms,
    require_agreement,
    require_same_batch,
)
from caffe_conformance.net.layers.geometry import crop_offsets, slice_sizes
from caffe_conformance.net.layers.layer_type import ANY, NONE, SOME, BottomRole, InPlace, LayerType
from caffe_conformance.net.layers.shape_rule import (
    Refusal,
    ShapeContext,
    Shapes,
    bad_setting,
    conflict,
    positive,
    wrong_count,
)
from caffe_conformance.net.layers.sizes import (
    NEVER_SHAPED,
    Dim,
    count,
    exceeds,
    merged,
    product,
    replaced,
    total,
    wrapped,
)
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.text import counted


def no_tops(_: ShapeContext) -> Shapes:
    return Shapes(())


def split(context: ShapeContext) -> Shapes:
    context.not_in_place()
    if context.bottoms[0] is NEVER_SHAPED:
        raise context.empty_bottom(0)
    return Shapes(context.bottoms * context.top_count)


def _axis_or_legacy(context: ShapeContext, block: str, legacy: str, bottom: int = 0) -> int:
    settings = getattr(context.message, block)
    if settings.HasField(legacy) and settings.HasField("axis"):
        raise conflict(block, "axis", legacy)
    name = legacy if settings.HasField(legacy) else "axis"
    return context.axis(getattr(settings, name), f"{block}.{name}", bottom=bottom)


def concat(context: ShapeContext) -> Shapes:
    first, *others = ranked_bottoms(context) or [0]
    axis = _axis_or_legacy(context, "concat_param", "concat_dim", first)
    shape = context.bottom(first)
    kept = [each for each in range(len(shape)) if each != axis]
    for other in others:
        require_agreement(context, first, other, f"bottoms that differ only on axis {axis}", kept)
        shape = merged(shape, context.bottom(other))
    if len(context.bottoms) == 1:
        context.needs_elements(count(shape))
    length = total(None if bottom is None else bottom[axis] for bottom in context.bottoms)
    return Shapes((replaced(shape, axis, length),))


def slice_(context: ShapeContext) -> Shapes:
    settings, tops = context.message.slice_param, context.top_count
    points = list(settings.slice_point)
    if points and len(points) != tops - 1:
        says = f"has {counted(len(points), 'slice point')} for {counted(tops, 'top')}"
        fix = "give one `slice_point` fewer than there are tops: the ends are implied"
        raise Refusal(codes.BAD_SLICE, says, fix, "slice_param.slice_point")
    for index, (before, point) in enumerate(pairwise((0, *points))):
        if point <= before:
            says = f"has `slice_point: {point}`, which is not above {before}"
            fix = "give increasing positions on the axis, not the lengths of the pieces"
            raise Refusal(codes.BAD_SLICE, says, fix, f"slice_param.slice_point[{index}]")
    axis = _axis_or_legacy(context, "slice_param", "slice_dim")
    bottom = context.bottom()
    sizes = _slice_lengths(context, axis, bottom[axis])
    if tops == 1:
        context.needs_elements(count(bottom))
    elif count(bottom) != 0 and sizes[0] != bottom[axis]:
        context.not_in_place()
    return Shapes(tuple(replaced(bottom, axis, size) for size in sizes))


def _slice_lengths(context: ShapeContext, axis: int, length: Dim) -> tuple[Dim, ...]:
    settings, tops = context.message.slice_param, context.top_count
    points = settings.slice_point
    if length is None:
        return (*slice_sizes(settings, 0, tops)[:-1], None) if points else (None,) * tops
    place = f"axis {axis} of {context.describe()}"
    if points and (points[-1] > length or tops > length):
        raise Refusal(
            codes.BAD_SLICE,
            f"cuts at {points[-1]}, but {place} has length {length}",
            "lower the slice points, or check `axis`",
            f"slice_param.slice_point[{len(points) - 1}]",
            trace=((0, axis),),
        )
    if not points and length % tops:
        raise Refusal(
            codes.BAD_SLICE,
            f"cannot cut {place}, of length {length}, into {tops} equal parts",
            "give a `slice_point` between each pair of tops, or check `axis`",
            "slice_param.axis",
            trace=((0, axis),),
        )
    return slice_sizes(settings, length, tops)


def crop(context: ShapeContext) -> Shapes:
    settings, bottom = context.message.crop_param, context.bottom()
    first = context.axis(settings.axis, "crop_param.axis")
    if len(settings.offset) not in (0, 1, len(bottom) - first):
        allowed = f"once, or once for each of the {len(bottom) - first} axes from {first} on"
        raise wrong_count("crop_param.offset", len(settings.offset), allowed)
    model = context.bottoms[1]
    if model is None:
        model = (None,) * len(bottom)
    if len(model) < len(bottom):
        needs = "a second bottom with as many axes as the first"
        raise mismatch(context, 0, 1, needs, "take the sizes from another blob")
    offsets = crop_offsets(settings, len(bottom))
    for axis in range(first, len(bottom)):
        if exceeds(total((model[axis], offsets[axis])), bottom[axis]):
            too_small = exceeds(model[axis], bottom[axis])
            raise Refusal(
                codes.CROP_TOO_LARGE,
                f"cannot cut {model[axis]} from offset {offsets[axis]} on axis {axis} of "
                f"{context.describe()} to match {context.describe(1)}",
                "put the larger blob first: Crop never pads" if too_small else "lower `offset`",
                "bottom[1]" if too_small else "crop_param.offset",
                trace=((0, axis), (1, axis)),
            )
    return Shapes(((*bottom[:first], *model[first : len(bottom)]),))


def tile(context: ShapeContext) -> Shapes:
    tiles = context.message.tile_param.tiles
    if tiles >= 0:
        positive(context.message, "tile_param.tiles")
    axis, bottom = (
        context.axis(context.message.tile_param.axis, "tile_param.axis"),
        context.bottom(),
    )
    # Caffe takes a negative count as unsigned, and fails only on the size that comes of it.
    if tiles < 0 and bottom[axis]:
        raise bad_setting("tile_param.tiles", tiles, "at least 1")
    return Shapes((replaced(bottom, axis, wrapped(product((bottom[axis], tiles)))),))


def batch_reindex(context: ShapeContext) -> Shapes:
    (rows,) = context.with_rank(1, "the row indices", 1)
    return Shapes(((rows, *context.bottom()[1:]),))


def filter_(context: ShapeContext) -> Shapes:
    selector = len(context.bottoms) - 1
    for index in range(selector):
        require_same_batch(context, index, selector)
    if any(size not in (1, None) for size in (context.bottoms[selector] or ())[1:]):
        raise Refusal(
            codes.SHAPE_MISMATCH,
            f"needs one selector value for each sample, but reads {context.describe(selector)}",
            "put the selector last, with every axis after the first of size 1",
            f"bottom[{selector}]",
        )
    context.needs_elements(count(context.bottoms[selector]), selector)
    return Shapes(context.bottoms[:selector])


def reduction(context: ShapeContext) -> Shapes:
    settings = context.message.reduction_param
    if context.bottoms[0] is None and settings.axis == 0:
        return Shapes(((),))
    axis, bottom = context.axis(settings.axis, "reduction_param.axis"), context.bottom()
    if settings.operation in (settings.SUM, settings.MEAN) and not context.in_place:
        context.needs_elements(product(bottom[axis:]))
    return Shapes((bottom[:axis],))


def argmax(context: ShapeContext) -> Shapes:
    settings = context.message.argmax_param
    top_k = positive(context.message, "argmax_param.top_k")
    bottom = context.bottom()
    if settings.HasField("axis"):
        axis = context.axis(settings.axis, "argmax_param.axis")
        choices, top = bottom[axis], replaced(bottom, axis, top_k)
    else:
        choices = product(bottom[context.axis(0) + 1 :])
        top = (bottom[0], 1 + settings.out_max_val, top_k, *(1,) * (len(bottom) - 3))
    context.needs_elements(choices)
    if exceeds(top_k, choices):
        raise Refusal(
            codes.TOP_K_TOO_LARGE,
            f"has `top_k: {top_k}`, but {context.describe()} offers only {choices} to choose from",
            f"lower `top_k` to {choices} or less, or check `axis`",
            "argmax_param.top_k",
        )
    return Shapes((top,))


def _one_piece_is_shared(kind: LayerType, message: Message, _: Dialect) -> LayerType:
    return replace(kind, shares_memory=len(message.bottom) == len(message.top))


def _one_top_per_filtered(kind: LayerType, message: Message, _: Dialect) -> LayerType:
    return replace(kind, tops=(max(1, len(message.bottom) - 1),) * 2)


_copying = partial(LayerType, copies_values=True)
TYPES = (
    LayerType("ArgMax", argmax, ("argmax_param",), has_gradient=False, gives_positions=True),
    LayerType(
        "BatchReindex",
        batch_reindex,
        (),
        (2, 2),
        in_place=InPlace.UNDEFINED,
        bottom_roles=(BottomRole.VALUES, BottomRole.SAMPLE_INDICES),
    ),
    _copying(
        "Concat", concat, ("concat_param",), SOME, adjust=_one_piece_is_shared, keeps_positions=True
    ),
    LayerType("Crop", crop, ("crop_param",), (2, 2), in_place=InPlace.UNSAFE),
    LayerType(
        "Filter",
        filter_,
        (),
        (2, ANY),
        SOME,
        adjust=_one_top_per_filtered,
        size_depends_on_data=True,
        in_place=InPlace.UNDEFINED,
        bottom_roles=(BottomRole.VALUES, BottomRole.FLAGS),
        tops_fix="give one top for each bottom but the last, which selects",
        resized_axis=0,
    ),
    LayerType("Reduction", reduction, ("reduction_param",)),
    LayerType("Silence", no_tops, (), SOME, NONE, is_sink=True),
    _copying(
        "Slice",
        slice_,
        ("slice_param",),
        tops=SOME,
        adjust=_one_piece_is_shared,
        keeps_positions=True,
    ),
    _copying("Split", split, tops=SOME, shares_memory=True, keeps_positions=True),
    _copying("Tile", tile, ("tile_param",)),
)
