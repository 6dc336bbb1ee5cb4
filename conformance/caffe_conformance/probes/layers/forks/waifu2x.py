"""Recipes and mutants for CropCenter."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import gives
from caffe_conformance.probes.mutants.mutant import with_extension


def _crop_center(draw: RecipeContext) -> Plan:
    bottom = draw.read(4, 4, 2, 3)
    margins = [draw.number(0, (size - 1) // 2) for size in bottom.shape]
    return Plan([bottom], {"crop_size": margins}, exact=True)


RECIPES: Mapping[str, Recipe] = {"CropCenter": _crop_center}

IDENTIFYING_LAYER = (
    (1, 1, 5, 5),
    'type: "CropCenter" crop_center_param { crop_size: [0, 0, 1, 2] }',
)


MUTANTS = with_extension(
    "waifu2x",
    nets.tops(
        "NET-WAIFU2X",
        "cuts one end only",
        "CropCenter",
        lambda x, top: np.add(top, x.message.crop_center_param.crop_size).tolist(),
    ),
    *nets.unchecked("NET-WAIFU2X", CROP_TOO_LARGE="CropCenter", BAD_SETTING="CropCenter"),
    gives(
        "LAY-CROP-CENTER",
        "crops from the first corner",
        "CropCenter",
        lambda c, y: c.x[*map(slice, y.shape)],
    ),
)
