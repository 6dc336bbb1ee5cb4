"""From the refusals met at set-up to findings that name their cause."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from caffe_conformance.net.codes import shapes as codes
from caffe_conformance.net.findings import Finding
from caffe_conformance.net.model import Layer
from caffe_conformance.net.origins import (
    Change,
    Origin,
    origins_of,
    parted_changes,
    rounding,
    tell_history,
    tell_parting,
    window_of,
)
from caffe_conformance.net.shapes.rule import Refusal
from caffe_conformance.net.shapes.sizes import show

_ABOUT_RANK = (codes.AXIS_OUT_OF_RANGE, codes.WRONG_RANK)
_ABOUT_SHAPE = (*_ABOUT_RANK, codes.EMPTY_BLOB, codes.SHAPE_MISMATCH, codes.LABEL_COUNT)


def diagnose(layers: Sequence[Layer], refusals: Sequence[tuple[int, Refusal]]) -> Iterator[Finding]:
    origins = origins_of(layers) if refusals else {}
    # An empty or shapeless blob fails in every branch that reads it, and is reported once.
    blamed: set[Layer] = set()
    for index, refusal in refusals:
        layer = layers[index]
        bottoms = [origins.get(feed) if feed else None for feed in layer.feeds]
        culprit, finding = _blame(layer, refusal, bottoms)
        if culprit in blamed:
            continue
        if culprit:
            blamed.add(culprit)
        if finding.span is None and layer.feeds and (feed := layer.feeds[0]):
            # An inserted Split has no text of its own, so point at the top that it splits.
            producer = layers[feed[0]].source
            finding = replace(
                finding, span=producer.span_of(f"top[{feed[1]}]") if producer else None
            )
        yield finding


def _blame(
    layer: Layer, refusal: Refusal, bottoms: Sequence[Origin | None]
) -> tuple[Layer | None, Finding]:
    """The finding, and the earlier layer at fault if it is one that may fail many readers."""
    if refusal.code in _ABOUT_SHAPE:
        for origin in filter(None, bottoms):
            maker = origin.ranked_by
            if maker.type == "Input" and not (maker.message.input_param.shape or origin.changes):
                return maker, _shapeless_input(layer, maker)
    says, fix = refusal.says, refusal.fix
    empty = None if refusal.empty is None else bottoms[refusal.empty]
    if empty and (emptied := empty.emptied_by):
        cause, fix = why_empty(emptied.layer, emptied.top, emptied.axis)
        return emptied.layer, layer.finding(refusal.code, f"{says}: {cause}", fix, refusal.field)
    changes = [traced.changes[axis] for at, axis in refusal.trace if (traced := bottoms[at])]
    if len(changes) == 2:
        says += _clause(changes[0].axis, tell_parting(*changes))
        left, right = parted_changes(*changes)
        if any(map(rounding, left + right)):
            fix = (
                f"use an input size that the strides divide evenly{_parity(left + right)}, or {fix}"
            )
    elif changes and changes[0].before:
        says += _clause(changes[0].axis, tell_history(changes[0]))
    elif refusal.code in _ABOUT_RANK and len(bottoms) == 1 and bottoms[0]:
        maker = bottoms[0].ranked_by
        says += f"; its axes come from the {maker.type} layer {maker.label}" if maker.name else ""
    return None, layer.finding(refusal.code, says, fix, refusal.field)


def _clause(axis: int, story: str) -> str:
    return f": on axis {axis}, {story}" if story else ""


def _parity(changes: Sequence[Change]) -> str:
    """` (an odd one)`, if the rounding happens straight on an even input at stride 2."""
    for change in filter(rounding, changes):
        window, start = window_of(change.layer), change.before
        if not (window and start and start.size) or start.before or set(window.stride) != {2}:
            return ""
        return " (an even one)" if start.size % 2 else " (an odd one)"
    return ""


def _shapeless_input(layer: Layer, source: Layer) -> Finding:
    says = f"cannot be set up, because the input {source.label} is declared without a shape"
    fix = f"add `input_param {{ shape {{ dim: ... }} }}` to {source.label}"
    span = source.source.span if source.source else None
    return replace(layer.finding(codes.INPUT_WITHOUT_SHAPE, says, fix), span=span)


def why_empty(layer: Layer, position: int, axis: int) -> tuple[str, str]:
    """The cause of an empty blob, and its fix."""
    window, top = window_of(layer), layer.top_shapes[position] or ()
    if not window or layer.type == "Deconvolution" or axis < len(top) - len(window.kernel):
        return f"{layer.label} gives axis {axis} a size of 0", f"correct {layer.label}"
    spatial = len(window.kernel)
    extent = show([window.extent(each) for each in range(spatial)])
    inputs = show((layer.bottom_shapes[0] or ())[-spatial:])
    cause = (
        f"the {extent} window of {layer.label} is larger than its {inputs} input, "
        f"and leaves a {show(top[-spatial:])} map"
    )
    other = "use `global_pooling: true`" if layer.type == "Pooling" else "add `pad`"
    return cause, f"enlarge the net's input, or {other} in {layer.label}"
