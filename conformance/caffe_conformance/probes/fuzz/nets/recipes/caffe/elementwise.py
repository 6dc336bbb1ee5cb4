"""Recipes for the layers that work element by element."""

from collections.abc import Mapping
from dataclasses import replace

from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import ANY_RANK, Fields, Plan, Recipe, RecipeContext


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
