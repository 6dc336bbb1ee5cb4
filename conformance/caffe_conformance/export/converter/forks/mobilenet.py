"""MobileNet-YOLO's layers."""

from collections.abc import Mapping

from caffe_conformance.export.converter.caffe.convolution import convolution
from caffe_conformance.export.converter.caffe.elementwise import leaky_relu
from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.tensor import Tensor, op

_CEILING = 6


def relu6(call: ConverterCall) -> list[Tensor]:
    if slope := call.message.relu6_param.negative_slope:
        return [op("Min", leaky_relu(call, slope), _CEILING)]
    return [op("Clip", call.x, 0, _CEILING)]


CONVERTERS: Mapping[str, Converter] = {"DepthwiseConvolution": convolution, "ReLU6": relu6}
