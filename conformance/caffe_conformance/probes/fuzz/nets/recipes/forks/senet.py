"""Recipes for Axpy."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext


def _axpy(draw: RecipeContext) -> Plan:
    scaled = draw.read(4, 2, 3)
    factors = draw.like(scaled.shape[:2] + draw.pick((1, 1), (), (2,)))
    return Plan([factors, scaled, draw.like(scaled.shape)])


RECIPES: Mapping[str, Recipe] = {"Axpy": _axpy}
