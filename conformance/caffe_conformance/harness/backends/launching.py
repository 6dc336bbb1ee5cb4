"""How a backend's process is started, and how a request is handed to it."""

import importlib.util
import json
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path

import numpy as np

from caffe_conformance.files.access import os_errors_as_input_errors
from caffe_conformance.harness.backends import protocol
from caffe_conformance.harness.backends.registry import (
    command_of,
    is_command,
    python_variable,
    split_python,
)
from caffe_conformance.spec.contract import ForwardRequest, Request, ShapesRequest, keep_files_in
from caffe_conformance.spec.entry_points import registered
from caffe_conformance.spec.limits import MIB

# Weights above this size reach a Python worker as files. As base64 they would be copied six times.
MOST_INLINE_WEIGHTS = 16 * MIB
_START_WORKER = Path(__file__).with_name("start_worker.py")
_OUR_PACKAGES = ("caffe_conformance", "caffe_backends")


class Host(Enum):
    PROGRAM = auto()  # `exec:`
    THIS_PYTHON = auto()
    OTHER_PYTHON = auto()


@dataclass(frozen=True)
class Launch:
    host: Host
    command: list[str]
    variables: Mapping[str, str] = field(default_factory=dict)  # added to the environment


def launch_of(spec: str) -> Launch:
    if is_command(spec):
        return Launch(Host.PROGRAM, command_of(spec))
    name, python = split_python(spec)
    if python is None:
        return Launch(Host.THIS_PYTHON, _worker_command(name))
    if variable := python_variable(name):
        return Launch(Host.THIS_PYTHON, _worker_command(name), {variable: python})
    return Launch(Host.OTHER_PYTHON, _worker_command(name, python))


def _worker_command(name: str, python: str | None = None) -> list[str]:
    point = registered().get(name)
    found = filter(None, map(importlib.util.find_spec, _OUR_PACKAGES if python else ()))
    settings = {
        "spec": name,
        "entry_point": point and point.value,
        "import_paths": [] if python else list(map(os.fspath, sys.path)),
        "packages": {package.name: package.origin for package in found},
    }
    # -u keeps the last prints before a crash.
    return [python or sys.executable, "-u", str(_START_WORKER), json.dumps(settings)]


def request_line(number: int, request: Request, host: Host, folder: Path | None) -> bytes:
    """`folder` takes a net's files. A worker in this Python writes them only if they are used."""
    message = protocol.request_message(number, request)
    if folder is None or not isinstance(request, ShapesRequest):
        return protocol.to_line(message)
    files = {} if host is Host.THIS_PYTHON else _written_files(request, folder)
    if host is Host.PROGRAM:
        return protocol.to_line(message | files)
    if isinstance(request, ForwardRequest) and _weight_bytes(request) > MOST_INLINE_WEIGHTS:
        message["weights"] = _saved_weights(request, folder)
    return protocol.to_line(message | {"folder": str(folder)})


def _written_files(request: ShapesRequest, folder: Path) -> dict[str, str]:
    request = replace(request)
    keep_files_in(folder, request)
    files = {"prototxt_file": request.prototxt_file}
    if isinstance(request, ForwardRequest):
        files["caffemodel_file"] = request.caffemodel_file
    return files


def _weight_bytes(request: ForwardRequest) -> int:
    return sum(np.asarray(blob).nbytes for blobs in request.weights.values() for blob in blobs)


def _saved_weights(request: ForwardRequest, folder: Path) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    with os_errors_as_input_errors("write", folder):
        for index, (name, blobs) in enumerate(request.weights.items()):
            paths[name] = [str(folder / f"weights-{index}-{at}.npy") for at in range(len(blobs))]
            for path, blob in zip(paths[name], blobs, strict=True):
                np.save(path, np.asarray(blob, order="C"))
    return paths
