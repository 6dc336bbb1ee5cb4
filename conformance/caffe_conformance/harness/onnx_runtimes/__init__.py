"""The runtimes that can run an ONNX file, in this Python or under another.

A runtime is named as `NAME` or `NAME@PYTHON`. It may crash, so call it in a worker.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from caffe_conformance.spec.contract import Array, Blobs, Unavailable, Unsupported
from caffe_conformance.spec.text import unknown_name

if TYPE_CHECKING:
    from caffe_conformance.harness.onnx_runtimes.drivers import Driver, Runner


@dataclass(frozen=True)
class Runtime:
    name: str
    title: str
    driver_class: str  # in drivers.py
    requirement: str  # for pip

    @property
    def python_variable(self) -> str:
        """The environment variable that names another Python to run it under."""
        return f"CAFFE_CONFORMANCE_{self.name.upper()}_PYTHON"


RUNTIMES: Mapping[str, Runtime] = {
    runtime.name: runtime
    for runtime in (
        Runtime("onnxruntime", "ONNX Runtime", "OnnxRuntimeDriver", "onnxruntime"),
        Runtime("opencv5", "OpenCV 5", "OpenCvDriver", '"opencv-python-headless>=5"'),
        Runtime("openvino", "OpenVINO", "OpenVinoDriver", "openvino"),
    )
}
DEFAULT_RUNTIME = "onnxruntime"


@dataclass(frozen=True, eq=False)
class LoadedModel:
    runtime: Runtime
    runner: Runner

    def run(self, feeds: Blobs) -> dict[str, Array]:
        """Every output of the graph, by name. Raises Unsupported if the runtime refuses."""
        with _refusals_as_unsupported(self.runtime):
            return dict(self.runner(feeds))


@dataclass(frozen=True, eq=False)
class OpenRuntime:
    runtime: Runtime
    driver: Driver

    @property
    def name(self) -> str:
        return self.runtime.name

    @property
    def version(self) -> str:
        return self.driver.version

    def load(self, path: str | os.PathLike[str]) -> LoadedModel:
        """Raises Unsupported if the runtime refuses the file."""
        with _refusals_as_unsupported(self.runtime):
            return LoadedModel(self.runtime, self.driver.load(os.fspath(path)))


def check_runtime(spec: str) -> Runtime:
    """The runtime that `NAME` or `NAME@PYTHON` names. Imports nothing."""
    name = spec.partition("@")[0]
    if name not in RUNTIMES:
        raise unknown_name("ONNX runtime", name, RUNTIMES)
    return RUNTIMES[name]


def open_runtime(spec: str) -> OpenRuntime:
    """Raises Unavailable, with a line that says what to install."""
    from caffe_conformance.harness.onnx_runtimes import drivers, remote

    runtime = check_runtime(spec)
    python = spec.partition("@")[2] or os.environ.get(runtime.python_variable)
    try:
        if python:
            program = os.path.expanduser(python)  # noqa: PTH111 (Path would drop a leading `./`)
            return OpenRuntime(runtime, remote.RemoteDriver(program, runtime.driver_class))
        return OpenRuntime(runtime, drivers.start(runtime.driver_class))
    except ImportError as error:
        install = f"`pip install {runtime.requirement}`"
        if python:
            message = f"{python} cannot run {runtime.title} ({error}): run {install} there"
        else:
            message = (
                f"this Python cannot run {runtime.title} ({error}): run {install} here, or in "
                f"another environment whose Python you name in {runtime.python_variable}"
            )
        raise Unavailable(message) from error


@contextmanager
def _refusals_as_unsupported(runtime: Runtime) -> Iterator[None]:
    from caffe_conformance.harness.onnx_runtimes.drivers import ModelRefused

    try:
        yield
    except ModelRefused as refusal:
        raise Unsupported(f"{runtime.title} refuses the model: {refusal}") from refusal
