"""The layers that darknet2caffe adds for YOLO: a nearest-neighbour Upsample, and Mish."""

from caffe_conformance.net.layers.caffe.elementwise import same_shape
from caffe_conformance.net.layers.layer_type import LayerType, same_shape_type
from caffe_conformance.net.layers.shape_rule import ShapeContext, Shapes, bad_setting
from caffe_conformance.net.layers.sizes import product, wrapped


def upsample(context: ShapeContext) -> Shapes:
    scale, shape = context.message.upsample_param.scale, context.bottom()
    if len(shape) < 2:
        raise context.wrong_rank("at least 2 axes")
    if scale < 0:
        raise bad_setting("upsample_param.scale", scale, "0 or more")
    return Shapes(((*shape[:-2], *(wrapped(product((side, scale))) for side in shape[-2:])),))


TYPES = (
    LayerType("Upsample", upsample, ("upsample_param",), copies_values=True),
    same_shape_type("Mish", same_shape, "mish_param", fusable=True, is_approximated=True),
)
