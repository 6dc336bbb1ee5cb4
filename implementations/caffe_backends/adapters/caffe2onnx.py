"""The caffe2onnx converter, with its model run on ONNX Runtime.

The adapter does what the converter needs in order to start, and repairs none of its results.
"""

import importlib.metadata
import io
import os
import sys
from contextlib import redirect_stdout
from typing import Any

import numpy as np

from caffe_conformance.spec.contract import Array, ForwardRequest, Unsupported, import_runtime

# The converter states no opset, and writes operators as they were in this one.
_OPSET = 11
_IR_VERSION = 7
_LOG_FATAL_ONLY = 4


class Caffe2Onnx:
    name = "caffe2onnx"

    def __init__(self) -> None:
        # Its generated protobuf code is too old for the compiled implementation.
        if "google.protobuf" not in sys.modules:
            os.environ["PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION"] = "python"
        import_runtime("onnx")
        self._runtime = import_runtime("onnxruntime")
        self._load = import_runtime("caffe2onnx.src.load_save_model").loadcaffemodel
        self._converter = import_runtime("caffe2onnx.src.caffe2onnx").Caffe2Onnx
        vars(np).setdefault("float", float)  # an alias that NumPy has removed
        self.version = importlib.metadata.version("caffe2onnx")

    def forward(self, request: ForwardRequest) -> dict[str, Array]:
        """The blobs keep the converter's names, such as `conv1_Y`."""
        model = self._convert(request.prototxt_file, request.caffemodel_file)
        model.opset_import[0].version, model.ir_version = _OPSET, _IR_VERSION
        graph = model.graph
        declared = {output.name for output in graph.output}
        for name in (name for node in graph.node for name in node.output if name not in declared):
            graph.output.add(name=name)
        options = self._runtime.SessionOptions()
        options.log_severity_level = _LOG_FATAL_ONLY
        options.intra_op_num_threads = 1
        try:
            session = self._runtime.InferenceSession(
                model.SerializeToString(), options, providers=["CPUExecutionProvider"]
            )
            arrays = session.run(None, _feeds(session, request))
        except Exception as error:  # ONNX Runtime's exceptions share no base class
            raise Unsupported(f"ONNX Runtime refuses the converted model: {error}") from error
        return {each.name: array for each, array in zip(session.get_outputs(), arrays, strict=True)}

    def _convert(self, prototxt: str, caffemodel: str) -> Any:
        # The converter refuses a net by printing why and exiting, or by any exception.
        with redirect_stdout(io.StringIO()) as printed:
            try:
                return self._converter(*self._load(prototxt, caffemodel), "net").createOnnxModel()
            except SystemExit:
                cause = printed.getvalue().strip().rpartition("\n")[2]
            except Exception as error:  # noqa: BLE001
                cause = f"{type(error).__name__}: {error}"
        raise Unsupported(f"caffe2onnx refuses the net: {cause}")


def _feeds(session: Any, request: ForwardRequest) -> dict[str, Array]:
    """The converter calls an Input layer's top `NAME_input`, and the first `input:` `input`."""
    arrays = {f"{name}_input": array for name, array in request.inputs.items()}
    arrays["input"] = next(iter(request.inputs.values()), np.zeros(0))
    names = (each.name for each in session.get_inputs())
    return {name: np.asarray(arrays[name], np.float32) for name in names if name in arrays}
