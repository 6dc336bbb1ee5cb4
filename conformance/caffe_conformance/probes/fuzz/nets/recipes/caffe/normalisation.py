"""Recipes for the layers that normalise, scale or shift values."""

from collections.abc import Mapping
from dataclasses import replace

from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import ANY_RANK, Plan, Recipe, RecipeContext


def _softmax(draw: RecipeContext) -> Plan:
    bottom = draw.input(draw.shape(), values.STEEP) if draw.one_in(5) else draw.read(*ANY_RANK)
    return Plan([bottom], {"axis": draw.axis(bottom.rank, default=1)[1]})


def _batch_norm(draw: RecipeContext) -> Plan:
    settings = {"use_global_stats": draw.flag(), "eps": draw.maybe(0.5, 0.01)}
    if settings["use_global_stats"] is False and settings["eps"] is None:
        bottom = draw.input(draw.shape(), values.distinct)
    else:
        bottom = draw.read()
    # A factor of 0 leaves only `eps` to divide by.
    factor = draw.pick(1, 2, 0.5, 0)
    stored = (values.GRID, values.POSITIVE, values.among(factor))
    if factor == 0:
        settings["eps"] = settings["eps"] or 0.25
    return Plan([bottom], settings, weights=stored)


def _mean_variance(draw: RecipeContext) -> Plan:
    settings = {
        "normalize_variance": draw.flag(),
        "across_channels": draw.flag(),
        "eps": draw.maybe(0.5, 0.125),
    }
    if settings["normalize_variance"] is not False and settings["eps"] is None:
        return Plan([draw.input(draw.shape(4, 2, 3), values.distinct)], settings)
    return Plan([draw.read(4, 2, 3)], settings)


def _bias(draw: RecipeContext) -> Plan:
    bottom = draw.read(*ANY_RANK)
    axis, written = draw.axis(bottom.rank, default=1)
    span = draw.pick(1, *range(bottom.rank - axis + 1))
    if draw.one_in(3):
        return Plan([bottom, draw.like(bottom.shape[axis : axis + span])], {"axis": written})
    num_axes = draw.pick(None if span == 1 else span, -1)
    return Plan([bottom], {"axis": written, "num_axes": num_axes})


def _scale(draw: RecipeContext) -> Plan:
    plan = _bias(draw)
    return replace(plan, settings=plan.settings | {"bias_term": draw.flag()})


def _local_response(draw: RecipeContext) -> Plan:
    settings = {
        "local_size": draw.maybe(1, 3, 7),
        "alpha": draw.maybe(0.5, 4),
        "beta": draw.maybe(0.5, 1),
        "k": draw.maybe(2, 0.5),
        "norm_region": draw.maybe("WITHIN_CHANNEL", "ACROSS_CHANNELS"),
    }
    return Plan([draw.read(4)], settings)


RECIPES: Mapping[str, Recipe] = {
    "Softmax": _softmax,
    "BatchNorm": _batch_norm,
    "MVN": _mean_variance,
    "Bias": _bias,
    "Scale": _scale,
    "LRN": _local_response,
}
