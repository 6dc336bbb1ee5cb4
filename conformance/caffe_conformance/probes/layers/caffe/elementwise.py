"""Recipes and mutants for the layers that work element by element."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import ANY_RANK, Fields, Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import (
    computes,
    defaults,
    edited,
    edits,
    gives,
    ignores,
    operation_as,
    reads,
)
from caffe_conformance.probes.mutants.mutant import Mutant, only_in
from caffe_conformance.probes.mutants.rewriting import setting
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.dialects import CAFFE_MASTER


def _activation(**options: tuple[float, ...]) -> Recipe:
    def recipe(draw: RecipeContext) -> Plan:
        settings = {name: draw.maybe(*choices) for name, choices in options.items()}
        if draw.one_in(5):
            return Plan([draw.input(draw.shape(), values.STEEP)], settings, final=True)
        return Plan([draw.read(*ANY_RANK)], settings)

    return recipe


def _steep(**options: tuple[float, ...]) -> Recipe:
    """For functions with a jump or a pole, whose tops may not be numbers."""

    def recipe(draw: RecipeContext) -> Plan:
        settings = {name: draw.maybe(*choices) for name, choices in options.items()}
        return Plan([draw.read(*ANY_RANK, exact=True)], settings, final=True)

    return recipe


def _logarithm(draw: RecipeContext) -> Plan:
    plan = _steep(base=(2, 10, 0.5), scale=(0.5, -1), shift=(1, 3))(draw)
    return replace(plan, final=plan.settings["shift"] != 3)


def _power(draw: RecipeContext) -> Plan:
    plan = _steep(power=(2, 0.5, -1, 0, 3), scale=(0.5, -1, 0), shift=(1, -0.5))(draw)
    return replace(plan, final=plan.settings["power"] not in (None, 0, 2))


def _exponential(draw: RecipeContext) -> Plan:
    return replace(_steep(base=(2, 0.5, 1), scale=(0.5, -1, 0), shift=(1, -0.5))(draw), final=False)


def _threshold(draw: RecipeContext) -> Plan:
    return replace(_steep(threshold=(0.5, -1))(draw), final=False, exact=True)


def _clip(draw: RecipeContext) -> Plan:
    return Plan([draw.read()], {"min": draw.pick(0, -1), "max": draw.pick(1, 0.25)}, exact=True)


def _eltwise(draw: RecipeContext) -> Plan:
    first = draw.read(*ANY_RANK)
    bottoms = [first, *(draw.like(first.shape) for _ in range(draw.number(1, 2)))]
    operation = draw.pick(None, "SUM", "PROD", "MAX")
    settings: Fields = {"operation": operation}
    if draw.one_in(2) and operation != "PROD":
        settings["coeff"] = [draw.pick(1, -1, 0.5, 0) for _ in bottoms]
    return Plan(bottoms, settings)


RECIPES: Mapping[str, Recipe] = {
    "ReLU": _activation(negative_slope=(0.25, -1, 2)),
    "AbsVal": lambda draw: Plan([draw.read(*ANY_RANK)], exact=True),
    "BNLL": _activation(),
    "Clip": _clip,
    "Dropout": _activation(dropout_ratio=(0.25, 0.75)),
    "ELU": _activation(alpha=(0.5, 2, 0)),
    "Exp": _exponential,
    "Log": _logarithm,
    "Power": _power,
    "PReLU": lambda draw: Plan([draw.read(2, 4, 3)], {"channel_shared": draw.flag()}),
    "Sigmoid": _activation(),
    "Swish": _activation(beta=(2, -0.5)),
    "TanH": _activation(),
    "Threshold": _threshold,
    "Eltwise": _eltwise,
}


def _two_bottoms_only(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    shorter = edited(call, setting(coeff=lambda param: param.coeff[:2]))
    return right(replace(shorter, bottoms=call.bottoms[:2]))


def _weighted_maximum(call: LayerCall, y: Array) -> Array:
    param = call.message.eltwise_param
    terms = [coeff * x for coeff, x in zip(param.coeff, call.bottoms, strict=False)]
    return np.asarray(np.max(terms, axis=0)) if terms and param.operation == param.MAX else y


def _slope_as_maximum(call: LayerCall, _: Array) -> Array:
    return np.asarray(np.maximum(call.x, call.message.relu_param.negative_slope * call.x))


def _shift_first(name: str) -> Mutant:
    edit = setting(shift=lambda param: param.shift * param.scale)
    return edits(f"LAY-{name.upper()}", "shifts before it scales", name, edit)


MUTANTS = (
    *nets.ignores("NET-ELEMENTWISE", "PReLU", "channel_shared"),
    nets.params(
        "NET-ELEMENTWISE",
        "gives a shared slope one axis",
        "PReLU",
        lambda _, shapes: [shapes[0] or (1,)],
    ),
    *nets.unchecked("NET-ELEMENTWISE", BAD_SETTING="Exp Log", WRONG_RANK="PReLU"),
    *nets.unchecked(
        "NET-CONCAT",
        SHAPE_MISMATCH="Eltwise",
        CONFLICTING_SETTINGS="Eltwise",
        BAD_SETTING="Eltwise",
    ),
    *ignores("LAY-ELTWISE", "Eltwise", "coeff"),
    *defaults("LAY-ELTWISE", "Eltwise", operation="PROD"),
    operation_as("Eltwise", "MAX", "SUM"),
    operation_as("Eltwise", "PROD", "SUM"),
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
        lambda c, y: (
            np.maximum(y, 0)
            if c.message.eltwise_param.operation == c.message.eltwise_param.MAX
            else y
        ),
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
        lambda c, y: np.where(y > 0, y * c.message.elu_param.alpha, y),
    ),
    gives("LAY-CURVES", "AbsVal computes ReLU", "AbsVal", lambda c, _: np.maximum(c.x, 0)),
    gives("LAY-CURVES", "BNLL overflows", "BNLL", lambda c, _: np.log1p(np.exp(c.x))),
    gives(
        "LAY-CURVES", "Sigmoid overflows", "Sigmoid", lambda c, _: np.exp(c.x) / (1 + np.exp(c.x))
    ),
    gives(
        "LAY-CURVES",
        "TanH overflows",
        "TanH",
        lambda c, _: np.expm1(2 * c.x) / (np.exp(2 * c.x) + 1),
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
        lambda c, _: c.x >= c.message.threshold_param.threshold,
    ),
    gives("LAY-THRESHOLD", "gives x above it", "Threshold", lambda c, y: y * c.x),
    gives(
        "LAY-DROPOUT",
        "scales down in TEST",
        "Dropout",
        lambda c, y: y * (1 - c.message.dropout_param.dropout_ratio),
    ),
    *only_in(
        CAFFE_MASTER.name,
        edits("LAY-CLIP", "clips at 0 below", "Clip", setting(min=0)),
        gives(
            "LAY-CLIP", "lets max win", "Clip", lambda c, y: np.minimum(y, c.message.clip_param.max)
        ),
        *ignores("LAY-SWISH", "Swish", "beta"),
        gives(
            "LAY-SWISH",
            "scales the factor by beta too",
            "Swish",
            lambda c, y: y * c.message.swish_param.beta,
        ),
    ),
)
