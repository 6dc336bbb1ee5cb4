"""The exporter followed by an ONNX runtime, so that the cases and the fuzzer test both."""

from __future__ import annotations

import tempfile
from pathlib import Path

from caffe_backends.reference import Reference
from caffe_conformance.harness.onnx_runtimes import RUNTIMES, open_runtime
from caffe_conformance.spec.contract import Array, ForwardRequest, Unsupported, import_runtime


class _Exported:
    runtime: str
    dialects = Reference.dialects

    def __init__(self) -> None:
        import_runtime("onnx")
        self._runtime = open_runtime(self.runtime)
        self.version = self._runtime.version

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
            results = self._runtime.load(path).run({name: inputs[name] for name in graph.inputs})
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
