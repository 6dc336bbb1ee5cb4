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
    LayerType(
        "Upsample",
        upsample,
        ("upsample_param",),
        copies_values=True,
        keeps_rank=True,
        stock_form=(
            "for a whole `scale`, use a Deconvolution with that `kernel_size` and `stride`, "
            "`group` and `num_output` equal to its channels, no bias, and a constant "
            "`weight_filler` of 1"
        ),
    ),
    same_shape_type(
        "Mish",
        same_shape,
        "mish_param",
        fusable=True,
        is_approximated=True,
        stock_form=(
            "multiply the bottom by TanH of its BNLL, in an Eltwise with `operation: PROD`"
        ),
    ),
)
