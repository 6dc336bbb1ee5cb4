"""Activations and the other layers that work on each element by itself."""

import math
from functools import reduce

from caffe_conformance.findings.codes import shapes as codes
from caffe_conformance.layers.agreement import ranked_bottoms, require_agreement
from caffe_conformance.layers.shape_rule import (
    Param,
    Refusal,
    Setup,
    Shapes,
    bad_setting,
    conflict,
    wrong_count,
)
from caffe_conformance.layers.sizes import count, differ, merged, product, show


def same_shape(layer: Setup) -> Shapes:
    shape = layer.bottoms[0]
    # The copy makes a scalar of a bottom that was never shaped, as Caffe does.
    return Shapes((None if shape is None else (*shape,),))


def absolute_value(layer: Setup) -> Shapes:
    layer.not_in_place()
    return same_shape(layer)


def exponential(layer: Setup) -> Shapes:
    base = layer.message.exp_param.base
    if base != -1 and not 0 < base < math.inf:
        raise bad_setting("exp_param.base", base, "positive, or -1 for e")
    return same_shape(layer)


def logarithm(layer: Setup) -> Shapes:
    base = layer.message.log_param.base
    if base == 1 or (base != -1 and not 0 < base < math.inf):
        raise bad_setting("log_param.base", base, "positive and not 1, or -1 for e")
    return same_shape(layer)


def prelu(layer: Setup) -> Shapes:
    params = channel_factors(layer, "prelu_param", "filler")
    layer.needs_elements(product(layer.as_nchw()[1:]))
    return Shapes(same_shape(layer).tops, params)


def channel_factors(layer: Setup, block: str, filler: str) -> tuple[Param, ...]:
    """One learned factor for each channel of a 2- to 4-axis bottom, or one for them all."""
    if layer.bottoms[0] is not None and len(layer.bottom()) < 2:
        raise layer.wrong_rank("at least 2 axes")
    channels = layer.as_nchw()[1]
    shape = () if getattr(layer.message, block).channel_shared else (channels,)
    if layer.stored and differ(count(layer.stored[0]), count(shape)):
        raise Refusal(
            codes.BAD_INLINE_BLOB,
            f"needs a blob of {count(shape)} values, but the one written in it is "
            f"{show(layer.stored[0])}",
            "give one value for each channel, or a single one with `channel_shared: true`",
            "blobs",
        )
    return layer.parameters(Param(shape, f"{block}.{filler}"))


def eltwise(layer: Setup) -> Shapes:
    settings = layer.message.eltwise_param
    if len(settings.coeff) not in (0, len(layer.bottoms)):
        allowed = f"once for each of the {len(layer.bottoms)} bottoms, or not at all"
        raise wrong_count("eltwise_param.coeff", len(settings.coeff), allowed)
    if settings.coeff and settings.operation == settings.PROD:
        raise conflict("eltwise_param", "operation: PROD", "coeff")
    known = ranked_bottoms(layer)
    for other in known[1:]:
        require_agreement(layer, known[0], other, "bottoms of one shape")
    return Shapes(((*reduce(merged, map(layer.bottom, known)),) if known else None,))
