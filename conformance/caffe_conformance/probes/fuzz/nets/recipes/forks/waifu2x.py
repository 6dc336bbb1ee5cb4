"""Recipes for CropCenter."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext


def _crop_center(draw: RecipeContext) -> Plan:
    bottom = draw.read(4, 4, 2, 3)
    margins = [draw.number(0, (size - 1) // 2) for size in bottom.shape]
    return Plan([bottom], {"crop_size": margins}, exact=True)


RECIPES: Mapping[str, Recipe] = {"CropCenter": _crop_center}
