"""The files of a new adapter."""

import re
from dataclasses import dataclass

from caffe_conformance.spec.entry_points import ENTRY_POINT_GROUP, registered
from caffe_conformance.spec.errors import InputError

CLASS = "Backend"
# What is valid at once as a distribution's name, an entry point's and, with `_`, a module's.
_NAME = re.compile(r"[A-Za-z]([A-Za-z0-9._-]{0,62}[A-Za-z0-9])?")

_ACCURACY_ADAPTER = """\
import caffe_conformance as cc
import numpy as np


class {class_name}:
    name = "{name}"

    def accuracy(self, request: cc.AccuracyRequest) -> cc.AccuracyResult:
        scores, labels, axis = request.scores, request.labels.ravel().astype(int), request.axis
        classes = scores.shape[axis] if -scores.ndim <= axis < scores.ndim else -1
        if request.top_k > classes or labels.size * classes != scores.size:
            raise cc.Rejected("the axis, top_k or the labels do not fit the scores")
        kept = labels != request.ignore_label
        rows, labels = np.moveaxis(scores, axis, -1).reshape(-1, classes)[kept], labels[kept]
        ranking = np.argsort(-rows, kind="stable")  # Call your implementation here.
        hits = (ranking[:, : request.top_k] == labels[:, None]).any(axis=1)
        by_class = (hits[labels == c].mean() if c in labels else 0 for c in range(classes))
        return cc.AccuracyResult(hits.mean(), list(by_class) if request.per_class else None)
"""

_FORWARD_ADAPTER = """\
import caffe_conformance as cc


class {class_name}:
    name = "{name}"

    def forward(self, request: cc.ForwardRequest) -> dict:
        # Call your runtime here, in place of cc.forward, and return its arrays by name.
        # If it cannot load the net, raise cc.Unsupported with its message.
        return cc.forward(
            request.prototxt_file,
            request.caffemodel_file,
            request.inputs,
            request.dialect,
            phase=request.phase,
            stages=request.stages,
            level=request.level,
        )
"""
ADAPTERS = {"accuracy": _ACCURACY_ADAPTER, "forward": _FORWARD_ADAPTER}

_PROJECT = """\
[build-system]
requires = ["setuptools>=64"]
build-backend = "setuptools.build_meta"

[project]
name = "caffe-conformance-{name}"
version = "0.1.0"
dependencies = ["caffe-conformance", "numpy"]

[project.entry-points."{group}"]
"{name}" = "{module}:{class_name}"

[tool.setuptools]
py-modules = ["{module}"]
"""


@dataclass(frozen=True)
class Scaffold:
    adapter: str  # which of the files holds the class
    files: dict[str, str]


def scaffold(name: str, method: str) -> Scaffold:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"`{name}` cannot name a backend",
            hint="use up to 64 ASCII letters, digits and inner `-`, `_` or `.`, a letter first",
        )
    if name in registered():
        raise InputError(f"a backend named `{name}` is already installed")
    # The suffix keeps the adapter from hiding the library that it is named after.
    module = re.sub(r"\W", "_", name.lower()) + "_backend"
    names = {"name": name, "module": module, "class_name": CLASS, "group": ENTRY_POINT_GROUP}
    adapter = f"{module}.py"
    templates = {adapter: ADAPTERS[method], "pyproject.toml": _PROJECT}
    return Scaffold(adapter, {file: text.format_map(names) for file, text in templates.items()})
