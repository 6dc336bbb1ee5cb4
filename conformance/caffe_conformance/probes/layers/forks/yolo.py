"""Recipes and mutants for darknet2caffe's Upsample and Mish."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.layers.caffe import elementwise
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import gives
from caffe_conformance.probes.mutants.mutant import with_extension


def _upsample(draw: RecipeContext) -> Plan:
    return Plan([draw.read(4)], {"scale": draw.pick(2, 3, None)}, exact=True)


RECIPES: Mapping[str, Recipe] = {"Upsample": _upsample, "Mish": elementwise.RECIPES["Sigmoid"]}

IDENTIFYING_LAYER = ((1, 1, 5, 5), 'type: "Upsample"')


MUTANTS = with_extension(
    "yolo",
    *nets.defaults("NET-YOLO", "Upsample", scale=2),
    *nets.unchecked("NET-YOLO", BAD_SETTING="Upsample"),
    gives(
        "LAY-YOLO-UPSAMPLE",
        "tiles the whole map",
        "Upsample",
        lambda c, _: np.tile(c.x, (c.message.upsample_param.scale,) * 2),
    ),
    gives("LAY-MISH", "computes Swish", "Mish", lambda c, _: c.x / (1 + np.exp(-c.x))),
    gives(
        "LAY-MISH", "overflows", "Mish", lambda c, y: np.where(np.isinf(np.exp(2 * c.x)), np.nan, y)
    ),
)
