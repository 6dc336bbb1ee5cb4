"""Recipes and mutants for SegNet's Upsample and BN."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import computes, defaults, ignores, reorders
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.spec.contract import Array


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

IDENTIFYING_LAYER = ((1, 1, 5, 5), 'type: "Upsample" bottom: "x"')


def _sums(call: LayerCall, _: LayerFunction) -> Sequence[Array]:
    y = np.zeros(call.top_shapes[0], np.float32)
    samples, channels = np.indices(call.x.shape)[:2]
    np.add.at(y.reshape(*y.shape[:2], -1), (samples, channels, call.bottoms[1].astype(int)), call.x)
    return [y]


MUTANTS = with_extension(
    "segnet",
    *nets.ignores("NET-SEGNET", "Upsample", "upsample_h pad_out_w"),
    nets.params(
        "NET-SEGNET",
        "gives each blob one axis",
        "BN",
        lambda _, shapes: [shape[1:2] for shape in shapes],
    ),
    computes("LAY-UNPOOLING", "sums the values of a repeated index", "Upsample", _sums),
    computes(
        "LAY-UNPOOLING",
        "keeps the first value of a repeated index",
        "Upsample",
        lambda c, right: right(replace(c, bottoms=[np.flip(x, (2, 3)) for x in c.bottoms])),
    ),
    *defaults("LAY-SEGNET-BN", "BN", bn_mode="INFERENCE"),
    *ignores("LAY-SEGNET-BN", "BN", "bn_mode"),
    reorders("LAY-SEGNET-BN", "takes the shift before the scale", "BN", "params", (1, 0)),
)
