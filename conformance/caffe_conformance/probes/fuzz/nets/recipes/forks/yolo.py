"""Recipes for darknet2caffe's Upsample and Mish."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.fuzz.nets.recipes.caffe import elementwise


def _upsample(draw: RecipeContext) -> Plan:
    return Plan([draw.read(4)], {"scale": draw.pick(2, 3, None)}, exact=True)


RECIPES: Mapping[str, Recipe] = {"Upsample": _upsample, "Mish": elementwise.RECIPES["Sigmoid"]}
