"""Recipes and mutants for RefineDet's DetectionOutput."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.layers.forks import ssd
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import ignores, reads, zeros
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.spec.contract import Array

_OUTPUT, _CLAUSE = "DetectionOutput", "LAY-REFINEDET"


def _detection_output(draw: RecipeContext) -> Plan:
    plan = ssd.RECIPES[_OUTPUT](draw)
    images, priors = plan.bottoms[0].shape[0], plan.bottoms[2].shape[2] // 4
    added = [draw.input((images, 2 * priors), values.among(0, 0.25, 0.5, 1))]
    if plan.settings["share_location"] is not False and not draw.one_in(3):
        # Small moves, so that each prior keeps a width and a height.
        added.append(draw.input((images, 4 * priors), values.among(-0.0625, 0, 0.0625)))
    settings = plan.settings | {"objectness_score": draw.maybe(0.25, 0.75)}
    return replace(plan, bottoms=[*plan.bottoms, *added], settings=settings)


RECIPES: Mapping[str, Recipe] = {_OUTPUT: _detection_output}

IDENTIFYING_LAYER = (
    (1, 4, 4),
    f'type: "{_OUTPUT}" bottom: "x" bottom: "x" '
    "detection_output_param { num_classes: 4 objectness_score: 0.5 }",
)


def _pairs_exchanged(_: LayerCall, scores: Array) -> Array:
    return scores.reshape(-1, 2)[:, ::-1].reshape(scores.shape)


def _just_below(_: LayerCall, scores: Array) -> Array:
    return np.asarray(np.nextafter(scores, np.float32(-np.inf)))


MUTANTS = with_extension(
    "refinedet",
    *nets.unchecked("NET-REFINEDET", PRIOR_COUNT=_OUTPUT),
    *ignores(_CLAUSE, _OUTPUT, "objectness_score"),
    reads(_CLAUSE, "reads the background's score", _OUTPUT, "bottoms", 3, _pairs_exchanged),
    reads(_CLAUSE, "fails a score equal to objectness_score", _OUTPUT, "bottoms", 3, _just_below),
    reads(_CLAUSE, "leaves the priors unrefined", _OUTPUT, "bottoms", 4, zeros),
)
