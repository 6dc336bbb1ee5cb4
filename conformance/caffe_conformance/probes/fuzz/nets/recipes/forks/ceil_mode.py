"""Recipes for Pooling with `ceil_mode`."""

from collections.abc import Mapping
from dataclasses import replace

from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.fuzz.nets.recipes.caffe import pooling


def _pooling(draw: RecipeContext) -> Plan:
    ceil_mode = draw.pick(False, True, None)
    plan = pooling.RECIPES["Pooling"](draw)
    return replace(plan, settings=plan.settings | {"ceil_mode": ceil_mode})


RECIPES: Mapping[str, Recipe] = {"Pooling": _pooling}
