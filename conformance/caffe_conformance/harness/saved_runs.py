"""Finds the runtime that `check --against` names, and adds its findings to a check."""

import os
from dataclasses import replace
from pathlib import Path

from caffe_conformance.check import Check
from caffe_conformance.check.against.findings import findings_of
from caffe_conformance.check.against.prediction import predict
from caffe_conformance.check.against.records import Runtime, published_runtimes
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import unknown_name


def load_runtime(spec: str) -> Runtime:
    """`spec` is a saved run, `RUN.json:BACKEND`, or the name of a published runtime."""
    if spec.lower().endswith((".onnx", ".npz")):
        hint = "`compare --against` judges a port; `check --against` takes a runtime's results"
        raise InputError("is a port, not a saved run", path=spec, hint=hint)
    path, _, backend = spec.rpartition(":")
    if os.path.isfile(spec):  # noqa: PTH113 (unlike Path.is_file, it accepts any text)
        return _saved_runtime(Path(spec), None)
    if os.path.isfile(path):  # noqa: PTH113
        return _saved_runtime(Path(path), backend)
    published = {runtime.name: runtime for runtime in published_runtimes()}
    if spec.lower() in published:
        return published[spec.lower()]
    if os.path.isfile(Path(spec, "report.json")):  # noqa: PTH113
        raise InputError("is a folder", path=spec, hint="give the report.json in it")
    if os.sep in spec or ".json" in spec:
        return _saved_runtime(Path(spec), None)
    # No nearest name is suggested: `opencv` is close to `opencv5`, and is another runtime.
    hint = f"choose from {', '.join(published)}, or give a saved run"
    raise InputError(f"`{spec}` is neither a file nor a published runtime", hint=hint)


def _saved_runtime(path: Path, backend: str | None) -> Runtime:
    # These load NumPy and the harness, which a published runtime does not need.
    from caffe_conformance.harness.document.build import with_uses
    from caffe_conformance.harness.document.by_layer import runtimes_of
    from caffe_conformance.harness.document.storage import read_document

    runtimes = {each.name: each for each in runtimes_of(with_uses(read_document(path)))}
    if not runtimes:
        hint = "save a run of the `layers` suite, on a backend that has `forward`"
        raise InputError("the run shows nothing about layers' outputs", path=path, hint=hint)
    if backend is None and len(runtimes) > 1:
        hint = f"add :NAME to the path, with one of {', '.join(runtimes)}"
        raise InputError("the run has several backends", path=path, hint=hint)
    if backend is not None and backend not in runtimes:
        raise unknown_name("backend", backend, runtimes)
    return runtimes[backend] if backend else next(iter(runtimes.values()))


def checked_against(check: Check, runtime: Runtime) -> Check:
    """A net that Caffe refuses is left as it is, because there is no answer to match."""
    if check.nets is not None:
        hint = "give the prototxt of the net that the runtime will load"
        raise InputError("--against takes a net, not a solver", path=check.path, hint=hint)
    if check.net.ok is False or not check.net.layers:
        return check
    prediction = predict(check.net, check.source, runtime)
    findings = (*check.findings, *findings_of(prediction, check.net, check.source))
    return replace(check, findings=findings, against=prediction)
