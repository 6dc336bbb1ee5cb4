"""The Fast R-CNN fork's ROIPooling, SmoothL1Loss and proposals, and its change to Dropout."""

from caffe_conformance.net.layers.agreement import fix_for_axis, mismatch
from caffe_conformance.net.layers.caffe.elementwise import same_shape
from caffe_conformance.net.layers.forks import proposals, ssd
from caffe_conformance.net.layers.layer_type import (
    BottomRole,
    InPlace,
    LayerType,
    loss_type,
    same_shape_type,
)
from caffe_conformance.net.layers.shape_rule import Refusal, ShapeContext, Shapes, positive
from caffe_conformance.net.layers.sizes import differ
from caffe_conformance.spec.findings.codes.wiring import BLOB_COUNT


def roi_pooling(context: ShapeContext) -> Shapes:
    bins = [positive(context.message, f"roi_pooling_param.pooled_{side}") for side in "hw"]
    return Shapes(((context.as_nchw(1)[0], context.as_nchw(0)[1], *bins),))


def dropout(context: ShapeContext) -> Shapes:
    context.as_nchw()  # the fork's mask has four axes
    return same_shape(context)


def smooth_l1_loss(context: ShapeContext) -> Shapes:
    if len(context.bottoms) == 3:
        fix = "give both the inside and the outside weights, or neither"
        raise Refusal(BLOB_COUNT, "takes 2 or 4 bottoms, but has 3", fix, "bottom[2]")
    for index in range(2, len(context.bottoms)):
        for axis in (1, 2, 3):
            if differ(context.as_nchw(0)[axis], context.as_nchw(index)[axis]):
                raise mismatch(context, 0, index, "a weight for each value", fix_for_axis(axis))
    return ssd.smooth_l1_loss(context)


TYPES = (
    LayerType(
        "ROIPooling",
        roi_pooling,
        ("roi_pooling_param",),
        (2, 2),
        in_place=InPlace.UNDEFINED,
        bottom_roles=(BottomRole.VALUES, BottomRole.REGIONS),
        keeps_rank=True,
    ),
    same_shape_type("Dropout", dropout, "dropout_param", fusable=True, is_intermediate=True),
    loss_type(
        "SmoothL1Loss",
        smooth_l1_loss,
        "smooth_l1_loss_param",
        bottoms=(2, 4),
        default_loss_weight=0,
    ),
    proposals.PYTHON,
)
