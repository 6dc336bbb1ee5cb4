"""A user's converted model as a backend: `python -m ...onnx_worker MODEL.onnx`.

It runs in a worker, so that a crash in ONNX Runtime is reported and survived. Beside the
model's outputs it returns those inner tensors that the request names.
"""

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

from caffe_conformance.harness.worker import serve
from caffe_conformance.layers.sizes import show
from caffe_conformance.spec.contract import (
    Array,
    Blobs,
    ForwardRequest,
    Rejected,
    Unavailable,
    Unsupported,
)
from caffe_conformance.support.errors import InputError

# Anything milder would print again, in colour, what the exception says.
_LOG_FATAL_ONLY = 4
# What the runtime raises for a model that it cannot load or run. They share no base class.
_REFUSALS = ("Fail", "InvalidArgument", "InvalidGraph", "NotImplemented", "RuntimeException")


class OnnxModel:
    name = "onnxruntime"

    def __init__(self, path: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        try:
            import onnx
            import onnxruntime
            from onnxruntime.capi import onnxruntime_pybind11_state as errors
        except ImportError as error:
            raise Unavailable("an ONNX model needs `pip install onnx onnxruntime`") from error
        from google.protobuf.message import DecodeError

        self.version = onnxruntime.__version__
        self._onnx, self._runtime = onnx, onnxruntime
        self._refusals = tuple(getattr(errors, name) for name in _REFUSALS)
        try:
            self._model = onnx.load(path)
        except (DecodeError, OSError, onnx.checker.ValidationError) as error:
            raise InputError(f"not a readable ONNX model: {error}", path=path) from error

    def forward(self, request: ForwardRequest) -> dict[str, Array]:
        graph = self._model.graph
        hidden = {name for node in graph.node for name in node.output}
        hidden -= {output.name for output in graph.output}
        for name in request.outputs or ():
            if name in hidden:
                graph.output.add(name=name)
        options = self._runtime.SessionOptions()
        options.log_severity_level = _LOG_FATAL_ONLY
        try:
            session = self._runtime.InferenceSession(
                self._model.SerializeToString(), options, providers=["CPUExecutionProvider"]
            )
            arrays = session.run(None, self._feeds(session, request.inputs))
        except self._refusals as error:
            raise Rejected(" ".join(str(error).split())) from error
        return {
            output.name: np.asarray(array, np.float32)
            for output, array in zip(session.get_outputs(), arrays, strict=True)
        }

    def _feeds(self, session: Any, inputs: Blobs) -> dict[str, Array]:
        names = [wanted.name for wanted in session.get_inputs()]
        if len(names) == len(inputs) == 1:
            inputs = dict(zip(names, inputs.values(), strict=True))
        feeds = {}
        for wanted in self._model.graph.input:
            if wanted.name not in names:
                continue  # older models list their weights as inputs
            if wanted.name not in inputs:
                raise Unsupported(
                    f"the model's input `{wanted.name}` is none of the net's ({', '.join(inputs)}):"
                    f" pair it with --map BLOB={wanted.name}"
                )
            array, tensor = inputs[wanted.name], wanted.type.tensor_type
            sizes = [dim.dim_value if dim.dim_value > 0 else None for dim in tensor.shape.dim]
            if tensor.HasField("shape") and not _fits(array, sizes):
                raise Unsupported(
                    f"the model's input `{wanted.name}` is {show(sizes)} and the net's is"
                    f" {show(array.shape)}: see --input-shape and --channels-last"
                )
            dtype = self._onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
            feeds[wanted.name] = array.astype(dtype)
        return feeds


def _fits(array: Array, sizes: list[int | None]) -> bool:
    pairs = zip(sizes, array.shape, strict=False)
    return array.ndim == len(sizes) and all(size in (None, actual) for size, actual in pairs)


if __name__ == "__main__":
    serve(lambda: OnnxModel(Path(sys.argv[1])), sys.argv[1])
