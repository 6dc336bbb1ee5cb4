"""waifu2x-caffe's CropCenter, which cuts the same margin from both ends of each axis."""

from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.net.layers.shape_rule import Refusal, ShapeContext, Shapes, wrong_count
from caffe_conformance.net.layers.sizes import exceeds
from caffe_conformance.spec.findings.codes import shapes as codes

_FIELD = "crop_center_param.crop_size"


def crop_center(context: ShapeContext) -> Shapes:
    margins, shape = context.message.crop_center_param.crop_size, context.bottom()
    if len(margins) != len(shape):
        raise wrong_count(_FIELD, len(margins), f"once for each axis of {context.describe()}")
    top = tuple(
        None if size is None else size - 2 * margin
        for size, margin in zip(shape, margins, strict=True)
    )
    for axis, size in enumerate(top):
        if exceeds(1, size):
            says = f"crops away the whole of axis {axis} of {context.describe()}"
            fix = "crop less, or enlarge the net's input"
            raise Refusal(codes.CROP_TOO_LARGE, says, fix, f"{_FIELD}[{axis}]", trace=((0, axis),))
    return Shapes((top,))


TYPES = (LayerType("CropCenter", crop_center, ("crop_center_param",), copies_values=True),)
