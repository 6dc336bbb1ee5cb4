"""The files of an exported case."""

import hashlib
import io
import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any
from urllib.parse import quote

import numpy as np

from caffe_conformance.files.escape import markdown_code, markdown_prose
from caffe_conformance.harness.document.excerpts import summary_of
from caffe_conformance.harness.library.case import Provenance, Rejection, Values
from caffe_conformance.inference.engine.saving import save_net
from caffe_conformance.probes.case_export.standalone import Standalone
from caffe_conformance.spec.contract import AccuracyResult, Blobs, ForwardRequest
from caffe_conformance.spec.text import listed, shape_text

MANIFEST, NET, WEIGHTS, README = "case.json", "net.prototxt", "weights.caffemodel", "README.md"
WRITER = "caffe-conformance"
_MOST_STEM_CHARACTERS = 100


def case_files(case: Standalone) -> dict[str, bytes]:
    """By path within the case's folder. The same case always gives the same bytes."""
    request = case.request
    files = {NET: request.prototxt.encode(errors="surrogateescape"), WEIGHTS: b""}
    if isinstance(request, ForwardRequest):
        save_net(request, caffemodel := io.BytesIO())
        files[WEIGHTS] = caffemodel.getvalue()
    manifest = _description(case)
    for folder, blobs in (("inputs", case.inputs), ("expected", case.expected)):
        manifest[folder] = {}
        for name, stem in _stems(blobs).items():
            array = np.asarray(blobs[name], "<f4", order="C")
            npy, raw = f"{folder}/{stem}.npy", f"{folder}/{stem}.bin"
            np.save(saved := io.BytesIO(), array)
            files |= {npy: saved.getvalue(), raw: array.tobytes()}
            manifest[folder][name] = {"shape": array.shape, "npy": npy, "raw": raw}
    files[README] = "\n".join([*_readme(case, manifest), ""]).encode()
    manifest["sha256"] = {name: digest(content) for name, content in files.items()}
    members = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in manifest.items())
    return files | {MANIFEST: ("{\n" + ",\n".join(members) + "\n}\n").encode()}


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _stems(blobs: Blobs) -> dict[str, str]:
    """File names that differ on any file system, even one that ignores letter case."""
    stems: dict[str, str] = {}
    taken = set()
    for name in blobs:
        stem = quote(name, safe="", errors="surrogatepass")
        if not 0 < len(stem) <= _MOST_STEM_CHARACTERS or stem.lower() in taken:
            stem = f"{stem[:_MOST_STEM_CHARACTERS]}+{digest(stem.encode())[:8]}"
        stems[name] = stem
        taken.add(stem.lower())
    return stems


def _description(case: Standalone) -> dict[str, Any]:
    request, expected = case.request, case.expectation.expected
    fields: dict[str, Any] = {
        "format": 1,
        "written_by": WRITER,
        "id": case.case.id,
        "suite": case.case.suite,
        "why": " ".join(case.case.why.split()),
        "clauses": case.case.clauses,
        "dialect": request.dialect,
        "phase": request.phase,
        "stages": request.stages,
        "level": request.level,
        "data_shapes": request.data_shapes,
        "source": case.expectation.source,
        "tolerance": asdict(case.case.tolerance),
    }
    if not isinstance(expected, Values):
        kind = "rejection" if isinstance(expected, Rejection) else "unspecified"
        return fields | {"expect": kind, "reason": " ".join(expected.why.split())}
    fields["expect"] = "values"
    if isinstance(answer := expected.answer, tuple):
        fields["layers"] = list(map(asdict, answer))
    elif isinstance(answer, AccuracyResult) and answer.count is not None:
        fields |= {"hits": answer.hits, "count": answer.count}
    return fields


def _readme(case: Standalone, manifest: Mapping[str, Any]) -> Iterator[str]:
    """A few lines to paste into a bug report."""
    request = case.request
    yield f"Case {markdown_code(case.case.id)} of {WRITER}: {markdown_prose(manifest['why'])}"
    yield ""
    state = [f"phase {request.phase}", *(f"stage {markdown_code(x)}" for x in request.stages)]
    state += [f"level {request.level}"] * bool(request.level)
    weights = f" with `{WEIGHTS}`" if isinstance(request, ForwardRequest) else ""
    yield f"- Load `{NET}`{weights}, in {listed(state)}."
    if case.replaced_layers:
        names = listed([markdown_code(name) for name in case.replaced_layers])
        yield f"- An Input layer stands in for the data layer {names}."
    for layer, shapes in request.data_shapes.items():
        sample = markdown_code(json.dumps(shapes))
        yield f"- The source of {markdown_code(layer)} has samples of shape {sample}."
    for name, blob in manifest["inputs"].items():
        yield f"- Reshape and fill {_blob_text(name, blob)}."
    known = "recorded from Caffe"
    if case.expectation.source is Provenance.DERIVED:
        known = "derived, and not recorded from Caffe"
    yield f"- {_what_caffe_does(case, manifest)} This is {known}."
    for name, blob in manifest["expected"].items():
        yield f"- Compare {_blob_text(name, blob)}."
    if case.expected:
        bound = "{absolute:g} + {relative:g} * abs(expected)".format_map(manifest["tolerance"])
        yield f"- Shapes must be equal, and each value within `{bound}`. NaN equals NaN."
    if case.inputs or case.expected:
        yield "- Each `.bin` holds the same values as little-endian float32, in row-major order."


def _what_caffe_does(case: Standalone, manifest: Mapping[str, Any]) -> str:
    caffe = f"Caffe ({case.request.dialect})"
    if case.answer is None:
        does = "refuses this" if manifest["expect"] == "rejection" else "leaves this undefined"
        return f"{caffe} {does}: {markdown_prose(manifest['reason']).removesuffix('.')}."
    table = f", as `layers` in `{MANIFEST}` lists" if "layers" in manifest else ""
    return f"{caffe} gives {markdown_code(summary_of(case.answer))}{table}."


def _blob_text(name: str, blob: Mapping[str, Any]) -> str:
    return f"{markdown_code(name)} ({shape_text(blob['shape'])}) with `{blob['npy']}`"
