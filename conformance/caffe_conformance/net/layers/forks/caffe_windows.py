"""The layers that caffe-windows adds for face recognition: Flip, Insanity and Normalize."""

import math

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.caffe.elementwise import same_shape
from caffe_conformance.net.layers.layer_type import InPlace, LayerType, same_shape_type
from caffe_conformance.net.layers.shape_rule import Refusal, ShapeContext, Shapes, bad_setting
from caffe_conformance.net.layers.sizes import replaced
from caffe_conformance.spec.contract import Rejected, Unsupported
from caffe_conformance.spec.findings.codes import shapes as codes

NORM_EPS = 1e-6
NORMS = ("L1", "L2")


def flipped_axes(settings: Message, rank: int) -> list[int]:
    if rank > 4:
        raise Rejected("its forward pass takes at most 4 axes", reason="too-many-axes")
    flips = {2: settings.flip_height, 3: settings.flip_width}
    return [axis for axis, flip in flips.items() if flip and axis < rank]


def insanity(context: ShapeContext) -> Shapes:
    settings = context.message.insanity_param
    if context.bottoms[0] is not None and not 2 <= len(context.bottom()) <= 4:
        raise context.wrong_rank("2 to 4 axes")
    if not settings.ub > settings.lb:
        raise bad_setting("insanity_param.ub", settings.ub, f"above `lb`, {settings.lb:g}")
    for name in ("lb", "ub"):
        if getattr(settings, name) == 0:
            raise bad_setting(f"insanity_param.{name}", 0, "above or below 0")
    return same_shape(context)


def negative_slope(settings: Message, phase: str) -> float:
    """Insanity's slope: the mean of 1 / d, for divisors d that lie evenly between the bounds."""
    if phase == "TRAIN":
        raise Unsupported("its slopes are random in the TRAIN phase")
    return float(math.log(abs(settings.ub / settings.lb)) / (settings.ub - settings.lb))


def normalize(context: ShapeContext) -> Shapes:
    if any(field.name == "norm_param" for field, _ in context.message.ListFields()):
        says = "has SSD's `norm_param`, which the Normalize of caffe-windows does not read"
        fix = "for SSD's Normalize, leave `caffe-windows` out of the dialect"
        raise Refusal(codes.CONFLICTING_SETTINGS, says, fix, "norm_param")
    shape = context.as_nchw()
    return Shapes((shape, replaced(shape, 1, 1))[: context.top_count])


def is_euclidean(settings: Message) -> bool:
    if settings.normalize_type not in NORMS:
        raise Rejected("its `normalize_type` must be L1 or L2", reason="normalize-type")
    return bool(settings.normalize_type == "L2")


TYPES = (
    same_shape_type(
        "Flip", same_shape, "flip_param", in_place=InPlace.UNDEFINED, copies_values=True
    ),
    same_shape_type("Insanity", insanity, "insanity_param", fusable=True),
    LayerType(
        "Normalize",
        normalize,
        ("normalize_param",),
        tops=(1, 2),
        keeps_rank=True,
        keeps_positions=True,
    ),
)
