"""ONNX Runtime's `TopK` operator, which is what an exported model ranks with."""

from typing import Any

import numpy as np

from caffe_backends.adapters.rows import result_of, rows_of
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    Rejected,
    import_runtime,
)

# Fixed, since the newest that `onnx` writes is often too new for the installed runtime.
_OPSET = 13
_IR_VERSION = 7


class OnnxRuntime:
    name = "onnxruntime"

    def __init__(self) -> None:
        onnx, onnxruntime = import_runtime("onnx"), import_runtime("onnxruntime")
        errors = onnxruntime.capi.onnxruntime_pybind11_state
        self.version: str = onnxruntime.__version__
        self._refusals = (errors.Fail, errors.InvalidArgument)
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            _top_k_model(onnx), options, providers=["CPUExecutionProvider"]
        )

    def accuracy(self, request: AccuracyRequest) -> AccuracyResult:
        rows = rows_of(request)
        feeds = {"scores": rows.scores.astype(np.float32), "k": np.array([request.top_k], np.int64)}
        try:
            (best,) = self._session.run(["best"], feeds)
        except self._refusals as error:
            raise Rejected(str(error)) from error
        return result_of(request, rows, (best == rows.labels[:, None]).any(axis=1))


def _top_k_model(onnx: Any) -> bytes:
    helper, types = onnx.helper, onnx.TensorProto
    graph = helper.make_graph(
        [helper.make_node("TopK", ["scores", "k"], ["values", "best"], axis=1)],
        "top_k",
        [
            helper.make_tensor_value_info("scores", types.FLOAT, ["samples", "classes"]),
            helper.make_tensor_value_info("k", types.INT64, [1]),
        ],
        [helper.make_tensor_value_info("best", types.INT64, ["samples", "kept"])],
    )
    opsets = [helper.make_opsetid("", _OPSET)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
    return bytes(model.SerializeToString())
