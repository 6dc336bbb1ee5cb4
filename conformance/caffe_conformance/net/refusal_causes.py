"""From the refusals met at set-up to findings that name their cause."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from caffe_conformance.net.layers.shape_rule import Refusal, leaf
from caffe_conformance.net.model import NetLayer
from caffe_conformance.net.size_history import (
    Origin,
    SizeChange,
    agreeing_input_sizes,
    origins_of,
    tell_history,
    tell_parting,
    window_of,
)
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import shape_text

_ABOUT_RANK = (codes.AXIS_OUT_OF_RANGE, codes.WRONG_RANK)
_ABOUT_SHAPE = (*_ABOUT_RANK, codes.EMPTY_BLOB, codes.SHAPE_MISMATCH, codes.LABEL_COUNT)


def diagnose(
    layers: Sequence[NetLayer], refusals: Sequence[tuple[int, Refusal]]
) -> Iterator[Finding]:
    origins = origins_of(layers) if refusals else {}
    # An empty or shapeless blob fails in every branch that reads it, and is reported once.
    blamed: set[NetLayer] = set()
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
    layer: NetLayer, refusal: Refusal, bottoms: Sequence[Origin | None]
) -> tuple[NetLayer | None, Finding]:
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
        lost_padding = _output_padding_fix(layer, [at for at, _ in refusal.trace], changes)
        fix = lost_padding + _other_input_size(*changes) + fix
    elif changes and changes[0].before:
        says += _clause(changes[0].axis, tell_history(changes[0]))
    elif refusal.code in _ABOUT_RANK and len(bottoms) == 1 and bottoms[0]:
        maker = bottoms[0].ranked_by
        says += f"; its axes come from the {maker.type} layer {maker.label}" if maker.name else ""
        if maker.type == "Input" and len(bottoms[0].changes) == 3:
            fix = f"if {maker.label} is C, H, W, put a batch size in front; otherwise {fix}"
    elif refusal.code is codes.MISSING_SETTING and (block := _block_setting(layer, refusal.field)):
        fix += f": {layer.type} does not read the one in `{block}`"
    return None, replace(layer.finding(refusal.code, says, fix, refusal.field), offer=refusal.offer)


def _clause(axis: int, story: str) -> str:
    return f": on axis {axis}, {story}" if story else ""


def _other_input_size(first: SizeChange, second: SizeChange) -> str:
    """The start of a fix, if two branches would agree on an input of another size."""
    start, sizes = agreeing_input_sizes(first, second) or (first, [])
    if not sizes or start.size is None:
        return ""
    below = [size for size in sizes if size < start.size]
    nearest = " or ".join(map(str, below[-1:] + sizes[len(below) :][:1]))
    every_other = sizes[len(below) :][:3] == [start.size + step for step in (1, 3, 5)]
    kind = ("an odd", "an even")[start.size % 2] if every_other else "an"
    return f"use {kind} input size such as {nearest} in place of {start.size}, or "


def _block_setting(layer: NetLayer, field: str) -> str | None:
    """The block, meant for another type, in which the layer does set this field."""
    for block, settings in layer.message.ListFields():
        foreign = block.name.endswith("_param") and not field.startswith(block.name)
        if foreign and any(each.name == leaf(field) for each, _ in settings.ListFields()):
            return str(block.name)
    return None


def _shapeless_input(layer: NetLayer, source: NetLayer) -> Finding:
    says = f"cannot be set up, because the input {source.label} is declared without a shape"
    fix = f"add `input_param {{ shape {{ dim: ... }} }}` to {source.label}"
    span = source.source.span if source.source else None
    return replace(layer.finding(codes.INPUT_WITHOUT_SHAPE, says, fix), span=span)


def why_empty(layer: NetLayer, position: int, axis: int) -> tuple[str, str]:
    """The cause of an empty blob, and its fix."""
    window, top = window_of(layer), layer.top_shapes[position] or ()
    if not window or layer.known_kind.is_transposed or axis < len(top) - len(window.kernel):
        return f"{layer.label} gives axis {axis} a size of 0", f"correct {layer.label}"
    spatial = len(window.kernel)
    extent = shape_text([window.extent(each) for each in range(spatial)])
    inputs = shape_text((layer.bottom_shapes[0] or ())[-spatial:])
    cause = (
        f"the {extent} window of {layer.label} is larger than its {inputs} input, "
        f"and leaves a {shape_text(top[-spatial:])} map"
    )
    other = "use `global_pooling: true`" if layer.type == "Pooling" else "add `pad`"
    return cause, f"enlarge the net's input, or {other} in {layer.label}"


def _output_padding_fix(
    layer: NetLayer, bottoms: Sequence[int], changes: Sequence[SizeChange]
) -> str:
    """The start of a fix, if `output_padding` would make two of the layer's bottoms agree.

    The missing rows are among those that `pad` trims from the end. Without `pad` they are kept,
    and a Crop removes the rest.
    """
    (_, short), (other, long) = sorted(
        zip(bottoms, changes, strict=True), key=lambda pair: pair[1].size or 0
    )
    window = window_of(short.layer) if short.layer.type == "Deconvolution" else None
    if window is None or not (short.size and long.size):
        return ""
    first_spatial = len(short.layer.top_shapes[short.top] or ()) - len(window.kernel)
    axis, missing = short.axis - first_spatial, long.size - short.size
    if axis < 0 or missing > window.pad[axis] or missing >= window.stride[axis]:
        return ""
    pads = window.pad[:1] if len(set(window.pad)) == 1 else window.pad
    offsets = " ".join(f"offset: {pad}" for pad in pads)
    return (
        f"Caffe has no `output_padding`; if {short.layer.label} had one in PyTorch, keep its "
        f"weights and values with `pad: 0` and, straight after it, a Crop to the size of "
        f"`{layer.message.bottom[other]}` with `crop_param {{ axis: {first_spatial} {offsets} }}`; "
        "otherwise "
    )
