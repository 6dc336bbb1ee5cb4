"""MobileNet-YOLO's ReLU6 and DepthwiseConvolution."""

import numpy as np

from caffe_backends.reference.layers.caffe.convolution import convolution
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.spec.contract import Array


def relu6(call: LayerCall) -> list[Array]:
    slope = np.float32(call.message.relu6_param.negative_slope)
    return [np.minimum(np.maximum(call.x, 0) + slope * np.minimum(call.x, 0), 6)]


FUNCTIONS: dict[str, LayerFunction] = {"ReLU6": relu6, "DepthwiseConvolution": convolution}
