"""Xilinx's layers: a BatchNorm that holds its scale and bias, GSTiling, Reorg and DeephiResize."""

import math
from dataclasses import replace

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.affine import Affine, AffineCall, standardising
from caffe_conformance.net.layers.caffe import normalisation
from caffe_conformance.net.layers.caffe.elementwise import same_shape
from caffe_conformance.net.layers.layer_type import InPlace, LayerType, ParamRole
from caffe_conformance.net.layers.shape_rule import (
    Param,
    Refusal,
    ShapeContext,
    Shapes,
    bad_setting,
    missing,
    positive,
)
from caffe_conformance.net.layers.sizes import Dim, Dims, count, float32, int32, product, wrapped
from caffe_conformance.spec.contract import Unsupported
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.limits import INT_MAX

_STOCK = next(kind for kind in normalisation.TYPES if kind.name == "BatchNorm")
_RESIZE = "deephi_resize_param"


def batch_norm(context: ShapeContext) -> Shapes:
    channels: Dim = None
    if context.bottoms[0] is not None:
        context.axis(0)
        context.needs_elements(count(context.bottom()))
        channels = (*context.bottom(), 1)[1]
    params = context.parameters(
        Param((channels,), "batch_norm_param.scale_filler"),
        Param((channels,), "batch_norm_param.bias_filler"),
        Param((channels,)),
        Param((channels,)),
        Param((1,)),
    )
    return Shapes(same_shape(context).tops, params)


def _affine(call: AffineCall) -> Affine | None:
    settings, (scale, bias, mean, variance) = call.message.batch_norm_param, call.params[:4]
    if not normalisation.has_stored_statistics(settings, call.phase):
        return None
    return standardising(mean, variance, settings.eps).then(Affine(scale, bias))


def gs_tiling(context: ShapeContext) -> Shapes:
    stride = context.message.gs_tiling_param.stride
    if stride < 0:
        raise bad_setting("gs_tiling_param.stride", stride, "at least 1")
    positive(context.message, "gs_tiling_param.stride")
    reverse, shape = context.message.gs_tiling_param.reverse, context.as_nchw()
    for axis, divisor in ((1, stride**2),) if reverse else ((2, stride), (3, stride)):
        if (shape[axis] or 0) % divisor:
            raise Refusal(
                codes.SHAPE_MISMATCH,
                f"needs axis {axis} of {context.describe()} to be a multiple of {divisor}",
                "change that size, or `stride`",
                "gs_tiling_param.stride",
                trace=((0, axis),),
            )
    return Shapes((_tiled(shape, stride, reverse=reverse),))


def reorg(context: ShapeContext) -> Shapes:
    context.not_in_place()
    stride = positive(context.message, "reorg_param.stride")
    return Shapes((_tiled(context.as_nchw(), stride, reverse=context.message.reorg_param.reverse),))


def _tiled(shape: Dims, stride: int, *, reverse: bool) -> Dims:
    def scaled(size: Dim, factor: int, *, grows: bool) -> Dim:
        return wrapped(product((size, factor))) if grows else size and size // factor

    sides = (scaled(side, stride, grows=reverse) for side in shape[2:])
    return (shape[0], scaled(shape[1], stride**2, grows=not reverse), *sides)


def require_whole_blocks(settings: Message, shape: Dims) -> None:
    """Reorg checks no size of its N x C x H x W bottom."""
    stride, sides = settings.stride, () if settings.reverse else shape[2:]
    if (shape[1] or 0) % stride**2 or any((side or 0) % stride for side in sides):
        raise Unsupported(
            f"`stride: {stride}` does not divide its sizes, so Caffe loses values or crashes"
        )


def deephi_resize(context: ShapeContext) -> Shapes:
    settings = context.message.deephi_resize_param
    for pair in (("new_height", "new_width"), ("scale_h", "scale_w")):
        if len(absent := [name for name in pair if not settings.HasField(name)]) == 1:
            raise missing(f"{_RESIZE}.{absent[0]}")
    images, channels, height, width = context.as_nchw()
    if settings.HasField("new_height"):
        return Shapes(((images, channels, int32(settings.new_height), int32(settings.new_width)),))
    sides = (_scaled_side(height, settings, "scale_h"), _scaled_side(width, settings, "scale_w"))
    return Shapes(((images, channels, *sides),))


def _scaled_side(side: Dim, settings: Message, name: str) -> Dim:
    scale = getattr(settings, name)
    if not abs(scale) <= INT_MAX:
        raise bad_setting(f"{_RESIZE}.{name}", scale, "a number below 2^31")
    return None if side is None else int(float32(side * scale))


def nearest_sources(size: int, outputs: int) -> list[int]:
    """The input of each output on one axis. OpenCV's step can fall just short of a whole number."""
    step = 1 / (outputs / size)
    return [min(math.floor(index * step), size - 1) for index in range(outputs)]


TYPES = (
    replace(
        _STOCK,
        rule=batch_norm,
        param_roles=(ParamRole.SCALE, ParamRole.BIAS, ParamRole.MEAN, ParamRole.VARIANCE),
        channel_affine=_affine,
        loads_loosely=True,
    ),
    LayerType(
        "GSTiling",
        gs_tiling,
        ("gs_tiling_param",),
        in_place=InPlace.UNDEFINED,
        copies_values=True,
        keeps_rank=True,
    ),
    LayerType("Reorg", reorg, ("reorg_param",), copies_values=True, keeps_rank=True),
    LayerType("DeephiResize", deephi_resize, (_RESIZE,), keeps_rank=True),
)
