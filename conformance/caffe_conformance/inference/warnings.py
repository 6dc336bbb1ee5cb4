"""What a person who runs a model is warned of, at a terminal and in Python alike."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.non_finite import first_non_finite
from caffe_conformance.spec.contract import Blobs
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
