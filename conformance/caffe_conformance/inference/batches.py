"""Running batch after batch through one net, whose files take longer to read than to run."""

import time
import warnings
from collections.abc import Hashable, Mapping
from dataclasses import replace
from pathlib import Path
from stat import S_ISREG
from typing import Any

from caffe_conformance.findings.finding import Severity
from caffe_conformance.inference.experiment import declared_net, prepare
from caffe_conformance.runtime.feeding import as_blobs
from caffe_conformance.spec.contract import ForwardRequest
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.support.files import os_errors_as_input_errors

# File times advance in ticks, so a file this new could change again and keep its stamp.
_SETTLING_NANOSECONDS = 50_000_000

_latest: dict[Hashable, ForwardRequest] = {}


def request_for(
    path: Path, weights: Path | None, options: NetOptions, inputs: Mapping[str, Any]
) -> ForwardRequest:
    """The files are read again only if they, the options or the inputs' shapes have changed.

    Weights that load, but not as they were meant to, give a warning.
    """
    blobs = as_blobs(inputs)
    state = (options.dialect.name, options.phase, options.stages, options.level)
    shapes = tuple((name, blob.shape) for name, blob in blobs.items())
    key = (_stamp(path), weights and _stamp(weights), state, shapes)
    if (request := _latest.get(key)) is None:
        _latest.clear()
        experiment = prepare(declared_net(path, options), weights, blobs)
        for found in experiment.check.findings:
            if found.code.severity is Severity.WARNING and found.code.id.startswith("W"):
                warnings.warn(f"{weights}: {found.code.id} {found.message}", stacklevel=3)
        request = experiment.request
        _latest[key] = replace(request, inputs={})
    return replace(request, inputs=blobs)


def _stamp(path: Path) -> Hashable:
    """Equal to an earlier stamp only if the file is certain to be unchanged."""
    with os_errors_as_input_errors("read", path):
        status = path.stat()
    if not S_ISREG(status.st_mode) or time.time_ns() - status.st_ctime_ns < _SETTLING_NANOSECONDS:
        return object()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
