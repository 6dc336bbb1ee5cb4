"""Layers that keep their bottom's shape and look across it: statistics, scales and biases."""

from dataclasses import replace
from functools import partial

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.affine import Affine, AffineCall, standardising
from caffe_conformance.net.layers.caffe.elementwise import same_shape
from caffe_conformance.net.layers.layer_type import InPlace, LayerType, ParamRole, same_shape_type
from caffe_conformance.net.layers.shape_rule import (
    Param,
    Refusal,
    ShapeContext,
    Shapes,
    bad_setting,
)
from caffe_conformance.net.layers.sizes import InferredShape, count, int32, product, shapes_differ
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.text import shape_text


def batch_norm(context: ShapeContext) -> Shapes:
    for index, entry in enumerate(context.message.param[: len(context.stored) or 3]):
        if entry.lr_mult != 0:
            raise Refusal(
                codes.LEARNABLE_STATISTICS,
                f"leaves `lr_mult` at {entry.lr_mult:g} for statistics that cannot be learned",
                "delete its `param` entries; a Scale layer after it learns the scale and shift",
                f"param[{index}].lr_mult",
            )
    channels = None
    if context.bottoms[0] is not None:
        channels = context.bottom()[context.axis(1)]
        context.needs_elements(count(context.bottom()))
    params = context.parameters(Param((channels,)), Param((channels,)), Param((1,)))
    return Shapes(same_shape(context).tops, params)


def local_response(context: ShapeContext) -> Shapes:
    size = context.message.lrn_param.local_size
    if size % 2 == 0 or int32(size) < 0:
        raise bad_setting("lrn_param.local_size", size, "odd")
    return Shapes((context.with_rank(4, "N, C, H, W"),))


def mean_variance(context: ShapeContext) -> Shapes:
    shape = context.as_nchw()
    context.needs_elements(product(shape[1 if context.message.mvn_param.across_channels else 2 :]))
    return Shapes((shape,))


def softmax(context: ShapeContext) -> Shapes:
    axis = context.axis(context.message.softmax_param.axis, "softmax_param.axis")
    context.needs_elements(context.bottom()[axis])
    return same_shape(context)


def bias(context: ShapeContext) -> Shapes:
    learned = [] if len(context.bottoms) > 1 else [_learned(context, "bias_param", "filler")]
    params = context.parameters(*learned)
    operand = context.bottoms[1] if len(context.bottoms) > 1 else params[0].shape
    _check_broadcast(context, "bias_param", operand, adds=True)
    return Shapes(same_shape(context).tops, params)


def scale(context: ShapeContext) -> Shapes:
    learned = (
        []
        if len(context.bottoms) > 1
        else [replace(_learned(context, "scale_param", "filler"), default=1)]
    )
    params = context.parameters(*learned)
    operand = context.bottoms[1] if len(context.bottoms) > 1 else params[0].shape
    _check_broadcast(context, "scale_param", operand, adds=False)
    if context.message.scale_param.bias_term:
        if not context.stored:
            if context.bottoms[0] is not None:
                context.axis(context.message.scale_param.axis, "scale_param.axis")
            params += (Param(operand, "scale_param.bias_filler"),)
        elif len(params) + len(context.bottoms) < 3:
            # The inner Bias layer is made from the same message, so it takes the scale's blob.
            params *= 2
        for param in (params[0], params[-1]):
            _check_broadcast(context, "scale_param", param.shape, adds=True)
    return Shapes(same_shape(context).tops, params)


def _learned(context: ShapeContext, block: str, filler: str) -> Param:
    """The blob that spans `num_axes` axes of the bottom from `axis`."""
    if context.stored:
        return Param(context.stored[0])
    settings = getattr(context.message, block)
    if settings.num_axes < -1:
        raise bad_setting(f"{block}.num_axes", settings.num_axes, "0 or more, or -1 for the rest")
    bottom = context.bottoms[0]
    if bottom is None:
        return Param((None,) if settings.num_axes == 1 else None, f"{block}.{filler}")
    first = context.axis(settings.axis, f"{block}.axis")
    end = len(bottom) if settings.num_axes == -1 else first + settings.num_axes
    if end > len(bottom):
        allowed = f"at most {len(bottom) - first} from axis {first} of {context.describe()}"
        raise bad_setting(f"{block}.num_axes", settings.num_axes, allowed)
    return Param(bottom[first:end], f"{block}.{filler}")


