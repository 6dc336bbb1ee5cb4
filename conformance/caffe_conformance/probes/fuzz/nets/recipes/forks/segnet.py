"""Recipes for SegNet's Upsample and BN."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext


def upsample_settings(draw: RecipeContext) -> Fields:
    size = {"upsample_h": draw.number(2, 9), "upsample_w": draw.number(2, 9)}
    padded = {"pad_out_h": draw.flag(), "pad_out_w": draw.flag()}
    ways: list[Fields] = [
        {},
        {"scale": 3},
        {"scale_h": 2, "scale_w": 3},
        padded,
        size,
        {"scale": 2, **size},
    ]
    return draw.pick(*ways)


def _upsample(draw: RecipeContext) -> Plan:
    bottom, settings = draw.read(4), upsample_settings(draw)
    height, width = bottom.shape[2:]
    plane = settings.get("upsample_h", 2 * height - 1) * settings.get("upsample_w", 2 * width - 1)
    return Plan([bottom, draw.input(bottom.shape, values.indices(plane))], settings, exact=True)


def _batch_norm(draw: RecipeContext) -> Plan:
    if draw.one_in(2):
        bottom = draw.input((draw.number(2, 3), *draw.shape(4, 2)[1:]), values.distinct)
        return Plan([bottom], {"bn_mode": draw.maybe("LEARN")}, draw.pick(1, 1, 2, 3))
    return Plan([draw.read(4, 2, 3)], {"bn_mode": "INFERENCE"})


RECIPES: Mapping[str, Recipe] = {"Upsample": _upsample, "BN": _batch_norm}
