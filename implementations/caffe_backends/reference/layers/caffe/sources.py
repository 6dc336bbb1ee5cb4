"""The forward pass of the layers that make blobs."""

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.spec.contract import Array


def parameter(call: LayerCall) -> list[Array]:
    return [call.params[0]]


FUNCTIONS: dict[str, LayerFunction] = {"Parameter": parameter}
