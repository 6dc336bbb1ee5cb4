"""Recipes for darknet2caffe's Pooling."""

from collections.abc import Mapping
from dataclasses import replace

from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.fuzz.nets.recipes.caffe import pooling


def _pooling(draw: RecipeContext) -> Plan:
    if draw.one_in(3):
        return Plan([draw.read(4)], {"kernel_size": 2, "stride": 1}, exact=True)
    # The added window may be empty, and then holds -FLT_MAX or NaN.
    return replace(pooling.RECIPES["Pooling"](draw), final=True)


RECIPES: Mapping[str, Recipe] = {"Pooling": _pooling}
