"""Recipes and mutants for Pooling with `ceil_mode`."""

from collections.abc import Mapping
from dataclasses import replace

from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.layers.caffe import pooling
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import misreads
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.probes.mutants.rewriting import each_layer, without


def _pooling(draw: RecipeContext) -> Plan:
    ceil_mode = draw.pick(False, True, None)
    plan = pooling.RECIPES["Pooling"](draw)
    return replace(plan, settings=plan.settings | {"ceil_mode": ceil_mode})


RECIPES: Mapping[str, Recipe] = {"Pooling": _pooling}

IDENTIFYING_LAYER = (
    (1, 1, 5, 5),
    'type: "Pooling" pooling_param { kernel_size: 2 stride: 2 ceil_mode: false }',
)


MUTANTS = with_extension(
    "ceil-mode",
    *nets.ignores("NET-CEIL-MODE", "Pooling", "ceil_mode"),
    *nets.defaults("NET-CEIL-MODE", "Pooling", ceil_mode=False),
    misreads(
        "LAY-CEIL-MODE",
        "Pooling ignores ceil_mode",
        each_layer(without("ceil_mode"), "Pooling"),
        "Pooling",
    ),
)
