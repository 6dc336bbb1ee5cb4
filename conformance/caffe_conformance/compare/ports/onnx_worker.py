"""Runs ONNX files in a worker, so that a crash of the runtime is reported and survived.

The command is `python -m ...onnx_worker RUNTIME`. A request carries the path of the file in place
of a prototxt, and inputs that have the file's own names and types.
"""

import sys

import numpy as np

from caffe_conformance.harness.backends.worker import serve
from caffe_conformance.harness.onnx_runtimes import LoadedModel, open_runtime
from caffe_conformance.spec.contract import Array, ForwardRequest, Rejected, Unsupported


class OnnxFiles:
    def __init__(self, runtime: str) -> None:
        self._runtime = open_runtime(runtime)
        self.name, self.version = self._runtime.name, self._runtime.version
        self._loaded: dict[str, LoadedModel] = {}

    def forward(self, request: ForwardRequest) -> dict[str, Array]:
        path = request.prototxt
        try:
            if path not in self._loaded:
                self._loaded.clear()  # two copies of a large model would double the peak memory
                self._loaded[path] = self._runtime.load(path)
            tensors = self._loaded[path].run(request.inputs)
        except Unsupported as refusal:
            raise Rejected(str(refusal)) from refusal
        return {
            name: tensor.astype(np.float32) if tensor.dtype.kind == "b" else tensor
            for name, tensor in tensors.items()
            if tensor.dtype.kind in "biuf"
        }


if __name__ == "__main__":
    serve(lambda: OnnxFiles(sys.argv[1]), sys.argv[1])
