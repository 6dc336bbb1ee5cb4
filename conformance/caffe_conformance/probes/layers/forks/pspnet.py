"""Recipes and mutants for PSPNet's BN."""

from collections.abc import Mapping
from dataclasses import replace

from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import computes, defaults, ignores, reorders
from caffe_conformance.probes.mutants.mutant import with_extension


def _batch_norm(draw: RecipeContext) -> Plan:
    settings = {"eps": draw.maybe(0.5, 0.01), "frozen": draw.flag(), "momentum": draw.seldom(0.5)}
    return Plan([draw.read(4, 2, 3)], settings, weights=(*[values.GRID] * 3, values.POSITIVE))


RECIPES: Mapping[str, Recipe] = {"BN": _batch_norm}

IDENTIFYING_LAYER = ((1, 1, 5, 5), 'type: "BN" bn_param { frozen: true }')


MUTANTS = with_extension(
    "pspnet",
    nets.params(
        "NET-PSPNET", "holds two blobs, as SegNet's does", "BN", lambda _, shapes: shapes[:2]
    ),
    *ignores("LAY-PSPNET-BN", "BN", "eps frozen"),
    *defaults("LAY-PSPNET-BN", "BN", eps=1e-3),
    reorders("LAY-PSPNET-BN", "takes the statistics first", "BN", "params", (2, 3, 0, 1)),
    computes(
        "LAY-PSPNET-BN",
        "uses the batch's statistics in TEST",
        "BN",
        lambda c, right: right(replace(c, phase="TRAIN")),
    ),
)
