"""Activations and the other layers that work on each element by itself."""

import math
from dataclasses import replace
from functools import partial, reduce

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.agreement import ranked_bottoms, require_agreement
from caffe_conformance.net.layers.layer_type import (
    ANY,
    BottomRole,
    InPlace,
    LayerType,
    ParamRole,
    same_shape_type,
)
from caffe_conformance.net.layers.shape_rule import (
    Param,
    Refusal,
    ShapeContext,
    Shapes,
    bad_setting,
    conflict,
    wrong_count,
)
from caffe_conformance.net.layers.sizes import count, differ, merged, product
from caffe_conformance.spec.dialects import CAFFE_MASTER, Dialect
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.text import shape_text


def same_shape(context: ShapeContext) -> Shapes:
    shape = context.bottoms[0]
    # The copy makes a scalar of a bottom that was never shaped, as Caffe does.
    return Shapes((None if shape is None else (*shape,),))


def absolute_value(context: ShapeContext) -> Shapes:
    context.not_in_place()
    return same_shape(context)


def exponential(context: ShapeContext) -> Shapes:
    base = context.message.exp_param.base
    if base != -1 and not 0 < base < math.inf:
        raise bad_setting("exp_param.base", base, "positive, or -1 for e")
    return same_shape(context)


def logarithm(context: ShapeContext) -> Shapes:
    base = context.message.log_param.base
    if base == 1 or (base != -1 and not 0 < base < math.inf):
        raise bad_setting("log_param.base", base, "positive and not 1, or -1 for e")
    return same_shape(context)


def prelu(context: ShapeContext) -> Shapes:
    params = channel_factors(context, "prelu_param", "filler", default=0.25)
    context.needs_elements(product(context.as_nchw()[1:]))
    return Shapes(same_shape(context).tops, params)


def channel_factors(
    context: ShapeContext, block: str, filler: str, default: float
) -> tuple[Param, ...]:
    """One learned factor for each channel of a 2- to 4-axis bottom, or one for them all."""
    if context.bottoms[0] is not None and len(context.bottom()) < 2:
        raise context.wrong_rank("at least 2 axes")
    channels = context.as_nchw()[1]
    shape = () if getattr(context.message, block).channel_shared else (channels,)
    if context.stored and differ(count(context.stored[0]), count(shape)):
        raise Refusal(
            codes.BAD_INLINE_BLOB,
            f"needs a blob of {count(shape)} values, but the one written in it is "
            f"{shape_text(context.stored[0])}",
            "give one value for each channel, or a single one with `channel_shared: true`",
            "blobs",
        )
    return context.parameters(Param(shape, f"{block}.{filler}", default))


def eltwise(context: ShapeContext) -> Shapes:
    settings = context.message.eltwise_param
    if len(settings.coeff) not in (0, len(context.bottoms)):
        allowed = f"once for each of the {len(context.bottoms)} bottoms, or not at all"
        raise wrong_count("eltwise_param.coeff", len(settings.coeff), allowed)
    if settings.coeff and settings.operation == settings.PROD:
        raise conflict("eltwise_param", "operation: PROD", "coeff")
    known = ranked_bottoms(context)
    for other in known[1:]:
        require_agreement(context, known[0], other, "bottoms of one shape")
    return Shapes(((*reduce(merged, map(context.bottom, known)),) if known else None,))


def _fractional_power(kind: LayerType, message: Message, _: Dialect) -> LayerType:
    is_whole = message.power_param.power.is_integer()
    return kind if is_whole else replace(kind, bottom_roles=(BottomRole.POSITIVE,))


def _product_is_safe(kind: LayerType, message: Message, _: Dialect) -> LayerType:
    settings = message.eltwise_param
    return kind if settings.operation == settings.PROD else replace(kind, in_place=InPlace.UNSAFE)


_fusable = partial(same_shape_type, fusable=True)
_curve = partial(_fusable, is_approximated=True)
TYPES = (
    _fusable("AbsVal", absolute_value),
    _curve("BNLL", same_shape),
    _fusable("Clip", same_shape, "clip_param", dialects=(CAFFE_MASTER.name,)),
    _fusable("Dropout", same_shape, "dropout_param", is_intermediate=True),
    _curve("ELU", same_shape, "elu_param", is_intermediate=True),
    same_shape_type("Exp", exponential, "exp_param"),
    same_shape_type("Log", logarithm, "log_param", bottom_roles=(BottomRole.POSITIVE,)),
    _fusable("Power", same_shape, "power_param", adjust=_fractional_power),
    _fusable(
        "PReLU",
        prelu,
        "prelu_param",
        learns=True,
        param_roles=(ParamRole.SLOPE,),
        is_intermediate=True,
    ),
    _fusable("ReLU", same_shape, "relu_param", engine="relu_param", is_intermediate=True),
    _curve(
        "Sigmoid", same_shape, "sigmoid_param", engine="sigmoid_param", gives_probabilities=True
    ),
    _curve("Swish", same_shape, "swish_param", dialects=(CAFFE_MASTER.name,)),
    _curve("TanH", same_shape, "tanh_param", engine="tanh_param"),
    same_shape_type("Threshold", same_shape, "threshold_param", has_gradient=False),
    _fusable("Eltwise", eltwise, "eltwise_param", bottoms=(2, ANY), adjust=_product_is_safe),
)
