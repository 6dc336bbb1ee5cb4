"""One process for each ONNX runtime, since starting one takes longer than most tests."""

from functools import cache

from caffe_conformance.harness.onnx_runtimes.session import RuntimeSession


@cache
def shared_runtime(spec="onnxruntime"):
    return RuntimeSession(spec)
