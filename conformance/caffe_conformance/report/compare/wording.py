"""What every format says of a comparison."""

import shlex
from collections.abc import Iterator, Sequence

from google.protobuf import text_format

from caffe_conformance.compare.comparison import Comparison
from caffe_conformance.compare.difference import Difference
from caffe_conformance.compare.verdicts import Row, Verdict, first_origin
from caffe_conformance.harness.reply import ReplyStatus
from caffe_conformance.layers.sizes import count, show
from caffe_conformance.net.model import Layer
from caffe_conformance.support.text import counted

_MOST_NAMES = 8
_FAILURES = {
    ReplyStatus.REJECTED: "rejected this net, which Caffe runs",
    ReplyStatus.UNSUPPORTED: "cannot run this net",
    ReplyStatus.ERROR: "failed",
    ReplyStatus.CRASH: "crashed",
    ReplyStatus.TIMEOUT: "ran out of time",
}
_FAULTS = {
    Verdict.WRONG_VALUES: "wrong values",
    Verdict.WRONG_SHAPE: "the wrong shape",
    Verdict.DRIFT: "errors that have grown past the tolerance",
}


def layer_of(comparison: Comparison, row: Row) -> Layer:
    return comparison.model.net.layers[row.write.layer]


def blob_of(comparison: Comparison, row: Row) -> str:
    return layer_of(comparison, row).tops[row.write.top]


def parameters(layer: Layer) -> str:
    """The layer's settings on one line, without the fillers, which no forward pass reads."""
    blocks = []
    for field, block in layer.message.ListFields():
        if field.name.endswith("_param"):
            settings = type(block)()
            settings.CopyFrom(block)
            for inner, _ in block.ListFields():
                if inner.name.endswith("filler"):
                    settings.ClearField(inner.name)
            words = text_format.MessageToString(settings, as_one_line=True)
            blocks.append(f"{field.name} {{ {words} }}")
    return " ".join(blocks)


def setting(comparison: Comparison) -> str:
    model, criteria = comparison.model, comparison.criteria
    parts = [f"{model.net.options.dialect.name} against {comparison.port}"]
    if model.seeded:
        parts.append(f"{' and '.join(model.seeded)} from seed {model.seed}")
    return ", ".join([*parts, f"rtol {criteria.relative:g}, atol {criteria.absolute:g}"])


def conclusion(comparison: Comparison) -> str:
    if failure := comparison.failure:
        what = f"{comparison.port} {_FAILURES[failure.status]}"
        return f"Nothing was compared: {what}: {failure.message}"
    if not comparison.compared:
        return (
            "Nothing was compared: none of the port's blobs has the name of one that the net "
            "computes. Pair them with --map BLOB=PORT_NAME."
        )
    compared = counted(len(comparison.compared), "blob")
    if (origin := first_origin(comparison.rows)) is None:
        agrees = f"The port agrees with Caffe on the {compared} compared.{_gap(comparison)}"
        return f"No verdict. {agrees}" if comparison.owed else agrees
    verdicts = [row.verdict for row in comparison.rows]
    origins, heirs = sum(v.is_origin for v in verdicts), verdicts.count(Verdict.INHERITED)
    return (
        f"The port first diverges at {layer_of(comparison, origin).label}. Of {compared} compared: "
        f"{origins:,} wrong, {heirs:,} inherited, {verdicts.count(Verdict.EQUAL):,} equal."
    )


def _gap(comparison: Comparison) -> str:
    net = comparison.model.net
    outputs = comparison.owed or [name for name in missing(comparison) if name in net.outputs]
    if not outputs:
        return ""
    gap = f" The port gave no {names(outputs)}, which the net outputs."
    if not comparison.unmatched:
        return gap
    pair = shlex.quote(f"{outputs[0]}={comparison.unmatched[0]}")
    return f"{gap} If it has another name there, say so, as in `--map {pair}`."


def headline(comparison: Comparison, row: Row) -> str:
    layer = layer_of(comparison, row)
    return f"{layer.label} ({layer.type}) has {_FAULTS[row.verdict]}"


def details(comparison: Comparison, row: Row) -> Iterator[tuple[str, str]]:
    """Labelled facts about a layer at which an error begins."""
    layer, check = layer_of(comparison, row), comparison.model.check
    if settings := parameters(layer):
        yield "parameters", settings
    if row.difference:
        yield "found", evidence(row.difference)
    if row.verdict is Verdict.DRIFT:
        yield "cause", "it is right for the port's own bottoms, and magnifies their small errors"
    elif not layer.bottoms:
        yield "cause", "the port was given another input: compare the preprocessing"
    suspects = [comparison.model.net.layers[index] for index in row.suspects]
    if suspects:
        unseen = names([suspect.name for suspect in suspects])
        yield "or before", f"the port does not show what {unseen} made, so the fault may lie there"
    involved = {each.name for each in (layer, *suspects)}
    for finding in check.findings:
        if (
            finding.layer in involved
            and finding.code.id.startswith("H")
            and len(involved) <= _MOST_NAMES
        ):
            yield "hazard", f"{finding.message}; {finding.help}"
    running = {each.source for each in check.net.layers}
    touched = {*layer.message.bottom, *layer.message.top}
    for source in check.source.layers:
        if source not in running and source.message.bottom and touched & {*source.message.top}:
            phase = check.net.options.phase
            yield "hazard", f"Caffe leaves `{source.message.name}` out in {phase}; does the port?"


def evidence(difference: Difference) -> str:
    if not difference.same_shape:
        shapes = (
            f"{show(difference.actual_shape)} where Caffe has {show(difference.expected_shape)}"
        )
        if difference.matches_channels_last:
            return f"{shapes}: the same values with channels last (see --channels-last)"
        if not difference.values_match:
            return shapes
        bare = [
            [s for s in shape if s != 1]
            for shape in (difference.actual_shape, difference.expected_shape)
        ]
        return f"{shapes}; the values agree" + (" (see --squeeze)" if bare[0] == bare[1] else "")
    errors = difference.errors
    assert errors is not None  # equal shapes have equal counts
    place = f" at {list(errors.worst_index)}" if errors.worst_index else ""
    return (
        f"{errors.mismatches:,} of {counted(count(difference.expected_shape) or 0, 'value')} off; "
        f"the worst{place} is {errors.worst_actual:.6g} where Caffe has {errors.worst_expected:.6g}"
    )


def missing(comparison: Comparison) -> list[str]:
    """The computed blobs of which no value was compared."""
    seen = {blob_of(comparison, row) for row in comparison.compared}
    unseen = (blob_of(comparison, r) for r in comparison.rows if r.verdict is Verdict.NOT_COMPARED)
    return [name for name in dict.fromkeys(unseen) if name not in seen]


def gaps(comparison: Comparison) -> Iterator[str]:
    if absent := missing(comparison):
        yield f"Not compared, as the port does not show them: {names(absent)}."
    if comparison.unmatched:
        yield f"Not compared, as the net has no such blob: {names(comparison.unmatched)}."


def names(items: Sequence[str]) -> str:
    listed = ", ".join(f"`{item}`" for item in items[:_MOST_NAMES])
    return listed + (f" and {len(items) - _MOST_NAMES:,} more" if items[_MOST_NAMES:] else "")
