"""Mistakes in activations, products and reductions, and in moving values about."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from caffe_conformance.formats.source import Message
from caffe_conformance.mutants.layers.builders import (
    Wrong,
    computes,
    defaults,
    edited,
    edits,
    gives,
    ignores,
    misreads,
    reads,
)
from caffe_conformance.mutants.mutant import Mutant, only_in
from caffe_conformance.mutants.rewriting import each_layer, setting, without
from caffe_conformance.runtime.call import LayerCall, LayerFunction
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.dialects import CAFFE_MASTER


def _other_way_round(_: LayerCall, matrix: Array) -> Array:
    return matrix.reshape(matrix.shape[::-1]).T


def _channels_last(_: LayerCall, x: Array) -> Array:
    return np.moveaxis(x, 1, -1).reshape(x.shape) if x.ndim > 2 else x


def _zeros(_: LayerCall, blob: Array) -> Array:
    return np.zeros_like(blob)


def _rounded(_: LayerCall, blob: Array) -> Array:
    return np.asarray(np.rint(blob))


def _from_the_end(block: str) -> Wrong:
    """NumPy's broadcasting, wherever the sizes allow it."""

    def tops(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
        operand = (*step.bottoms, *step.params)[1]
        axis = step.x.ndim - operand.ndim
        fits = operand.ndim and step.x.shape[axis:] == operand.shape
        return right(
            edited(step, lambda x: setattr(getattr(x, block), "axis", axis)) if fits else step
        )

    return tops


def _bias_before_factor(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
    if not step.message.scale_param.bias_term:
        return right(step)
    factor = (*step.bottoms, *step.params)[1]
    return right(replace(step, params=[*step.params[:-1], step.params[-1] * factor]))


def _two_bottoms_only(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
    shorter = edited(step, setting(coeff=lambda param: param.coeff[:2]))
    return right(replace(shorter, bottoms=step.bottoms[:2]))


def _weighted_maximum(step: LayerCall, y: Array) -> Array:
    param = step.message.eltwise_param
    terms = [coeff * x for coeff, x in zip(param.coeff, step.bottoms, strict=False)]
    return np.asarray(np.max(terms, axis=0)) if terms and param.operation == param.MAX else y


def _operation_as(layer_type: str, right: str, wrong: str) -> Mutant:
    def choose(param: Message) -> object:
        return wrong if param.operation == getattr(param, right) else param.operation

    clause = f"LAY-{layer_type.upper()}"
    return edits(clause, f"computes {right} as {wrong}", layer_type, setting(operation=choose))


def _lower_index_first(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
    falling = step.x - 1e-6 * np.arange(step.x.size).reshape(step.x.shape) / step.x.size
    return right(replace(step, bottoms=[falling]))


def _slope_as_maximum(step: LayerCall, _: Array) -> Array:
    return np.asarray(np.maximum(step.x, step.message.relu_param.negative_slope * step.x))


def _shift_first(name: str) -> Mutant:
    edit = setting(shift=lambda param: param.shift * param.scale)
    return edits(f"LAY-{name.upper()}", "shifts before it scales", name, edit)


def _centred(step: LayerCall, y: Array) -> Array:
    starts = [(size - kept) // 2 for size, kept in zip(step.x.shape, y.shape, strict=True)]
    region = tuple(slice(at, at + kept) for at, kept in zip(starts, y.shape, strict=True))
    return y if step.message.crop_param.offset else np.asarray(step.x[region])


def _one_offset_on_first_axis(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
    param = step.message.crop_param
    zeros = [0] * (step.x.ndim - param.axis % step.x.ndim - 1) * (len(param.offset) == 1)
    return right(edited(step, setting(offset=[*param.offset, *zeros])))


_MASTER_ONLY = (
    edits("LAY-CLIP", "clips at 0 below", "Clip", setting(min=0)),
    gives("LAY-CLIP", "lets max win", "Clip", lambda s, y: np.minimum(y, s.message.clip_param.max)),
    *ignores("LAY-SWISH", "Swish", "beta"),
    gives(
        "LAY-SWISH",
        "scales the factor by beta too",
        "Swish",
        lambda s, y: y * s.message.swish_param.beta,
    ),
)

MUTANTS = (
    computes(
        "LAY-INNER-PRODUCT",
        "ignores transpose",
        "InnerProduct",
        lambda s, right: right(edited(s, without("transpose"))),
    ),
    reads(
        "LAY-INNER-PRODUCT",
        "reads weights column by column",
        "InnerProduct",
        "params",
        0,
        _other_way_round,
    ),
    reads(
        "LAY-INNER-PRODUCT",
        "flattens with the channels last",
        "InnerProduct",
        "bottoms",
        0,
        _channels_last,
    ),
    reads("LAY-INNER-PRODUCT", "drops the bias", "InnerProduct", "params", 1, _zeros),
    reads("LAY-EMBED", "reads weights column by column", "Embed", "params", 0, _other_way_round),
    reads("LAY-EMBED", "drops the bias", "Embed", "params", 1, _zeros),
    reads("LAY-EMBED", "rounds indices", "Embed", "bottoms", 0, _rounded),
    computes("LAY-SCALE", "broadcasts from the last axis", "Scale", _from_the_end("scale_param")),
    computes("LAY-SCALE", "adds the bias first", "Scale", _bias_before_factor),
    *ignores("LAY-SCALE", "Scale", "bias_term axis"),
    edits(
        "LAY-SCALE",
        "drops the bias beside a second bottom",
        "Scale",
        lambda x: len(x.bottom) > 1 and without("bias_term")(x),
    ),
    computes("LAY-BIAS", "broadcasts from the last axis", "Bias", _from_the_end("bias_param")),
    *ignores("LAY-BIAS", "Bias", "axis"),
    *ignores("LAY-ELTWISE", "Eltwise", "coeff"),
    *defaults("LAY-ELTWISE", "Eltwise", operation="PROD"),
    _operation_as("Eltwise", "MAX", "SUM"),
    _operation_as("Eltwise", "PROD", "SUM"),
    edits(
        "LAY-ELTWISE",
        "keeps only the sign of coeff",
        "Eltwise",
        setting(coeff=lambda p: np.sign(p.coeff).tolist()),
    ),
    computes("LAY-ELTWISE", "reads two bottoms at most", "Eltwise", _two_bottoms_only),
    gives("LAY-ELTWISE", "applies coeff to MAX", "Eltwise", _weighted_maximum),
    gives(
        "LAY-ELTWISE",
        "starts MAX from 0",
        "Eltwise",
        lambda s, y: (
            np.maximum(y, 0)
            if s.message.eltwise_param.operation == s.message.eltwise_param.MAX
            else y
        ),
    ),
    *ignores("LAY-REDUCTION", "Reduction", "coeff"),
    *(_operation_as("Reduction", name, "SUM") for name in ("ASUM", "SUMSQ", "MEAN")),
    edits(
        "LAY-REDUCTION",
        "ignores coeff for MEAN",
        "Reduction",
        setting(coeff=lambda p: 1 if p.operation == p.MEAN else p.coeff),
    ),
    computes("LAY-ARGMAX", "puts the lower index first", "ArgMax", _lower_index_first),
    gives(
        "LAY-ARGMAX",
        "puts the best last",
        "ArgMax",
        lambda s, y: np.flip(
            y, s.message.argmax_param.axis if s.message.argmax_param.HasField("axis") else 2
        ),
    ),
    gives(
        "LAY-ARGMAX",
        "puts values before indices",
        "ArgMax",
        lambda s, y: y if s.message.argmax_param.HasField("axis") else y[:, ::-1],
    ),
    edits(
        "LAY-ARGMAX",
        "gives indices along an axis",
        "ArgMax",
        setting(out_max_val=lambda p: p.out_max_val and not p.HasField("axis")),
    ),
    *ignores("LAY-RELU", "ReLU", "negative_slope"),
    gives("LAY-RELU", "takes the larger of x and slope times x", "ReLU", _slope_as_maximum),
    gives("LAY-RELU", "stops at 6", "ReLU", lambda _, y: np.minimum(y, 6)),
    gives("LAY-RELU", "turns NaN into 0", "ReLU", lambda _, y: np.where(np.isnan(y), 0, y)),
    reads(
        "LAY-PRELU",
        "uses the first slope for all",
        "PReLU",
        "params",
        0,
        lambda _, a: np.full_like(a, a.flat[0]),
    ),
    reads(
        "LAY-PRELU", "keeps slopes within 0 and 1", "PReLU", "params", 0, lambda _, a: a.clip(0, 1)
    ),
    *ignores("LAY-ELU", "ELU", "alpha"),
    gives(
        "LAY-ELU",
        "scales both sides by alpha",
        "ELU",
        lambda s, y: np.where(y > 0, y * s.message.elu_param.alpha, y),
    ),
    gives("LAY-CURVES", "BNLL overflows", "BNLL", lambda s, _: np.log1p(np.exp(s.x))),
    gives(
        "LAY-CURVES", "Sigmoid overflows", "Sigmoid", lambda s, _: np.exp(s.x) / (1 + np.exp(s.x))
    ),
    gives(
        "LAY-CURVES",
        "TanH overflows",
        "TanH",
        lambda s, _: np.expm1(2 * s.x) / (np.exp(2 * s.x) + 1),
    ),
    reads(
        "LAY-CURVES", "Sigmoid saturates at 8", "Sigmoid", "bottoms", 0, lambda _, x: x.clip(-8, 8)
    ),
    *ignores("LAY-POWER", "Power", "power scale shift"),
    _shift_first("Power"),
    gives("LAY-POWER", "gives 0 for NaN", "Power", lambda _, y: np.where(np.isnan(y), 0, y)),
    *ignores("LAY-EXP", "Exp", "base scale shift"),
    _shift_first("Exp"),
    *ignores("LAY-LOG", "Log", "base scale shift"),
    *defaults("LAY-LOG", "Log", base=10),
    _shift_first("Log"),
    gives("LAY-LOG", "keeps it finite", "Log", lambda _, y: np.maximum(y, -46)),
    *ignores("LAY-THRESHOLD", "Threshold", "threshold"),
    gives(
        "LAY-THRESHOLD",
        "gives 1 at the threshold",
        "Threshold",
        lambda s, _: s.x >= s.message.threshold_param.threshold,
    ),
    gives("LAY-THRESHOLD", "gives x above it", "Threshold", lambda s, y: y * s.x),
    gives(
        "LAY-DROPOUT",
        "scales down in TEST",
        "Dropout",
        lambda s, y: y * (1 - s.message.dropout_param.dropout_ratio),
    ),
    *only_in(CAFFE_MASTER.name, *_MASTER_ONLY),
    gives(
        "LAY-RESHAPE",
        "Reshape runs column by column",
        "Reshape",
        lambda s, y: s.x.reshape(y.shape, order="F"),
    ),
    gives(
        "LAY-RESHAPE",
        "Flatten puts the channels last",
        "Flatten",
        lambda s, y: _channels_last(s, s.x).reshape(y.shape),
    ),
    computes(
        "LAY-CONCAT",
        "joins in reverse",
        "Concat",
        lambda s, right: right(replace(s, bottoms=s.bottoms[::-1])),
    ),
    gives(
        "LAY-CONCAT",
        "appends whole blobs",
        "Concat",
        lambda s, y: np.concatenate(s.bottoms, axis=None).reshape(y.shape),
    ),
    misreads("LAY-CONCAT", "ignores concat_dim", each_layer(without("concat_dim"), "Concat")),
    misreads("LAY-SLICE", "ignores slice_dim", each_layer(without("slice_dim"), "Slice")),
    misreads(
        "LAY-SLICE",
        "reads points as sizes",
        each_layer(setting(slice_point=lambda p: list(accumulate(p.slice_point))), "Slice"),
    ),
    computes(
        "LAY-SLICE",
        "cuts the storage into runs",
        "Slice",
        lambda s, right: [
            part.reshape(top.shape)
            for part, top in zip(
                np.split(s.x.ravel(), list(accumulate(t.size for t in right(s)))),
                right(s),
                strict=False,
            )
        ],
    ),
    *ignores("LAY-CROP", "Crop", "offset"),
    gives("LAY-CROP", "crops the centre by default", "Crop", _centred),
    computes("LAY-CROP", "applies a single offset to one axis", "Crop", _one_offset_on_first_axis),
    gives(
        "LAY-TILE",
        "repeats each value",
        "Tile",
        lambda s, _: s.x.repeat(s.message.tile_param.tiles, s.message.tile_param.axis),
    ),
    *ignores("LAY-TILE", "Tile", "axis"),
    reads(
        "LAY-REINDEX",
        "sorts the indices",
        "BatchReindex",
        "bottoms",
        1,
        lambda _, order: np.sort(order),
    ),
    reads(
        "LAY-REINDEX",
        "wraps an index outside the batch",
        "BatchReindex",
        "bottoms",
        1,
        lambda s, order: order % len(s.x),
    ),
    reads(
        "LAY-FILTER", "keeps only positive selectors", "Filter", "bottoms", -1, lambda _, s: s > 0
    ),
    reads(
        "LAY-FILTER", "truncates the selector", "Filter", "bottoms", -1, lambda _, s: np.trunc(s)
    ),
    reads("LAY-PARAMETER", "ignores its weights", "Parameter", "params", 0, _zeros),
)
