"""MobileNet-YOLO's ReLU6, and its DepthwiseConvolution, which is Convolution on the CPU."""

from dataclasses import replace

from caffe_conformance.net.layers.caffe.convolution import CONVOLUTION
from caffe_conformance.net.layers.caffe.elementwise import same_shape
from caffe_conformance.net.layers.layer_type import same_shape_type

TYPES = (
    same_shape_type("ReLU6", same_shape, "relu6_param", fusable=True),
    replace(CONVOLUTION, name="DepthwiseConvolution", engine=None),
)
