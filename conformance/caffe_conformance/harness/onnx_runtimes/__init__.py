"""The runtimes that can run an ONNX file, in this Python or under another.

A runtime is named as `NAME` or `NAME@PYTHON`.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from caffe_conformance.spec.text import unknown_name


@dataclass(frozen=True)
class OnnxHost:
    name: str
    title: str
    driver_class: str  # in drivers.py
    requirement: str  # for pip

    @property
    def python_variable(self) -> str:
        """The environment variable that names another Python to run it under."""
        return f"CAFFE_CONFORMANCE_{self.name.upper()}_PYTHON"


RUNTIMES: Mapping[str, OnnxHost] = {
    runtime.name: runtime
    for runtime in (
        OnnxHost("onnxruntime", "ONNX Runtime", "OnnxRuntimeDriver", "onnxruntime"),
        OnnxHost("opencv5", "OpenCV 5", "OpenCvDriver", '"opencv-python-headless>=5"'),
        OnnxHost("openvino", "OpenVINO", "OpenVinoDriver", "openvino"),
    )
}
DEFAULT_RUNTIME = "onnxruntime"


def check_runtime(spec: str) -> OnnxHost:
    """The runtime that `NAME` or `NAME@PYTHON` names. Imports nothing."""
    name = spec.partition("@")[0]
    if name not in RUNTIMES:
        raise unknown_name("ONNX runtime", name, RUNTIMES)
    return RUNTIMES[name]
