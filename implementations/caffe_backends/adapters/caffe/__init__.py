"""Real pycaffe, in the interpreter that `CAFFE_PYTHON` names."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from caffe_backends.adapters.caffe.interpreter import INSTALL_HINT, Interpreter
from caffe_backends.adapters.caffe.log import top_shapes
from caffe_conformance.net.accuracy_net import accuracy_as_net
from caffe_conformance.net.layers.registry import registry_for
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    Array,
    ForwardRequest,
    LayerRow,
    ShapesRequest,
    Unavailable,
)
from caffe_conformance.spec.dialects import DIALECTS


class Caffe:
    name = "caffe"
    python_variable = "CAFFE_PYTHON"

    def __init__(self) -> None:
        python = os.environ.get(self.python_variable)
        if not python:
            raise Unavailable(INSTALL_HINT)
        if not hasattr(os, "fork"):
            raise Unavailable("the adapter for real Caffe needs a POSIX system, such as Linux")
        self._interpreter = Interpreter(python)
        # Every dialect reports version 1.0.0, so choose the dialect with the closest layer types.
        types = set(self._interpreter.layer_types)
        closest = min(DIALECTS.values(), key=lambda each: len(types ^ set(registry_for(each))))
        self.dialects = (closest.name,)
        self.version = self._interpreter.version

    def accuracy(self, request: AccuracyRequest) -> AccuracyResult:
        blobs = self.forward(accuracy_as_net(request))
        return AccuracyResult(float(blobs["accuracy"]), blobs.get("per_class"))

    def shapes(self, request: ShapesRequest) -> tuple[LayerRow, ...]:
        reply = self._interpreter.call(_job(request, "describe"))
        # pycaffe shows only a blob's last shape; the log has it as each layer left it.
        logged = iter(top_shapes(reply.log))
        return tuple(
            LayerRow(
                name=row["name"],
                type=row["type"],
                bottoms=tuple(row["bottoms"]),
                tops=tuple(row["tops"]),
                top_shapes=tuple(next(logged) for _ in row["tops"]),
                param_shapes=tuple(map(tuple, row["param_shapes"])),
            )
            for row in reply.answer
        )

    def forward(self, request: ForwardRequest) -> dict[str, Array]:
        arrays: list[Array] = []

        def attach(array: Array) -> int:
            arrays.append(np.asarray(array, dtype=np.float32))
            return len(arrays) - 1

        job = _job(request, "forward") | {
            "inputs": {name: attach(array) for name, array in request.inputs.items()},
            "weights": {name: list(map(attach, blobs)) for name, blobs in request.weights.items()},
            "outputs": request.outputs,
        }
        reply = self._interpreter.call(job, arrays)
        return dict(zip(reply.answer, reply.arrays, strict=True))


def _job(request: ShapesRequest, task: str) -> dict[str, Any]:
    return {
        "task": task,
        "prototxt": request.prototxt,
        "phase": request.phase,
        "stages": request.stages,
        "level": request.level,
        "data_shapes": {
            layer: dict(shape) if isinstance(shape, Mapping) else shape
            for layer, shape in request.data_shapes.items()
        },
    }
