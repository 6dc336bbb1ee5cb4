"""Recipes and mutants for the PriorBox of FaceBoxes."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.inference.engine.sampling import dense_priors, prior_boxes
from caffe_conformance.net.layers.forks.ssd import prior_box
from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.layers.forks import ssd
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import gives
from caffe_conformance.probes.mutants.mutant import Mutant, with_extension
from caffe_conformance.spec.contract import Array


def _prior_box(draw: RecipeContext) -> Plan:
    plan = ssd.RECIPES["PriorBox"](draw)
    if draw.one_in(3):
        return plan
    # Only these fill exactly the room that the fork reserves for three sizes.
    sizes = draw.pick([32, 64, 128], [64, 5, 32])
    larger = draw.maybe([2 * size for size in sizes])
    dense = {"min_size": sizes, "max_size": larger, "aspect_ratio": None}
    return replace(plan, settings=plan.settings | dense)


RECIPES: Mapping[str, Recipe] = {"PriorBox": _prior_box}

IDENTIFYING_LAYER = (
    (1, 1, 5, 5),
    'type: "PriorBox" bottom: "x" prior_box_param { min_size: [32, 64, 128] }',
)


def _with_priors(mistake: str, wrong: Callable[[Array], Array]) -> Mutant:
    def top(call: LayerCall, _: Array) -> Array:
        settings = call.message.prior_box_param
        priors = wrong(dense_priors(settings))
        return prior_boxes(settings, call.x.shape, call.bottoms[-1].shape, priors)

    return gives("LAY-FACEBOXES", mistake, "PriorBox", top)


MUTANTS = with_extension(
    "faceboxes",
    nets.rules("NET-FACEBOXES", "has SSD's count", "PriorBox", lambda x, _: prior_box(x)),
    _with_priors("keeps the size of SSD's squares", lambda p: p + np.array([-1, -1, 1, 1]) / 2),
    _with_priors("repeats a square column by column", lambda p: p[:, [1, 0, 3, 2]]),
)
