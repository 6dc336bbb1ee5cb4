"""Recipes and mutants for darknet2caffe's Pooling."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.net.layers.caffe.pooling import pooling as stock_rule
from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.layers.caffe import pooling
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import computes
from caffe_conformance.probes.mutants.mutant import Wrong, with_extension
from caffe_conformance.spec.contract import Array


def _pooling(draw: RecipeContext) -> Plan:
    if draw.one_in(3):
        return Plan([draw.read(4)], {"kernel_size": 2, "stride": 1}, exact=True)
    # The added window may be empty, and then holds -FLT_MAX or NaN.
    return replace(pooling.RECIPES["Pooling"](draw), final=True)


RECIPES: Mapping[str, Recipe] = {"Pooling": _pooling}

IDENTIFYING_LAYER = ((1, 1, 5, 5), 'type: "Pooling" pooling_param { kernel_size: 2 stride: 1 }')


_NET, _LAY = "NET-DARKNET-POOLING", "LAY-DARKNET-POOLING"


def _with_zeros(before: int, after: int) -> Wrong:
    def tops(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
        padded = np.pad(call.x, [(0, 0), (0, 0), (before, after), (before, after)])
        return right(replace(call, bottoms=[padded]))

    return tops


MUTANTS = with_extension(
    "darknet-pooling",
    nets.rules(_NET, "has stock Pooling's size", "Pooling", lambda x, _: stock_rule(x)),
    nets.sized(
        _NET,
        "adds a window whatever the kernel",
        "Pooling",
        lambda window, axis, size, _: nets.ceiled(window, axis, size, 0) + 1,
    ),
    *nets.unchecked(_NET, PAD_TOO_LARGE="Pooling"),
    computes(_LAY, "fills the added window with zeros", "Pooling", _with_zeros(0, 1)),
    computes(_LAY, "adds the window at the near edge", "Pooling", _with_zeros(1, 0)),
)
