"""What every format says of a comparison."""

import math
from collections.abc import Iterator, Sequence

from caffe_conformance.compare.difference import BlobDifference, Errors
from caffe_conformance.compare.exercise import Unexercised, Weakness
from caffe_conformance.compare.ports.port import failure_text
from caffe_conformance.compare.render.causes import cause_text
from caffe_conformance.compare.result import Comparison
from caffe_conformance.compare.settings import effective_parameters
from caffe_conformance.compare.verdicts import Row, Verdict, first_origin
from caffe_conformance.inference.engine.inputs import is_source
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.findings.finding import Family
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import counted, listed, shape_text

_MOST_NAMES = 8
_MOST_SOURCES = 3
_WEAKNESSES = {
    Weakness.NO_DETECTION: "holds no detection",
    Weakness.FEW_REGIONS: "holds too few regions to show their ranking and suppression",
    Weakness.UNDECIDED_LIMITS: "would be the same with a slightly different {limits}",
    Weakness.EMPTY: "is empty",
    Weakness.NOT_FINITE: "is mostly NaN or infinite",
    Weakness.ZEROS: "is all zeros",
    Weakness.CONSTANT: "is constant",
    Weakness.SATURATED: "is saturated",
    Weakness.LOST_IN_ROUNDING: "is lost in rounding error",
}
_FAULTS = {
    Verdict.WRONG_VALUES: "wrong values",
    Verdict.WRONG_SHAPE: "the wrong shape",
    Verdict.DRIFT: "errors that have grown past the tolerance",
}


def layer_of(comparison: Comparison, row: Row) -> NetLayer:
    return comparison.model.net.layers[row.write.layer]


def blob_of(comparison: Comparison, row: Row) -> str:
    return layer_of(comparison, row).tops[row.write.top]


def setting(comparison: Comparison) -> str:
    model, criteria = comparison.model, comparison.criteria
    parts = [f"{model.net.options.dialect.name} against {comparison.port}"]
    if model.seeded:
        parts.append(f"{' and '.join(model.seeded)} from seed {model.seed}")
    if criteria.is_reduced:
        parts.append(f"judged as {criteria.precision}")
    return ", ".join([*parts, f"rtol {criteria.relative:g}, atol {criteria.absolute:g}"])


def tried(comparison: Comparison) -> str:
    """The inputs, in words."""
    model = comparison.model
    return listed(comparison.tried) + f", from seed {model.seed}" * ("inputs" in model.seeded)


def verdict_word(comparison: Comparison) -> str:
    return "agrees" if comparison.ok else "in part" if comparison.agrees_where_tried else "FAILS"


def conclusion(comparison: Comparison) -> str:
    if comparison.failure and not comparison.compared:
        return f"Nothing was compared: {failure_text(comparison.port, comparison.failure)}"
    if not comparison.compared:
        return (
            "Nothing was compared: none of the port's blobs has the name of a blob that the net "
            f"computes. Pair them with {option('--map', {'BLOB': 'PORT_NAME'})}."
        )
    compared = counted(len(comparison.compared), "blob")
    if comparison.ok:
        return f"The port agrees with Caffe on the {compared} compared. {_scope(comparison)}"
    if (origin := first_origin(comparison.rows)) is None:
        reasons = " ".join(_reasons(comparison))
        return f"No verdict. {reasons} Nothing differs in the {compared} compared."
    if comparison.may_be_clipped:
        return (
            f"No verdict. The port first differs at {layer_of(comparison, origin).label}, but "
            "seeded inputs can leave the ranges that an int8 port was calibrated for. Compare on "
            f"a real sample, such as a photo given with {option('--input')}."
        )
    verdicts = [row.verdict for row in comparison.compared]
    wrong, inherited = sum(v.is_origin for v in verdicts), verdicts.count(Verdict.INHERITED)
    return (
        f"The port first diverges at {layer_of(comparison, origin).label}. Of {compared} compared: "
        f"{wrong:,} wrong, {inherited:,} inherited, {len(verdicts) - wrong - inherited:,} equal."
    )


def _scope(comparison: Comparison) -> str:
    noun = "output" if len(comparison.outputs) == 1 else "outputs"
    scope = f"That includes the {noun} {names(comparison.outputs)}."
    if comparison.criteria.is_reduced:
        scope += f" A fault as small as {comparison.criteria.precision}'s errors would not show."
    return scope


