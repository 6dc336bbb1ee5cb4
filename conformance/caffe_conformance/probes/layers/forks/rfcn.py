"""Recipes and mutants for PSROIPooling."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import edits, reads
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.probes.mutants.rewriting import setting
from caffe_conformance.spec.contract import Array


def _psroi_pooling(draw: RecipeContext) -> Plan:
    outputs, bins, (samples, _, *sides) = draw.number(1, 2), draw.number(1, 3), draw.shape(4)
    features = draw.like((samples, outputs * bins**2, *sides))
    regions = draw.input((draw.number(1, 3), 5), values.regions(samples))
    settings = {"spatial_scale": draw.pick(1, 0.5, 0.25), "output_dim": outputs, "group_size": bins}
    return Plan([features, regions], settings)


RECIPES: Mapping[str, Recipe] = {"PSROIPooling": _psroi_pooling}

IDENTIFYING_LAYER = (
    (1, 1, 5, 5),
    'type: "PSROIPooling" bottom: "x" '
    "psroi_pooling_param { spatial_scale: 1 output_dim: 1 group_size: 1 }",
)


def _bins_first(call: LayerCall, x: Array) -> Array:
    by_bin = x.reshape(len(x), -1, call.message.psroi_pooling_param.output_dim, *x.shape[2:])
    return by_bin.swapaxes(1, 2).reshape(x.shape)


MUTANTS = with_extension(
    "rfcn",
    nets.tops(
        "NET-RFCN",
        "keeps every channel",
        "PSROIPooling",
        lambda x, top: (top[0], x.bottoms[0][1], *top[2:]),
    ),
    *nets.unchecked("NET-RFCN", SHAPE_MISMATCH="PSROIPooling"),
    edits(
        "LAY-PSROI-POOLING",
        "PSROIPooling ignores spatial_scale",
        "PSROIPooling",
        setting(spatial_scale=1),
    ),
    reads(
        "LAY-PSROI-POOLING",
        "orders the channels by bin first",
        "PSROIPooling",
        "bottoms",
        0,
        _bins_first,
    ),
    reads(
        "LAY-PSROI-POOLING",
        "leaves the far corner out",
        "PSROIPooling",
        "bottoms",
        1,
        lambda _, rows: rows.reshape(-1, 5) - np.array([0, 0, 0, 1, 1], np.float32),
    ),
)
