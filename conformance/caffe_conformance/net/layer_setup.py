"""Setting up one layer: the checks that every type shares, around the type's own rule."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from caffe_conformance.net.layers.fillers import check_filler
from caffe_conformance.net.layers.layer_type import ANY, LayerType
from caffe_conformance.net.layers.limits import check_size, stored_shapes
from caffe_conformance.net.layers.shape_rule import (
    Param,
    RankUnknown,
    Refusal,
    ShapeContext,
    Shapes,
)
from caffe_conformance.net.layers.sizes import InferredShape, count
from caffe_conformance.net.layers.unknown_types import unknown_type, unknown_type_tops
from caffe_conformance.net.splits import WiredLayer
from caffe_conformance.net.unparsed_fields import shape_affecting_fields, without_uncertain_sizes
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.findings.codes import wiring
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import counted, shape_text

_ABOUT_SETTINGS = (
    codes.MISSING_SETTING,
    codes.CONFLICTING_SETTINGS,
    codes.BAD_SETTING,
    codes.LEARNABLE_STATISTICS,
    wiring.IN_PLACE_REFUSED,
)


@dataclass(frozen=True, slots=True)
class LayerSetup:
    tops: tuple[InferredShape, ...]  # with those that Caffe adds to a loss layer
    params: tuple[InferredShape, ...] | None
    loss_weights: tuple[float, ...]
    refusals: tuple[Refusal, ...]


def set_up(
    wired: WiredLayer,
    bottoms: tuple[InferredShape, ...],
    options: NetOptions,
    kind: LayerType | None,
) -> LayerSetup:
    """Everything that can be told of one layer, going on past each refusal where that is sound."""
    message = wired.message
    unparsed = wired.source.unparsed_fields if wired.source else ()
    in_place = bool(wired.tops) and wired.tops[:1] == wired.bottoms[:1]
    top_count = len(wired.tops) or int(kind is not None and kind.is_loss)
    context = ShapeContext(
        message, bottoms, top_count, options, in_place, loss_weights=wired.loss_weights
    )
    weights = wired.loss_weights or ((kind.default_loss_weight,) if kind and kind.is_loss else ())
    refusals = list(_creation_refusals(context, kind, unparsed))
    if kind is None:
        tops, params = unknown_type_tops(context), None
    elif skipped := shape_affecting_fields(unparsed):
        # The unparsed fields may be what the layer is missing, so its refusals are not reported.
        tops, params = without_uncertain_sizes(kind, skipped, *_shapes(context, kind, []))
    else:
        tops, params = _shapes(context, kind, refusals)
    if wired.source and (kind is None or not bottoms or kind.needs_user_code):
        tops = _overridden(wired.tops, tops, options)
    tops = tuple(
        shape if _attempt(refusals, check_size, context, shape, index) else None
        for index, shape in enumerate(tops)
    )
    if not refusals and not unparsed:
        refusals += _weight_refusals(tops, weights)
    if params is not None and len(message.param) > len(params):
        refusals.append(_too_many_params(context, len(params)))
    weights = (*weights, *[0.0] * top_count)[:top_count]
    return LayerSetup(tops, params, weights, tuple(refusals))


def _attempt(refusals: list[Refusal], check: Callable[..., None], *arguments: object) -> bool:
    try:
        check(*arguments)
    except Refusal as refusal:
        refusals.append(refusal)
        return False
    return True


def _creation_refusals(
    context: ShapeContext, kind: LayerType | None, unparsed: Sequence[str]
) -> Iterator[Refusal]:
    message = context.message
    if len(message.propagate_down) not in (0, len(context.bottoms)):
        yield Refusal(
            wiring.PROPAGATE_DOWN_COUNT,
            f"gives `propagate_down` {counted(len(message.propagate_down), 'time')} "
            f"for {counted(len(context.bottoms), 'bottom')}",
            "give it once for each bottom, or not at all",
            "propagate_down",
        )
    if kind is None:
        if message.type or not unparsed:
            yield unknown_type(message, context.options.dialect)
    elif kind.engine and (settings := getattr(message, kind.engine)).engine == settings.CUDNN:
        yield Refusal(
            codes.NEEDS_CUDNN,
            "sets `engine: CUDNN`, which only a GPU build with cuDNN accepts",
            "delete the setting: a build that has cuDNN uses it by default",
            f"{kind.engine}.engine",
        )


def _overridden(
    names: Sequence[str], tops: tuple[InferredShape, ...], options: NetOptions
) -> tuple[InferredShape, ...]:
    given = [options.input_shapes.get(name) for name in names] + [None] * (len(tops) - len(names))
    return tuple(top if new is None else tuple(new) for top, new in zip(tops, given, strict=True))


def _shapes(
    context: ShapeContext, kind: LayerType, refusals: list[Refusal]
) -> tuple[tuple[InferredShape, ...], tuple[InferredShape, ...] | None]:
    """The shapes of the tops and of the parameters."""
    fallback: InferredShape = () if kind.is_loss and context.top_count == 1 else None
    try:
        if context.message.blobs:
            context = replace(context, stored=stored_shapes(context.message))
        _check_counts(context, kind)
        shapes = kind.rule(context)
    except RankUnknown:
        pass
    except Refusal as refusal:
        refusals.append(refusal)
        if kind.keeps_shape and refusal.code in _ABOUT_SETTINGS:
            fallback = context.bottoms[0]
    else:
        if not kind.learns:
            return shapes.tops, context.stored
        if not _params_can_exist(context, shapes, refusals):
            return (None,) * context.top_count, None
        return shapes.tops, tuple(param.shape for param in shapes.params)
    return (fallback,) * context.top_count, None if kind.learns or context.message.blobs else ()


def _check_counts(context: ShapeContext, kind: LayerType) -> None:
    sides = (("bottom", len(context.bottoms), kind.bottoms), ("top", context.top_count, kind.tops))
    for side, given, (fewest, most) in sides:
        if fewest <= given <= most:
            continue
        if most == ANY:
            wanted = f"at least {fewest}"
        else:
            wanted = (
                f"{fewest} or {most}" if fewest < most else f"exactly {most}" if most else "none"
            )
        change = f"add a `{side}`" if given < fewest else f"remove a `{side}`"
        if kind.extension and side == "bottom":
            change = (
                "another fork may define this type with these bottoms: if the model comes from "
                f"one, define the layer with `{option('--layers', ['FILE.py'])}`; "
                f"otherwise {change}"
            )
        raise Refusal(
            wiring.BLOB_COUNT,
            f"has {counted(given, side)}, but this {context.message.type} takes {wanted}",
            (kind.bottoms_fix if side == "bottom" else kind.tops_fix) or change,
            f"{side}[{most}]" if given > most else side,
        )


def _params_can_exist(context: ShapeContext, shapes: Shapes, refusals: list[Refusal]) -> bool:
    """Check the parameters' sizes, and also their fillers, which leave the shapes unharmed."""
    if not all(_attempt(refusals, _check_param, context, param) for param in shapes.params):
        return False
    failed = set()
    for param in shapes.params:
        if param.filler and param.filler not in failed:
            filler = reduce(getattr, param.filler.split("."), context.message)
            dialect = context.options.dialect
            if not _attempt(refusals, check_filler, filler, param.filler, param.shape, dialect):
                failed.add(param.filler)
    return True


