"""Recipes and mutants for caffe-windows' Flip, Insanity and Normalize."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext, quoted
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import gives, ignores
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.spec.contract import Array

_NORMALIZE = "LAY-CAFFE-WINDOWS-NORMALIZE"


def _flip(draw: RecipeContext) -> Plan:
    settings = {"flip_width": draw.flag(), "flip_height": draw.flag()}
    return Plan([draw.read(4, 4, 3, 2)], settings, final=True)  # so that it is never in place


def _insanity(draw: RecipeContext) -> Plan:
    bounds: list[Fields] = [{}, {"lb": 3, "ub": 5}, {"lb": -2.5, "ub": 8}, {"lb": 0.5}]
    return Plan([draw.read(4, 2, 3)], draw.pick(*bounds))


def _normalize(draw: RecipeContext) -> Plan:
    settings = {"normalize_type": draw.maybe(*quoted("L1", "L2"))}
    return Plan([draw.read(4, 2, 3, exact=True)], settings, tops=draw.pick(1, 1, 2))


RECIPES: Mapping[str, Recipe] = {"Flip": _flip, "Insanity": _insanity, "Normalize": _normalize}

IDENTIFYING_LAYER = ((1, 1, 2, 3), 'type: "Flip"')


def _by_mean_bound(call: LayerCall, _: Array) -> Array:
    param = call.message.insanity_param
    return np.where(call.x < 0, 2 * call.x / (param.lb + param.ub), call.x)


def _whole_image(call: LayerCall, y: Array) -> Array:
    rows = call.x.reshape(len(y), -1)
    return np.asarray(rows / np.sqrt(np.square(rows).sum(1, keepdims=True) + 1e-6)).reshape(y.shape)


MUTANTS = with_extension(
    "caffe-windows",
    *nets.unchecked("NET-CAFFE-WINDOWS", BAD_SETTING="Insanity"),
    nets.tops("NET-CAFFE-WINDOWS", "keeps the bottom's shape", "Normalize", nets.like_bottom(0)),
    *ignores("LAY-FLIP", "Flip", "flip_width flip_height"),
    *ignores("LAY-INSANITY", "Insanity", "lb ub"),
    gives("LAY-INSANITY", "divides by the mean of the bounds", "Insanity", _by_mean_bound),
    *ignores(_NORMALIZE, "Normalize", "normalize_type"),
    gives(_NORMALIZE, "normalises each whole image", "Normalize", _whole_image),
)
