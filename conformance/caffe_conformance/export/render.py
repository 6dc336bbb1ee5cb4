"""What `export` prints: the model, and each check of it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.render import wording
from caffe_conformance.export.reduced.movement import Measurement
from caffe_conformance.export.result import Export
from caffe_conformance.export.verification import Verification
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import counted, listed, printable
from caffe_conformance.spec.warning_log import with_warnings

FORMATS = ("terminal", "json")
_FORMAT_NUMBER = 1


def render_export(export: Export, format_name: str) -> str:
    if format_name == "json":
        return json.dumps(with_warnings(export_document(export)), indent=2)
    return "\n".join(map(printable, _lines(export)))


def export_document(export: Export) -> dict[str, Any]:
    return {
        "format": _FORMAT_NUMBER,
        "ok": export.is_proven or (None if export.files else False),
        "files": list(map(str, export.files)),
        "opset": export.graph.opset,
        "precision": export.precision,
        "inputs": {name: list(shape) for name, shape in export.graph.inputs.items()},
        "outputs": {name: list(shape) for name, shape in export.graph.outputs.items()},
        "metadata": dict(export.metadata),
        "notes": list(export.notes),
        "checks": [
            {
                "runtime": each.runtime,
                "precision": each.comparison.criteria.precision,
                "input_shapes": {name: list(shape) for name, shape in each.input_shapes.items()},
                "inputs": wording.tried(each.comparison),
                "ok": each.comparison.ok,
                "conclusion": wording.conclusion(each.comparison),
            }
            for each in export.verifications
        ],
        "measurements": [
            {
                "runtime": each.runtime,
                "samples": each.samples,
                "outputs": {name: moved.figures for name, moved in each.outputs.items()},
            }
            for each in export.measurements
            if not each.failure
        ],
    }


def failure(export: Export) -> str:
    if refusal := next((each.failure for each in export.measurements), None):
        return f"nothing was written, since the int8 model could not be measured: {refusal}"
    last = export.verifications[-1]
    return (
        f"nothing was written, since the model failed its check on {last.runtime} with "
        f"{_shapes(last.input_shapes)}: {wording.conclusion(last.comparison)}"
    )


def unproven(export: Export) -> str:
    if export.unexercised:
        return f"The model is not proven. {wording.conclusion(export.unexercised[0].comparison)}"
    measured = next(each for each in export.measurements if each.doubts)
    return (
        f"The model is not proven. On {measured.runtime}, {listed(measured.doubts)}. Give more "
        f"{measured.noun}s that are typical, or use {option('--precision', 'float16')}."
    )


def _lines(export: Export) -> Iterator[str]:
    graph = export.graph
    yield from (f"input   {_shapes({name: shape})}" for name, shape in graph.inputs.items())
    yield from (f"output  {_shapes({name: shape})}" for name, shape in graph.outputs.items())
    yield from (f"note: {note}" for note in export.notes)
    yield ""
    dialect, is_reduced = export.metadata["caffe.dialect"], export.precision != Precision.FLOAT32
    for precision, checks in groupby(export.verifications, _precision_of):
        yield f"Checked against {dialect}{f', in {precision}' * is_reduced}:"
        yield from (f"  {_check(each)}" for each in checks)
    for each in export.measurements:
        yield from () if each.failure else _measured(each)
    if export.files:
        files = listed(list(map(str, export.files)))
        yield ""
        yield f"Wrote {files}: {counted(len(graph.nodes), 'operator')} of opset {graph.opset}."
        if not export.is_proven:
            yield unproven(export)
        if export.measurements:
            against = option("--against", export.files[0], command="test")
            yield f"An int8 file is measured, not proven. `{against}` gives its accuracy."


def _precision_of(verification: Verification) -> Precision | None:
    return verification.comparison.criteria.precision


def _measured(measurement: Measurement) -> Iterator[str]:
    count = counted(measurement.samples, measurement.noun)
    yield f"Measured in int8 on {measurement.runtime}, with {count} that did not calibrate it:"
    yield from (f"  `{name}` {moved}" for name, moved in measurement.outputs.items())


def _check(verification: Verification) -> str:
    comparison = verification.comparison
    inputs = f"{_shapes(verification.input_shapes)}, {wording.tried(comparison)}"
    return f"{wording.verdict_word(comparison):<7}  {verification.runtime}: {inputs}"


def _shapes(shapes: Mapping[str, Sequence[int | str]]) -> str:
    return ", ".join(f"{name} [{', '.join(map(str, shape))}]" for name, shape in shapes.items())
