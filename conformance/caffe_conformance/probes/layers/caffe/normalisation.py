"""Recipes and mutants for the layers that normalise, scale or shift values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import ANY_RANK, Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import (
    computes,
    defaults,
    edited,
    edits,
    gives,
    ignores,
    reads,
)
from caffe_conformance.probes.mutants.mutant import Wrong
from caffe_conformance.probes.mutants.rewriting import setting, without
from caffe_conformance.spec.contract import Array


def _softmax(draw: RecipeContext) -> Plan:
    bottom = draw.input(draw.shape(), values.STEEP) if draw.one_in(5) else draw.read(*ANY_RANK)
    return Plan([bottom], {"axis": draw.axis(bottom.rank, default=1)[1]})


def _batch_norm(draw: RecipeContext) -> Plan:
    settings = {"use_global_stats": draw.flag(), "eps": draw.maybe(0.5, 0.01)}
    if settings["use_global_stats"] is False and settings["eps"] is None:
        bottom = draw.input(draw.shape(), values.distinct)
    else:
        bottom = draw.read()
    # A factor of 0 leaves only `eps` to divide by.
    factor = draw.pick(1, 2, 0.5, 0)
    stored = (values.GRID, values.POSITIVE, values.among(factor))
    if factor == 0:
        settings["eps"] = settings["eps"] or 0.25
    return Plan([bottom], settings, weights=stored)


def _mean_variance(draw: RecipeContext) -> Plan:
    settings = {
        "normalize_variance": draw.flag(),
        "across_channels": draw.flag(),
        "eps": draw.maybe(0.5, 0.125),
    }
    if settings["normalize_variance"] is not False and settings["eps"] is None:
        return Plan([draw.input(draw.shape(4, 2, 3), values.distinct)], settings)
    return Plan([draw.read(4, 2, 3)], settings)


def _bias(draw: RecipeContext) -> Plan:
    bottom = draw.read(*ANY_RANK)
    axis, written = draw.axis(bottom.rank, default=1)
    span = draw.pick(1, *range(bottom.rank - axis + 1))
    if draw.one_in(3):
        return Plan([bottom, draw.like(bottom.shape[axis : axis + span])], {"axis": written})
    num_axes = draw.pick(None if span == 1 else span, -1)
    return Plan([bottom], {"axis": written, "num_axes": num_axes})


def _scale(draw: RecipeContext) -> Plan:
    plan = _bias(draw)
    return replace(plan, settings=plan.settings | {"bias_term": draw.flag()})


def _local_response(draw: RecipeContext) -> Plan:
    settings = {
        "local_size": draw.maybe(1, 3, 7),
        "alpha": draw.maybe(0.5, 4),
        "beta": draw.maybe(0.5, 1),
        "k": draw.maybe(2, 0.5),
        "norm_region": draw.maybe("WITHIN_CHANNEL", "ACROSS_CHANNELS"),
    }
    return Plan([draw.read(4)], settings)


RECIPES: Mapping[str, Recipe] = {
    "Softmax": _softmax,
    "BatchNorm": _batch_norm,
    "MVN": _mean_variance,
    "Bias": _bias,
    "Scale": _scale,
    "LRN": _local_response,
}


def _alpha_times(factor: Callable[[Any], float], region: str) -> Wrong:
    def tops(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
        param = call.message.lrn_param
        scaled = edited(call, setting(alpha=param.alpha * factor(param)))
        return right(scaled if param.norm_region == getattr(param, region) else call)

    return tops


def _within_uses_k(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    param = call.message.lrn_param
    if param.norm_region != param.WITHIN_CHANNEL:
        return right(call)
    return [right(edited(call, setting(alpha=param.alpha / param.k)))[0] * param.k**-param.beta]


def _uses_batch(call: LayerCall) -> bool:
    param = call.message.batch_norm_param
    return not (
        param.use_global_stats if param.HasField("use_global_stats") else call.phase == "TEST"
    )


def _unbiased(count: Callable[[LayerCall], int]) -> Callable[[LayerCall, Array], Array]:
    return lambda call, y: y * np.sqrt(1 - 1 / count(call))


def _per_sample(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    return [np.concatenate([right(replace(call, bottoms=[x[None]]))[0] for x in call.x])]


def _eps_under_root(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    param = call.message.mvn_param
    centred = right(edited(call, setting(normalize_variance=False)))[0]
    variance = (centred**2).mean((1, 2, 3) if param.across_channels else (2, 3), keepdims=True)
    return [centred / np.sqrt(variance + param.eps) if param.normalize_variance else centred]


def _softmax_over(
    shift: Callable[[Array], Array], flat: bool = False
) -> Callable[[LayerCall, Array], Array]:
    def softmax(call: LayerCall, _: Array) -> Array:
        axis = call.message.softmax_param.axis % call.x.ndim
        powers = np.exp(call.x - shift(call.x))
        return np.asarray(
            powers / powers.sum(tuple(range(axis, call.x.ndim)) if flat else axis, keepdims=True)
        )

    return softmax


def _from_the_end(block: str) -> Wrong:
    """NumPy's broadcasting, wherever the sizes allow it."""

    def tops(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
        operand = (*call.bottoms, *call.params)[1]
        axis = call.x.ndim - operand.ndim
        fits = operand.ndim and call.x.shape[axis:] == operand.shape
        return right(
            edited(call, lambda x: setattr(getattr(x, block), "axis", axis)) if fits else call
        )

    return tops


def _bias_before_factor(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    if not call.message.scale_param.bias_term:
        return right(call)
    factor = (*call.bottoms, *call.params)[1]
    return right(replace(call, params=[*call.params[:-1], call.params[-1] * factor]))


MUTANTS = (
    nets.params("NET-NORM", "BatchNorm holds two blobs", "BatchNorm", lambda _, shapes: shapes[:2]),
    nets.params(
        "NET-NORM",
        "BatchNorm's factor is a scalar",
        "BatchNorm",
        lambda _, shapes: [*shapes[:2], ()],
    ),
    nets.tops("NET-NORM", "MVN keeps its bottom's shape", "MVN", nets.like_bottom(0)),
    *nets.ignores("NET-SCALE", "Scale", "axis num_axes bias_term"),
    *nets.ignores("NET-SCALE", "Bias", "axis num_axes"),
    *nets.defaults("NET-SCALE", "Scale", bias_term=True),
    nets.params(
        "NET-SCALE",
        "keeps a factor beside a second bottom",
        "Scale Bias",
        lambda x, shapes: [(1,)] * (len(x.bottom) - 1) + list(shapes),
    ),
    *nets.unchecked("NET-ELEMENTWISE", AXIS_OUT_OF_RANGE="Softmax"),
    *nets.unchecked(
        "NET-NORM", BAD_SETTING="LRN", WRONG_RANK="LRN MVN", LEARNABLE_STATISTICS="BatchNorm"
    ),
    *nets.unchecked("NET-SCALE", SHAPE_MISMATCH="Scale Bias", BAD_SETTING="Scale Bias"),
    *ignores("LAY-LRN-ACROSS", "LRN", "k alpha beta local_size"),
    *defaults("LAY-LRN-ACROSS", "LRN", alpha=1e-4, beta=0.5, k=2, local_size=3),
    computes(
        "LAY-LRN-ACROSS",
        "does not divide alpha",
        "LRN",
        _alpha_times(lambda p: p.local_size, "ACROSS_CHANNELS"),
    ),
    *ignores("LAY-LRN-WITHIN", "LRN", "norm_region"),
    computes(
        "LAY-LRN-WITHIN",
        "divides alpha by the side",
        "LRN",
        _alpha_times(lambda p: p.local_size, "WITHIN_CHANNEL"),
    ),
    computes("LAY-LRN-WITHIN", "uses k", "LRN", _within_uses_k),
    reads(
        "LAY-BATCHNORM",
        "ignores the third blob",
        "BatchNorm",
        "params",
        2,
        lambda _, f: np.ones_like(f),
    ),
    reads(
        "LAY-BATCHNORM",
        "multiplies by the third blob",
        "BatchNorm",
        "params",
        2,
        lambda _, f: np.where(f, 1 / f, 0),
    ),
    reads(
        "LAY-BATCHNORM",
        "reads a third blob of 0 as 1",
        "BatchNorm",
        "params",
        2,
        lambda _, f: np.where(f, f, 1),
    ),
    *ignores("LAY-BATCHNORM", "BatchNorm", "eps"),
    *defaults("LAY-BATCHNORM", "BatchNorm", eps=1e-3),
    edits(
        "LAY-BATCHNORM",
        "adds no eps by default",
        "BatchNorm",
        setting(eps=lambda p: p.eps * p.HasField("eps")),
    ),
    *ignores("LAY-BATCHNORM-BATCH", "BatchNorm", "use_global_stats"),
    *defaults("LAY-BATCHNORM-BATCH", "BatchNorm", use_global_stats=True),
    gives(
        "LAY-BATCHNORM-BATCH",
        "divides by one less",
        "BatchNorm",
        lambda c, y: _unbiased(lambda _: y.size // y.shape[1])(c, y) if _uses_batch(c) else y,
    ),
    computes("LAY-BATCHNORM-BATCH", "normalises each sample alone", "BatchNorm", _per_sample),
    *ignores("LAY-MVN", "MVN", "eps across_channels normalize_variance"),
    computes("LAY-MVN", "adds eps under the root", "MVN", _eps_under_root),
    *ignores("LAY-SOFTMAX", "Softmax", "axis"),
    *defaults("LAY-SOFTMAX", "Softmax", axis=-1),
    gives(
        "LAY-SOFTMAX", "flattens the axes from axis on", "Softmax", _softmax_over(np.max, flat=True)
    ),
    gives("LAY-SOFTMAX", "subtracts no maximum", "Softmax", _softmax_over(np.zeros_like)),
    gives("LAY-SOFTMAX", "subtracts the whole blob's maximum", "Softmax", _softmax_over(np.max)),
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
)
