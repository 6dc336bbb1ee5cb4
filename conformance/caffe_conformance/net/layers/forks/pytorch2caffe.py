"""The Upsample that PytorchToCaffe writes: SegNet's fields, one bottom, and nearest neighbours."""

from caffe_conformance.net.layers.forks.segnet import check_upsample_fields, upsampled_shape
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.net.layers.shape_rule import ShapeContext, Shapes
from caffe_conformance.net.layers.sizes import product


def upsample(context: ShapeContext) -> Shapes:
    settings = context.message.upsample_param
    check_upsample_fields(settings, least=1)
    shape = context.with_rank(4, "N, C, H, W")
    context.needs_elements(product(shape[2:]))
    return Shapes((upsampled_shape(settings, shape),))


def nearest_sources(size: int, outputs: int) -> list[int]:
    """The input position that each output position copies, along one axis."""
    return [position * size // outputs for position in range(outputs)]


TYPES = (LayerType("Upsample", upsample, ("upsample_param",), copies_values=True, keeps_rank=True),)
