"""Recipes for PytorchToCaffe's Upsample."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.fuzz.nets.recipes.forks.segnet import upsample_settings


def _upsample(draw: RecipeContext) -> Plan:
    return Plan([draw.read(4)], upsample_settings(draw), exact=True)


RECIPES: Mapping[str, Recipe] = {"Upsample": _upsample}
