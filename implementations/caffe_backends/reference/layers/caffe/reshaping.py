"""The forward pass of Reshape and Flatten."""

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.spec.contract import Array


def reshape(call: LayerCall) -> list[Array]:
    """Reshape, Flatten and Split: the same values in the same order, in the shape of each top."""
    return [call.x.reshape(shape) for shape in call.top_shapes]


FUNCTIONS: dict[str, LayerFunction] = {"Flatten": reshape, "Reshape": reshape}
