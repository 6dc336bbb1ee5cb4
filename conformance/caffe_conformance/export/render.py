"""What `export` prints: the model, and each check of it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from caffe_conformance.compare.render import wording
from caffe_conformance.export.exporter import Export
from caffe_conformance.export.verification import Verification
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
        "inputs": {name: list(shape) for name, shape in export.graph.inputs.items()},
        "outputs": {name: list(shape) for name, shape in export.graph.outputs.items()},
        "metadata": dict(export.metadata),
        "notes": list(export.notes),
        "checks": [
            {
                "runtime": each.runtime,
                "input_shapes": {name: list(shape) for name, shape in each.input_shapes.items()},
                "inputs": wording.tried(each.comparison),
                "ok": each.comparison.ok,
                "conclusion": wording.conclusion(each.comparison),
            }
            for each in export.verifications
        ],
    }


def failure(export: Export) -> str:
    last = export.verifications[-1]
    return (
        f"nothing was written, since the model failed its check on {last.runtime} with "
        f"{_shapes(last.input_shapes)}: {wording.conclusion(last.comparison)}"
    )


def unproven(export: Export) -> str:
    reason = next(
        wording.conclusion(v.comparison) for v in export.verifications if not v.comparison.ok
    )
    return f"The model is not proven. {reason}"


def _lines(export: Export) -> Iterator[str]:
    graph = export.graph
    yield from (f"input   {_shapes({name: shape})}" for name, shape in graph.inputs.items())
    yield from (f"output  {_shapes({name: shape})}" for name, shape in graph.outputs.items())
    yield from (f"note: {note}" for note in export.notes)
    yield ""
    yield f"Checked against {export.metadata['caffe.dialect']}:"
    yield from (f"  {_check(each)}" for each in export.verifications)
    if export.files:
        files = listed(list(map(str, export.files)))
        yield ""
        yield f"Wrote {files}: {counted(len(graph.nodes), 'operator')} of opset {graph.opset}."
        if not export.is_proven:
            yield unproven(export)


def _check(verification: Verification) -> str:
    comparison = verification.comparison
    verdict = "agrees" if comparison.ok else "in part" if comparison.agrees_where_tried else "FAILS"
    inputs = f"{_shapes(verification.input_shapes)}, {wording.tried(comparison)}"
    return f"{verdict:<7}  {verification.runtime}: {inputs}"


def _shapes(shapes: Mapping[str, Sequence[int | str]]) -> str:
    return ", ".join(f"{name} [{', '.join(map(str, shape))}]" for name, shape in shapes.items())
