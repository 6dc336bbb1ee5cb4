"""Recipes and mutants for master's Swish and Clip on other bases."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets.recipe import Recipe
from caffe_conformance.probes.layers.caffe import elementwise
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import edits, ignores
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.probes.mutants.rewriting import setting

RECIPES: Mapping[str, Recipe] = {name: elementwise.RECIPES[name] for name in ("Clip", "Swish")}

IDENTIFYING_LAYER = ((1, 1, 5, 5), 'type: "Swish"')

MUTANTS = with_extension(
    "swish-clip",
    nets.tops(
        "NET-SWISH-CLIP",
        "pads the shape to four axes",
        "Swish Clip",
        lambda _, top: (*top, 1, 1, 1, 1)[:4],
    ),
    *ignores("LAY-SWISH-CLIP", "Swish", "beta"),
    edits("LAY-SWISH-CLIP", "clips at 0 below", "Clip", setting(min=0)),
)