def _reasons(comparison: Comparison) -> Iterator[str]:
    """Why agreement is not enough for a verdict."""
    missing_outputs, unpaired = comparison.missing_outputs, comparison.unpaired_outputs
    if comparison.failure:
        yield f"On later inputs, {failure_text(comparison.port, comparison.failure)}."
    if comparison.blocked_by:
        yield f"Only part of the net can be computed: {comparison.blocked_by[0]}."
        return
    if missing_outputs:
        yield f"The port has no output for {names(missing_outputs)}."
    if unpaired:
        yield f"The net has no counterpart for the port's output {names(unpaired)}."
    if unpaired and not set(comparison.outputs) <= set(comparison.model.net.outputs):
        yield "If the port has a Softmax in place of the net's loss, compare with the deploy net."
    if missing_outputs and (others := unpaired or comparison.unmatched):
        pair = option("--map", {missing_outputs[0]: others[0]})
        yield f"If only the name differs, say so, as in `{pair}`."
    if missing_outputs:
        yield f"If only part of the net was ported, name its last blobs with {option('--outputs')}."
    for output, reason in list(comparison.unexercised.items())[:1]:
        yield f"The inputs do not exercise `{output}`: in Caffe, {weakness_text(reason)}."
        if reason.weakness is Weakness.LOST_IN_ROUNDING:
            yield f"Compare accuracy on real data with `{option('--against', command='test')}`."
        elif reason.weakness is Weakness.UNDECIDED_LIMITS:
            yield (
                "The port's detection stage could not be tried alone. That takes a backend, or an "
                f"ONNX model that shows {names(reason.reads)} (see {option('--map')}). "
                "To judge the port up to that stage, give "
                f"{option('--outputs', list(reason.reads))}."
            )
        else:
            yield f"Compare on a real sample, such as a photo given with {option('--input')}."


def weakness_text(reason: Unexercised) -> str:
    limits = " or ".join(f"`{limit}`" for limit in reason.limits)
    return f"`{reason.blob}` {_WEAKNESSES[reason.weakness].format(limits=limits)}"


def headline(comparison: Comparison, row: Row) -> str:
    layer = layer_of(comparison, row)
    return f"{layer.label} ({layer.type}) has {_FAULTS[row.verdict]}"


def details(comparison: Comparison, row: Row) -> Iterator[tuple[str, str]]:
    """Labelled facts about a layer at which an error begins."""
    layer, check = layer_of(comparison, row), comparison.model.check
    if settings := effective_parameters(layer):
        yield "parameters", settings
    if row.difference:
        yield "found", evidence(row.difference, is_reduced=comparison.criteria.is_reduced)
    if why := cause(comparison, row):
        yield "cause", why
    suspects = [comparison.model.net.layers[index] for index in row.suspects]
    if suspects and not why:
        unseen = names([suspect.name for suspect in suspects])
        yield (
            "note",
            f"the port does not expose the output of {unseen}, so the error may start there",
        )
    if comparison.guessed.get(blob_of(comparison, row)) in _net_blobs(comparison):
        part = option("--outputs", [comparison.guessed[blob_of(comparison, row)]])
        yield "help", f"if the port is meant to stop early, give {part}"
    involved = {each.name for each in (layer, *suspects)}
    for finding in check.findings:
        if (
            finding.layer in involved
            and finding.code.family is Family.HAZARD
            and len(involved) <= _MOST_NAMES
        ):
            yield "hazard", f"{finding.message}; {finding.help}"
    running = {each.source for each in check.net.layers}
    touched = {*layer.message.bottom, *layer.message.top}
    for source in check.source.layers:
        if source not in running and source.message.bottom and touched & {*source.message.top}:
            phase = check.net.options.phase
            yield "hazard", f"Caffe leaves `{source.message.name}` out in {phase}; does the port?"


def cause(comparison: Comparison, row: Row) -> str | None:
    if row.verdict is Verdict.DRIFT:
        return "the layer is right for the port's own bottoms, and magnifies their small errors"
    if comparison.cause and row is first_origin(comparison.rows):
        return cause_text(comparison.cause)
    if is_source(layer_of(comparison, row)):
        return "the port was given another input: compare the preprocessing"
    return None


def _net_blobs(comparison: Comparison) -> set[str]:
    return {blob_of(comparison, row) for row in comparison.rows}


