"""Recipes for PSROIPooling."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext


def _psroi_pooling(draw: RecipeContext) -> Plan:
    outputs, bins, (samples, _, *sides) = draw.number(1, 2), draw.number(1, 3), draw.shape(4)
    features = draw.like((samples, outputs * bins**2, *sides))
    regions = draw.input((draw.number(1, 3), 5), values.regions(samples))
    settings = {"spatial_scale": draw.pick(1, 0.5, 0.25), "output_dim": outputs, "group_size": bins}
    return Plan([features, regions], settings)


RECIPES: Mapping[str, Recipe] = {"PSROIPooling": _psroi_pooling}
