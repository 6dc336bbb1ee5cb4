"""What a person who runs a model is warned of, at a terminal and in Python alike."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.spec.findings.finding import Family, Finding, Severity
from caffe_conformance.spec.warning_log import LoggedWarning


def warning_findings(model: LoadedNet) -> tuple[Finding, ...]:
    """The warnings that `check` gives the model's files."""
    return tuple(each for each in model.check.findings if each.code.severity is Severity.WARNING)


def file_warnings(model: LoadedNet) -> list[LoggedWarning]:
    check, warnings = model.check, []
    for found in warning_findings(model):
        file = (found.code.family is Family.WEIGHTS and check.weights) or check.path
        warnings.append(
            LoggedWarning(found.code.id, found.message, found.help, str(file), found.layer)
        )
    return warnings


def non_finite_warnings(
    model: LoadedNet, inputs: Mapping[str, Any], blobs: Blobs, picture: Path | None = None
) -> list[LoggedWarning]:
    """One warning if any of the computed `blobs` holds NaN or an infinity, and otherwise none."""
    is_finite = all(np.isfinite(blob).all() for blob in blobs.values())
    sentence = None if is_finite else first_non_finite(model, inputs)
    file = str(picture) if picture else None
    return [LoggedWarning("not-finite", sentence, file=file)] if sentence else []


def first_non_finite(model: LoadedNet, inputs: Mapping[str, Any]) -> str | None:
    """A sentence on the first NaN and any infinity before it. None if every value is finite."""
    model = model.for_inputs(inputs)
    infinity = None
    for write, values in model.written_values(inputs):
        if np.isfinite(values).all():
            continue
        layer = model.net.layers[write.layer]
        if (nans := np.isnan(values)).any():
            sentence = f"the first NaN {_place(model, layer, write.top, nans)}"
            return f"{sentence}; before that, {infinity}" if infinity else sentence
        place = _place(model, layer, write.top, np.isinf(values))
        infinity = infinity or f"the first infinity {place}"
    return infinity


def _place(model: LoadedNet, layer: NetLayer, top: int, bad: Array) -> str:
    name, first = (
        layer.tops[top],
        [int(index) for index in np.argwhere(bad.reshape(bad.shape or 1))[0]],
    )
    where = f"arises in {layer.label} ({layer.type})" if layer.bottoms else "is in an input"
    extent = f"{np.count_nonzero(bad):,} of the {bad.size:,} values of `{name}`, from index {first}"
    causes = (
        f" ({found.code.id}: {found.message})"
        for found in model.loaded.findings
        if found.layer == layer.name and found.code.severity is Severity.WARNING
    )
    return f"{where}: {extent}{next(causes, '')}"
