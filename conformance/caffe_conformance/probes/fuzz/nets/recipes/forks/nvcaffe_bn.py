"""Recipes for NVCaffe's BatchNorm."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext
from caffe_conformance.probes.fuzz.nets.recipes.caffe import normalisation


def _batch_norm(draw: RecipeContext) -> Plan:
    if draw.one_in(4):
        return normalisation.RECIPES["BatchNorm"](draw)
    switches: list[Fields] = [{"scale_bias": True}, {"scale_filler": {"value": 1}}]
    settings = draw.pick(*switches) | {"eps": draw.maybe(0.5, 0), "use_global_stats": draw.flag()}
    return Plan([draw.read(4, 2, 5)], settings, weights=(values.GRID, values.POSITIVE))


RECIPES: Mapping[str, Recipe] = {"BatchNorm": _batch_norm}
