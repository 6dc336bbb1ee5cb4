"""Importing an optional library, or saying in one line what to install."""

import os
from importlib import import_module
from types import ModuleType

from caffe_conformance.spec.errors import InputError

# By module. The lower bounds are those of pyproject.toml: older releases fail under NumPy 2.
REQUIREMENTS = {
    "caffe2onnx": "caffe2onnx>=2.0.1",
    "cv2": "opencv-python-headless>=4.10.0.84",
    "h5py": "h5py>=3.11",
    "hypothesis": "hypothesis>=6.100",
    "lmdb": "lmdb>=1.4",
    "MNN": "MNN>=3.6",
    "ncnn": "ncnn>=1.0.20261020",
    "onnx": "onnx>=1.16.2",
    "onnxruntime": "onnxruntime>=1.19.2",
    "openvino": "openvino>=2025",
    "plyvel": "plyvel>=1.5.1",
    "sklearn": "scikit-learn>=1.4.2",
    "torch": "torch>=2.3",
}
# Each of these owns the folder `cv2`, so installing a second damages the first.
_OPENCV_DISTRIBUTIONS = (
    "opencv-python",
    "opencv-contrib-python",
    "opencv-contrib-python-headless",
    "opencv-python-headless",
)
_PIP_OPTIONS = {"caffe2onnx": "--no-deps "}  # it pins an onnx that no longer builds


class MissingExtra(InputError):
    """An optional library is not installed, or cannot be imported."""


def import_extra(module: str, purpose: str, *, below: int | None = None) -> ModuleType:
    """`purpose` begins a sentence: "writing an ONNX file". `below` caps the version to advise."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import, and on by default
    package = module.partition(".")[0]
    try:
        return import_module(module)
    except Exception as error:  # a library built for another NumPy fails in many ways
        install = install_command(package, below)
        if isinstance(error, ModuleNotFoundError) and error.name == package:
            raise MissingExtra(f"{purpose} needs {package}: {install}") from error
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        problem = f"{package}, which is installed but cannot be imported ({cause})"
        raise MissingExtra(f"{purpose} needs {problem}; try {install}") from error


def install_command(package: str, below: int | None = None) -> str:
    distribution, _, lowest = REQUIREMENTS[package].partition(">=")
    if package == "cv2":
        distribution = _installed_opencv() or distribution
    versions = f">={lowest}" + (f",<{below}" if below else "")
    # Double quotes work in every shell, Windows's included.
    return f'pip install {_PIP_OPTIONS.get(package, "")}"{distribution}{versions}"'


def opencv_4_advice() -> str:
    """For a user whose OpenCV is 5, and who may want to keep it."""
    return (
        f"replace it with {install_command('cv2', below=5)}, or install OpenCV 4 and protobuf"
        " in a separate environment and name the backend as opencv@PYTHON"
    )


def _installed_opencv() -> str | None:
    from importlib.metadata import distributions  # slow to import, and rarely needed

    return next((name for name in _OPENCV_DISTRIBUTIONS if any(distributions(name=name))), None)
