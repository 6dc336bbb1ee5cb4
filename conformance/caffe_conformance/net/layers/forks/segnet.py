"""The layers of SegNet and ENet: an Upsample that undoes max pooling, and BN."""

from dataclasses import replace

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.affine import Affine, AffineCall
from caffe_conformance.net.layers.agreement import require_agreement
from caffe_conformance.net.layers.geometry import has_pair
from caffe_conformance.net.layers.layer_type import BottomRole, InPlace, LayerType, ParamRole
from caffe_conformance.net.layers.shape_rule import (
    Param,
    ShapeContext,
    Shapes,
    bad_setting,
    conflict,
    missing,
)
from caffe_conformance.net.layers.sizes import Dim, Dims, int32, product, wrapped
from caffe_conformance.spec.dialects import Dialect

_BLOCK = "upsample_param"


def upsample(context: ShapeContext) -> Shapes:
    check_upsample_fields(context.message.upsample_param, least=2)
    shape = context.with_rank(4, "N, C, H, W")
    context.with_rank(4, "N, C, H, W", 1)
    if None not in context.bottoms:
        require_agreement(context, 0, 1, "values and a mask of one shape")
    return Shapes((upsampled_shape(context.message.upsample_param, shape),))


def has_fixed_size(settings: Message) -> bool:
    return bool(settings.HasField("upsample_h") and settings.HasField("upsample_w"))


def _scale_field(settings: Message, side: str) -> str:
    return f"scale_{side}" if settings.HasField("scale_h") else "scale"


def check_upsample_fields(settings: Message, least: int) -> None:
    """`least` is the smallest size or scale that the fork accepts."""
    is_fixed = has_fixed_size(settings)
    for side in "hw":
        if not is_fixed and has_pair(settings, "scale"):
            if not settings.HasField(f"scale_{side}"):
                raise missing(f"{_BLOCK}.scale_{side}")
            if settings.HasField("scale"):
                raise conflict(_BLOCK, "scale", "scale_h")
        name = f"upsample_{side}" if is_fixed else _scale_field(settings, side)
        value = getattr(settings, name)
        if int32(value) < least:
            raise bad_setting(f"{_BLOCK}.{name}", value, f"from {least} to 2^31 - 1")
        if not is_fixed and getattr(settings, f"pad_out_{side}") and value != 2:
            raise bad_setting(f"{_BLOCK}.{name}", value, f"2 with `pad_out_{side}`")


def upsampled_shape(settings: Message, shape: Dims) -> Dims:
    if has_fixed_size(settings):
        return (*shape[:2], settings.upsample_h, settings.upsample_w)

    def scaled(side: str, size: int) -> Dim:
        scale = getattr(settings, _scale_field(settings, side))
        return wrapped(size * scale - getattr(settings, f"pad_out_{side}"))

    sides = zip("hw", shape[2:], strict=True)
    return (*shape[:2], *(None if size is None else scaled(side, size) for side, size in sides))


def batch_norm(context: ShapeContext) -> Shapes:
    shape = context.as_nchw()
    context.needs_elements(product(shape))
    per_channel = (1, shape[1], 1, 1)
    params = (Param(per_channel, f"bn_param.{name}_filler") for name in ("scale", "shift"))
    return Shapes(
        (shape, per_channel, per_channel)[: context.top_count], context.parameters(*params)
    )


def _only_learning_gives_statistics(kind: LayerType, message: Message, _: Dialect) -> LayerType:
    settings = message.bn_param
    return kind if settings.bn_mode == settings.LEARN else replace(kind, tops=(1, 1))


def _affine(call: AffineCall) -> Affine | None:
    settings = call.message.bn_param
    return Affine(*call.params) if settings.bn_mode == settings.INFERENCE else None


TYPES = (
    LayerType(
        "Upsample",
        upsample,
        (_BLOCK,),
        (2, 2),
        in_place=InPlace.UNDEFINED,
        bottom_roles=(BottomRole.VALUES, BottomRole.POOLING_MASK),
        bottoms_fix="give the values, then the second top of the MAX Pooling layer to undo",
        keeps_rank=True,
    ),
    LayerType(
        "BN",
        batch_norm,
        ("bn_param",),
        tops=(1, 3),
        adjust=_only_learning_gives_statistics,
        learns=True,
        fusable=True,
        channel_affine=_affine,
        param_roles=(ParamRole.SCALE, ParamRole.BIAS),
        keeps_rank=True,
        stock_form="convert a BN with `bn_mode: INFERENCE` to a Scale with `bias_term: true`",
    ),
)
