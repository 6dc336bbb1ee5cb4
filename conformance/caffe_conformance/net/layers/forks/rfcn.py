"""R-FCN's PSROIPooling, which averages each bin of a region in a channel of its own."""

from caffe_conformance.net.layers.layer_type import BottomRole, InPlace, LayerType
from caffe_conformance.net.layers.shape_rule import Refusal, ShapeContext, Shapes, positive
from caffe_conformance.net.layers.sizes import differ
from caffe_conformance.spec.findings.codes import shapes as codes

_BLOCK = "psroi_pooling_param"


def psroi_pooling(context: ShapeContext) -> Shapes:
    outputs, bins = (
        positive(context.message, f"{_BLOCK}.{name}") for name in ("output_dim", "group_size")
    )
    if differ(context.as_nchw()[1], outputs * bins**2):
        raise Refusal(
            codes.SHAPE_MISMATCH,
            f"needs {outputs * bins**2:,} channels, but reads {context.describe()}",
            "give the layer before it `output_dim` x `group_size` x `group_size` outputs",
            f"{_BLOCK}.output_dim",
        )
    return Shapes(((context.as_nchw(1)[0], outputs, bins, bins),))


TYPES = (
    LayerType(
        "PSROIPooling",
        psroi_pooling,
        (_BLOCK,),
        (2, 2),
        in_place=InPlace.UNDEFINED,
        bottom_roles=(BottomRole.VALUES, BottomRole.REGIONS),
        keeps_rank=True,
    ),
)
