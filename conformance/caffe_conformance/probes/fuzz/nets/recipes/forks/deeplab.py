"""Recipes for Interp."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext


def _interp(draw: RecipeContext) -> Plan:
    size = {"height": draw.number(1, 8), "width": draw.number(1, 8)}
    zoom, shrink = {"zoom_factor": draw.pick(2, 3, 1)}, {"shrink_factor": draw.pick(2, 3, 1)}
    settings: Fields = {
        **draw.pick(zoom, size, shrink, zoom | shrink, zoom | size, zoom | shrink | size)
    }
    settings |= {"pad_beg": draw.seldom(-1), "pad_end": draw.seldom(-1, -2)}
    return Plan([draw.read(4, 4, 4, 3, 2)], settings)


RECIPES: Mapping[str, Recipe] = {"Interp": _interp}
