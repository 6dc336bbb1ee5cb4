"""Recipes for PSPNet's BN."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext


def _batch_norm(draw: RecipeContext) -> Plan:
    settings = {"eps": draw.maybe(0.5, 0.01), "frozen": draw.flag(), "momentum": draw.seldom(0.5)}
    return Plan([draw.read(4, 2, 3)], settings, weights=(*[values.GRID] * 3, values.POSITIVE))


RECIPES: Mapping[str, Recipe] = {"BN": _batch_norm}
