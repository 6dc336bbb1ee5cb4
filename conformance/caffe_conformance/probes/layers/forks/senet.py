"""Recipes and mutants for Axpy."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import reads, reorders
from caffe_conformance.probes.mutants.mutant import with_extension


def _axpy(draw: RecipeContext) -> Plan:
    scaled = draw.read(4, 2, 3)
    factors = draw.like(scaled.shape[:2] + draw.pick((1, 1), (), (2,)))
    return Plan([factors, scaled, draw.like(scaled.shape)])


RECIPES: Mapping[str, Recipe] = {"Axpy": _axpy}

IDENTIFYING_LAYER = ((1, 2, 1, 1), 'type: "Axpy" bottom: "x" bottom: "x"')


MUTANTS = with_extension(
    "senet",
    nets.tops("NET-SENET", "shapes the top as the first bottom", "Axpy", nets.like_bottom(0)),
    *nets.unchecked("NET-SENET", SHAPE_MISMATCH="Axpy"),
    reorders("LAY-AXPY", "scales the third bottom", "Axpy", "bottoms", (0, 2, 1)),
    reads(
        "LAY-AXPY",
        "gives every sample the first sample's factors",
        "Axpy",
        "bottoms",
        0,
        lambda _, a: a[:1].repeat(len(a), 0),
    ),
)
