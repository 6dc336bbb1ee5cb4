"""What `rewrite` prints: the net's ends, each change, and each check."""

import json
from collections.abc import Iterator
from typing import Any

from caffe_conformance.compare.render import wording
from caffe_conformance.export.rewriting.rewriter import Rewrite
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import counted, printable, shape_text
from caffe_conformance.spec.warning_log import with_warnings

FORMATS = ("terminal", "json")
_FORMAT_NUMBER = 1


def render_rewrite(rewrite: Rewrite, format_name: str) -> str:
    if format_name == "json":
        return json.dumps(with_warnings(_document(rewrite)), indent=2)
    return "\n".join(map(printable, _lines(rewrite)))


def failure(rewrite: Rewrite) -> str:
    for check in rewrite.checks:
        if not check.agrees_where_tried:
            cause = wording.conclusion(check)
            return f"nothing was written, since the rewritten net failed its check: {cause}"
    output, reason = next(iter(rewrite.checks[-1].unexercised.items()))
    return (
        f"nothing was written, since no input exercised `{output}`: "
        f"{wording.weakness_text(reason)}; give a real sample with {option('--input')}"
    )


def _document(rewrite: Rewrite) -> dict[str, Any]:
    return {
        "format": _FORMAT_NUMBER,
        "ok": rewrite.ok,
        "files": list(map(str, rewrite.files)),
        "dialect": rewrite.dialect,
        "inputs": {name: list(shape) for name, shape in rewrite.inputs.items()},
        "outputs": {name: list(shape) for name, shape in rewrite.outputs.items()},
        "changes": [
            {"kind": each.kind.value, "message": each.message, "layers": list(each.layers)}
            for each in rewrite.changes
        ],
        "checks": [
            {"inputs": wording.tried(each), "ok": each.ok, "blobs": len(each.compared)}
            for each in rewrite.checks
        ],
    }


def _lines(rewrite: Rewrite) -> Iterator[str]:
    for role, shapes in (("input", rewrite.inputs), ("output", rewrite.outputs)):
        yield from (f"{role:<7} {name} {shape_text(shape)}" for name, shape in shapes.items())
    yield ""
    yield "Changes:" if rewrite.changes else "The net needed no change."
    yield from (f"  {each.kind:<8}  {each.message}" for each in rewrite.changes)
    yield ""
    yield f"Checked against the originals, as {rewrite.dialect} computes them:"
    for check in rewrite.checks:
        verdict = wording.verdict_word(check)
        yield f"  {verdict:<8}  {counted(len(check.compared), 'blob')}, on {wording.tried(check)}"
    if rewrite.files:
        yield ""
        yield f"Wrote {' and '.join(map(str, rewrite.files))}."
