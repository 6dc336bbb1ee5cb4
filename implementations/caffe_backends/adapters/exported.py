"""The exporter followed by an ONNX runtime, so that the cases and the fuzzer test both."""

from __future__ import annotations

import tempfile
from pathlib import Path

from caffe_backends.reference import Reference
from caffe_conformance.harness.onnx_runtimes import RUNTIMES
from caffe_conformance.harness.onnx_runtimes.session import RunFailed, RuntimeSession
from caffe_conformance.spec.contract import Array, ForwardRequest, Unsupported, import_runtime

# The runtime's crash is this backend's, which exits to show it.
_RAISED = {"rejected": Unsupported, "crash": SystemExit}


class _Exported:
    runtime: str
    dialects = Reference.dialects

    def __init__(self) -> None:
        self._session = RuntimeSession(self.runtime)
        import_runtime("onnx")
        self.version = self._session.version

    def forward(self, request: ForwardRequest) -> dict[str, Array]:
        from caffe_conformance.export.converter.conversion import convert
        from caffe_conformance.export.converter.onnx_file import write_model
        from caffe_conformance.inference.engine.inputs import as_blobs, blob_names, request_net

        net, inputs = request_net(request), as_blobs(request.inputs)
        outputs = blob_names(net) if request.outputs is None else request.outputs
        if not outputs:
            raise Unsupported("the net has no output to export")
        graph = convert(net, request.weights, outputs, supplied=inputs).graph
        with tempfile.TemporaryDirectory(prefix="caffe-conformance-") as folder:
            write_model(graph, path := Path(folder, "model.onnx"), {})
            try:
                results = self._session.model(path)({name: inputs[name] for name in graph.inputs})
            except RunFailed as failed:
                raise _RAISED.get(failed.reply.status, RuntimeError)(str(failed)) from failed
        return {blob: results[name] for blob, name in graph.output_names.items()}


class ExportOnnxRuntime(_Exported):
    name, runtime = "export-onnxruntime", "onnxruntime"
    python_variable = RUNTIMES[runtime].python_variable


class ExportOpenCv5(_Exported):
    name, runtime = "export-opencv5", "opencv5"
    python_variable = RUNTIMES[runtime].python_variable


class ExportOpenVino(_Exported):
    name, runtime = "export-openvino", "openvino"
    python_variable = RUNTIMES[runtime].python_variable
