"""The Crop of HED and early FCN, whose offsets set-up has found."""

from dataclasses import replace

from caffe_backends.reference.layers.caffe import layout
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.spec.contract import Array


def crop(call: LayerCall) -> list[Array]:
    missing = (1,) * (len(call.top_shapes[0]) - call.x.ndim)
    return layout.crop(replace(call, bottoms=[call.x.reshape(call.x.shape + missing)]))


FUNCTIONS: dict[str, LayerFunction] = {"Crop": crop}