def _check_param(context: ShapeContext, param: Param) -> None:
    if param.filler and count(param.shape) == 0:
        empty = [index for index, shape in enumerate(context.bottoms) if count(shape) == 0]
        raise context.empty_bottom(empty[-1] if param.shape == context.bottoms[-1] else empty[0])
    check_size(context, param.shape, None)


def _weight_refusals(tops: Sequence[InferredShape], weights: Sequence[float]) -> Iterator[Refusal]:
    if weights and len(weights) != len(tops):
        yield Refusal(
            wiring.LOSS_WEIGHT_COUNT,
            f"has {counted(len(weights), 'loss weight')} for {counted(len(tops), 'top')}",
            "give one `loss_weight` for each top, with 0 for those that are not losses",
            "loss_weight",
        )
        return
    for shape, weight in zip(tops, weights, strict=False):
        if weight and count(shape) == 0:
            says = f"has a loss weight on an empty top ({shape_text(shape)})"
            yield Refusal(codes.EMPTY_BLOB, says, "make every size at least 1", "loss_weight")
            return


def _too_many_params(context: ShapeContext, blobs: int) -> Refusal:
    entries = counted(len(context.message.param), "`param` entry", "`param` entries")
    fix = (
        f"keep at most {blobs}"
        if blobs
        else f"delete `param`: {context.message.type} learns nothing"
    )
    if blobs == 1 and len(context.message.param) == 2:
        fix = "delete the second `param`, or set `bias_term: true` if the layer should have a bias"
    says = f"has {entries} for {counted(blobs, 'parameter blob')}"
    return Refusal(wiring.TOO_MANY_PARAMS, says, fix, f"param[{blobs}]")
