"""SENet's Axpy, which scales each channel of one blob and adds another blob."""

from caffe_conformance.net.layers.agreement import fix_for_axis, mismatch, require_agreement
from caffe_conformance.net.layers.layer_type import InPlace, LayerType
from caffe_conformance.net.layers.shape_rule import Refusal, ShapeContext, Shapes
from caffe_conformance.net.layers.sizes import differ
from caffe_conformance.spec.findings.codes import shapes as codes


def axpy(context: ShapeContext) -> Shapes:
    factors, scaled = context.bottom(0), context.bottom(1)
    for index in (0, 1):
        context.axis(1, f"bottom[{index}]", bottom=index)
    for axis in (0, 1):
        if differ(factors[axis], scaled[axis]):
            raise mismatch(
                context, 0, 1, "a factor for each sample and channel", fix_for_axis(axis), axis
            )
    if len(factors) == 4 and any(differ(size, 1) for size in factors[2:]):
        says = f"needs factors of NxCx1x1, but reads {context.describe(0)}"
        fix = "give the bottoms in the order factors, scaled blob, added blob"
        raise Refusal(codes.SHAPE_MISMATCH, says, fix, "bottom[0]")
    require_agreement(context, 1, 2, "its last two bottoms in one shape")
    return Shapes((scaled,))


TYPES = (
    LayerType(
        "Axpy",
        axpy,
        (),
        (3, 3),
        in_place=InPlace.UNDEFINED,
        keeps_rank=True,
        stock_form=(
            "Reshape the first bottom to N x C, Scale the second bottom by the result with "
            "`axis: 0`, and add the third bottom with Eltwise"
        ),
    ),
)