def _check_broadcast(
    context: ShapeContext, block: str, operand: InferredShape, *, adds: bool
) -> None:
    """The operand must equal a run of the bottom's axes that starts at `axis`."""
    bottom = context.bottoms[0]
    if bottom is None or operand is None:
        return
    first = context.axis(getattr(context.message, block).axis, f"{block}.axis") if operand else 0
    end = first + len(operand)
    if shapes_differ(bottom[first:end], operand):
        raise _mismatch(context, operand, first)
    if adds or product(bottom[:first]) == 0:
        context.needs_elements(product(bottom[end:]))


def _mismatch(context: ShapeContext, operand: tuple[int | None, ...], axis: int) -> Refusal:
    bottom = context.bottom()
    place = f"the axes of {context.describe()} from axis {axis} on"
    if len(context.bottoms) == 1 or operand != context.bottoms[1]:
        says = f"has a {shape_text(operand)} blob written in it, which does not match {place}"
        return Refusal(codes.BAD_INLINE_BLOB, says, "correct the blob's `shape`", "blobs")
    fix = "give the second bottom those sizes, with no axes of size 1 to spare"
    for start in range(len(bottom) - len(operand) + 1):
        if bottom[start : start + len(operand)] == operand:
            fix = f"set `axis: {start}`"
    if len(operand) == 4 and operand[2:] == (1, 1) and operand[:2] == bottom[:2]:
        fix = f"Flatten the second bottom to {shape_text(operand[:2])}, and set `axis: 0`"
    says = f"needs {context.describe(1)} to match {place}"
    return Refusal(codes.SHAPE_MISMATCH, says, fix, "bottom[1]")


def _within_channel_is_safe(kind: LayerType, message: Message, _: Dialect) -> LayerType:
    settings = message.lrn_param
    is_safe = settings.norm_region == settings.WITHIN_CHANNEL
    return kind if is_safe else replace(kind, in_place=InPlace.UNSAFE)


def has_stored_statistics(settings: Message, phase: str) -> bool:
    is_stated = settings.HasField("use_global_stats")
    return bool(settings.use_global_stats) if is_stated else phase == "TEST"


def batch_norm_affine(call: AffineCall) -> Affine | None:
    settings, (sums, squares, (weight,)) = call.message.batch_norm_param, call.params[:3]
    if not has_stored_statistics(settings, call.phase):
        return None
    share = 1 / weight if weight else 0
    return standardising(sums * share, squares * share, settings.eps)


def _scale_affine(call: AffineCall) -> Affine | None:
    settings = call.message.scale_param
    if not _is_by_channel(call, settings.axis):
        return None
    return Affine(call.params[0], call.params[-1] if settings.bias_term else 0)


def _bias_affine(call: AffineCall) -> Affine | None:
    is_by_channel = _is_by_channel(call, call.message.bias_param.axis)
    return Affine(offset=call.params[0]) if is_by_channel else None


def _is_by_channel(call: AffineCall, axis: int) -> bool:
    """Whether the parameters, laid over the bottom from this axis on, vary along no other."""
    return all(
        length == 1 or at == 1
        for param in call.params
        for at, length in enumerate(param.shape, start=axis % call.rank)
    )


_STATISTICS = (ParamRole.MEAN, ParamRole.VARIANCE, ParamRole.FACTOR)
_SCALE_AND_BIAS = (ParamRole.SCALE, ParamRole.BIAS)
_affine = partial(same_shape_type, learns=True, fusable=True)
TYPES = (
    _affine(
        "BatchNorm",
        batch_norm,
        "batch_norm_param",
        param_roles=_STATISTICS,
        is_intermediate=True,
        channel_affine=batch_norm_affine,
    ),
    _affine(
        "Bias",
        bias,
        "bias_param",
        bottoms=(1, 2),
        param_roles=(ParamRole.BIAS,),
        channel_affine=_bias_affine,
    ),
    _affine(
        "Scale",
        scale,
        "scale_param",
        bottoms=(1, 2),
        param_roles=_SCALE_AND_BIAS,
        channel_affine=_scale_affine,
        is_intermediate=True,
    ),
    same_shape_type(
        "LRN",
        local_response,
        "lrn_param",
        engine="lrn_param",
        adjust=_within_channel_is_safe,
        is_intermediate=True,
    ),
    LayerType("MVN", mean_variance, ("mvn_param",), keeps_positions=True),
    same_shape_type(
        "Softmax",
        softmax,
        "softmax_param",
        engine="softmax_param",
        bottoms_fix="give only the scores; the layer that takes labels is SoftmaxWithLoss",
        gives_probabilities=True,
    ),
)
