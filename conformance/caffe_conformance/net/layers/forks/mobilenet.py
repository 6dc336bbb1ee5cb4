"""MobileNet-YOLO's ReLU6, and its DepthwiseConvolution, which is Convolution on the CPU."""

from dataclasses import replace

from caffe_conformance.net.layers.caffe.convolution import CONVOLUTION
from caffe_conformance.net.layers.caffe.elementwise import same_shape
from caffe_conformance.net.layers.layer_type import same_shape_type

TYPES = (
    same_shape_type(
        "ReLU6",
        same_shape,
        "relu6_param",
        fusable=True,
        stock_form="on Caffe master use Clip with `min: 0 max: 6`, if it has no `negative_slope`",
    ),
    replace(
        CONVOLUTION,
        name="DepthwiseConvolution",
        engine=None,
        keeps_rank=True,
        stock_form="change the type to Convolution, which is what the fork runs on a CPU",
    ),
)
