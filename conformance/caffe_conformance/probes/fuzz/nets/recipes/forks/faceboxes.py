"""Recipes for the PriorBox of FaceBoxes."""

from collections.abc import Mapping
from dataclasses import replace

from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.fuzz.nets.recipes.forks import ssd


def _prior_box(draw: RecipeContext) -> Plan:
    plan = ssd.RECIPES["PriorBox"](draw)
    if draw.one_in(3):
        return plan
    # Only these fill exactly the room that the fork reserves for three sizes.
    sizes = draw.pick([32, 64, 128], [64, 5, 32])
    larger = draw.maybe([2 * size for size in sizes])
    dense = {"min_size": sizes, "max_size": larger, "aspect_ratio": None}
    return replace(plan, settings=plan.settings | dense)


RECIPES: Mapping[str, Recipe] = {"PriorBox": _prior_box}
