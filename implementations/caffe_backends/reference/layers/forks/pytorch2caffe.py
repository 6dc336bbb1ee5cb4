"""PytorchToCaffe's Upsample, which stands for PyTorch's nearest-neighbour resize."""

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.net.layers.forks.pytorch2caffe import nearest_sources
from caffe_conformance.spec.contract import Array


def upsample(call: LayerCall) -> list[Array]:
    rows, columns = map(nearest_sources, call.x.shape[2:], call.top_shapes[0][2:])
    return [call.x.take(columns, axis=3).take(rows, axis=2)]


FUNCTIONS: dict[str, LayerFunction] = {"Upsample": upsample}
