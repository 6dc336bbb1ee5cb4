"""Recipes and mutants for PytorchToCaffe's Upsample."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.layers.forks.segnet import upsample_settings
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import gives
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.spec.contract import Array


def _upsample(draw: RecipeContext) -> Plan:
    return Plan([draw.read(4)], upsample_settings(draw), exact=True)


RECIPES: Mapping[str, Recipe] = {"Upsample": _upsample}

IDENTIFYING_LAYER = (
    (1, 1, 5, 5),
    'type: "Upsample" upsample_param { upsample_h: 7 upsample_w: 9 }',
)


def _from_centres(call: LayerCall, y: Array) -> Array:
    sides = zip(call.x.shape[2:], y.shape[2:], strict=True)
    rows, columns = ((2 * np.arange(m) + 1) * n // (2 * m) for n, m in sides)
    return np.asarray(call.x[:, :, rows[:, None], columns])


MUTANTS = with_extension(
    "pytorch2caffe",
    *nets.defaults("NET-PYTORCH2CAFFE", "Upsample", scale=1),
    *nets.ignores("NET-PYTORCH2CAFFE", "Upsample", "upsample_h"),
    gives("LAY-NEAREST", "samples at the pixels' centres", "Upsample", _from_centres),
)
