"""Recipes for the SSD fork's layers."""

import math
from collections.abc import Mapping

from caffe_conformance.fuzz.nets.recipe import Blob, Fields, Plan, Recipe, RecipeContext


def _euclidean_loss(draw: RecipeContext) -> Plan:
    first = draw.read(1, 2, 4, 3)
    flat = (first.shape[0], math.prod(first.shape[1:]))
    return Plan([first, draw.like(draw.pick(first.shape, flat))], final=True)


def _permute(draw: RecipeContext) -> Plan:
    bottom = draw.read()
    order = dict.fromkeys(draw.number(0, bottom.rank - 1) for _ in range(bottom.rank))
    return Plan([bottom], {"order": list(order)}, exact=True)


def _normalize(draw: RecipeContext) -> Plan:
    settings = {"across_spatial": draw.flag(), "channel_shared": draw.flag(), "eps": draw.maybe(1)}
    return Plan([draw.read(4, 2, 3, exact=True)], settings)


def _prior_box(draw: RecipeContext) -> Plan:
    sizes = draw.pick([2], [2, 3])
    settings = {
        "min_size": sizes,
        "max_size": draw.maybe([2 * size for size in sizes]),
        "aspect_ratio": draw.maybe([2], [2, 0.5], [1, 3]),
        "flip": draw.flag(),
        "variance": draw.maybe([0.1], [0.1, 0.1, 0.2, 0.2]),
    }
    return Plan([draw.read(4), draw.read(4)], settings, final=True)


def _predictions(draw: RecipeContext) -> tuple[list[Blob], Fields]:
    """Locations, confidences and priors that fit each other."""
    batch, priors, classes = draw.number(1, 2), draw.number(1, 3), draw.number(2, 3)
    shared = draw.flag()
    locations = 4 * priors * (classes if shared is False else 1)
    shapes = ((batch, locations), (batch, priors * classes), (1, 2, 4 * priors))
    return [draw.input(shape) for shape in shapes], {
        "num_classes": classes,
        "share_location": shared,
    }


def _detection_output(draw: RecipeContext) -> Plan:
    return Plan(*_predictions(draw), final=True)


def _multibox_loss(draw: RecipeContext) -> Plan:
    bottoms, settings = _predictions(draw)
    settings["mining_type"] = draw.maybe("NONE")
    return Plan([*bottoms, draw.input((1, 1, 2, 8))], settings, final=True)


def _detection_evaluate(draw: RecipeContext) -> Plan:
    bottoms = [draw.input((1, 1, draw.number(1, 3), width)) for width in (7, 8)]
    return Plan(bottoms, {"num_classes": draw.number(2, 4)}, final=True)


RECIPES: Mapping[str, Recipe] = {
    "SmoothL1Loss": _euclidean_loss,
    "Permute": _permute,
    "Normalize": _normalize,
    "PriorBox": _prior_box,
    "DetectionOutput": _detection_output,
    "MultiBoxLoss": _multibox_loss,
    "DetectionEvaluate": _detection_evaluate,
}
