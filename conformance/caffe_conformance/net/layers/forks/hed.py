"""The Crop of HED and early FCN. Set-up writes the offsets that it finds into `crop_param`."""

from dataclasses import replace

from caffe_conformance.net.layers.caffe import layout
from caffe_conformance.net.layers.shape_rule import ShapeContext, Shapes


def crop(context: ShapeContext) -> Shapes:
    if context.message.HasField("crop_param"):
        return layout.crop(context)
    return layout.crop(replace(context, bottoms=(context.as_nchw(0), context.as_nchw(1))))


TYPES = tuple(
    replace(kind, rule=crop, finds_offsets=True) for kind in layout.TYPES if kind.name == "Crop"
)
