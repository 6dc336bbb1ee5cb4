"""Recipes and mutants for crnn.caffe's ContinuationIndicator."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import gives
from caffe_conformance.probes.mutants.mutant import with_extension

_TYPE = "ContinuationIndicator"


def _continuation_indicator(draw: RecipeContext) -> Plan:
    return Plan([], {"time_step": draw.number(1, 4), "batch_size": draw.number(1, 3)}, exact=True)


RECIPES: Mapping[str, Recipe] = {_TYPE: _continuation_indicator}

# The type takes no bottom, so it is a second layer, after one that reads `x`.
IDENTIFYING_LAYER = (
    (1, 2),
    f'type: "ReLU" }} layer {{ name: "marks" top: "marks" type: "{_TYPE}" '
    "continuation_indicator_param { time_step: 3 batch_size: 2 }",
)


MUTANTS = with_extension(
    "crnn",
    nets.tops("NET-CRNN", "puts the batch first", _TYPE, lambda _, top: top[::-1]),
    gives("LAY-CRNN", "never starts a sequence", _TYPE, lambda _, y: np.ones_like(y)),
    gives("LAY-CRNN", "marks the starts with 1", _TYPE, lambda _, y: 1 - y),
)
