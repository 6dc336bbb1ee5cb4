"""Recipes for the Fast R-CNN fork's layers."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext


def _roi_pooling(draw: RecipeContext) -> Plan:
    features = draw.read(4)
    regions = draw.input((draw.number(1, 3), 5), values.regions(features.shape[0]))
    settings = {
        "pooled_h": draw.number(1, 3),
        "pooled_w": draw.number(1, 3),
        "spatial_scale": draw.maybe(0.5, 0.25, 2),
    }
    return Plan([features, regions], settings, exact=True)


def _dropout(draw: RecipeContext) -> Plan:
    return Plan(
        [draw.read(2, 4, 3)], {"scale_train": draw.flag(), "dropout_ratio": draw.maybe(0.25, 0.75)}
    )


def _smooth_l1_loss(draw: RecipeContext) -> Plan:
    first = draw.read(2, 4, 3)
    others = [draw.like(first.shape) for _ in range(draw.pick(1, 3))]
    return Plan([first, *others], {"sigma": draw.maybe(3, 0.5)}, final=True)


RECIPES: Mapping[str, Recipe] = {
    "ROIPooling": _roi_pooling,
    "Dropout": _dropout,
    "SmoothL1Loss": _smooth_l1_loss,
}