def evidence(difference: BlobDifference, *, is_reduced: bool = False) -> str:
    if not difference.same_shape:
        actual, expected = map(shape_text, (difference.actual_shape, difference.expected_shape))
        shapes = f"{actual} where Caffe has {expected}"
        if difference.matches_channels_last:
            return f"{shapes}: the same values with channels last (see {option('--channels-last')})"
        if not difference.values_match:
            return shapes
        bare = [
            [s for s in shape if s != 1]
            for shape in (difference.actual_shape, difference.expected_shape)
        ]
        see = f" (see {option('--squeeze')})" if bare[0] == bare[1] else ""
        return f"{shapes}; the values agree{see}"
    errors = difference.errors
    assert errors is not None  # equal shapes have equal counts
    if errors.summary:
        return errors.summary
    if is_reduced:
        return f"a relative RMS error of {errors.rms:.2g}, which this precision does not explain"
    place = f" at {list(errors.worst_index)}" if errors.worst_index else ""
    return (
        f"{errors.mismatches:,} of {counted(errors.count, 'value')} off; "
        f"the worst{place} is {errors.worst_actual:.6g} where Caffe has {errors.worst_expected:.6g}"
    )


def missing(comparison: Comparison) -> list[str]:
    """The computed blobs of which no value was compared."""
    seen = {blob_of(comparison, row) for row in comparison.compared}
    unseen = (blob_of(comparison, r) for r in comparison.rows if r.verdict is Verdict.NOT_COMPARED)
    return [name for name in dict.fromkeys(unseen) if name not in seen]


def notes(comparison: Comparison) -> Iterator[tuple[str, str]]:
    """Labelled sentences on what was and was not compared."""
    if comparison.tried:
        last = f" The table shows {comparison.tried[-1]}." * (comparison.ok is False)
        yield "inputs", f"Tried on {tried(comparison)}." + last * (len(comparison.tried) > 1)
    for blob, port_name in comparison.guessed.items():
        yield "paired", f"The port's `{port_name}` was taken to be the output `{blob}`."
    for row in comparison.compared:
        if row.difference and row.difference.errors and not row.verdict.differs:
            yield from _output_notes(comparison, row, row.difference.errors)
    if comparison.criteria.is_reduced:
        yield from _error_sources(comparison)
    elif rounded := [row for row in comparison.rows if row.verdict is Verdict.ROUNDING]:
        blobs = names([blob_of(comparison, row) for row in rounded])
        yield "rounding", f"Rounding explains the values that are past the tolerance in {blobs}."
    gaps = {
        "the port does not show them": missing(comparison),
        "the net has no such blob": comparison.unmatched,
        "they hold other values than the blobs whose names they share": comparison.disproved,
    }
    for reason, blob_names in gaps.items():
        if blob_names:
            yield "not compared", f"Not compared, as {reason}: {names(blob_names)}."


def _output_notes(comparison: Comparison, row: Row, errors: Errors) -> Iterator[tuple[str, str]]:
    blob = blob_of(comparison, row)
    last = max(each.write for each in comparison.compared if blob_of(comparison, each) == blob)
    if errors.summary:
        yield "detections", f"In `{blob}`, {errors.summary}."
    elif comparison.criteria.is_reduced and blob in comparison.outputs and row.write == last:
        measures = [f"a relative RMS error of {errors.rms:.2g}"]
        if errors.cosine is not None:
            measures.append(f"a cosine similarity of {errors.cosine:.6f}")
        if errors.top1_agreement is not None:
            share = math.floor(100 * errors.top1_agreement)
            measures.append(f"Caffe's top class in {share}% of its rows")
        yield "output", f"The output `{blob}` has {listed(measures)}."


def _error_sources(comparison: Comparison) -> Iterator[tuple[str, str]]:
    sizes = [
        (row.own_error, layer_of(comparison, row).label) for row in comparison.rows if row.own_error
    ]
    if largest := sorted(sizes, reverse=True)[:_MOST_SOURCES]:
        places = listed([f"{label} ({error:.2g})" for error, label in largest])
        yield (
            "error",
            f"The most relative RMS error enters at {places}.",
        )


def names(items: Sequence[str]) -> str:
    shown = ", ".join(f"`{item}`" for item in items[:_MOST_NAMES])
    return shown + (f" and {len(items) - _MOST_NAMES:,} more" if items[_MOST_NAMES:] else "")
