"""Recipes and mutants for NVCaffe's BatchNorm."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext
from caffe_conformance.probes.layers.caffe import normalisation
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import computes, reorders
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.spec.contract import Array


def _batch_norm(draw: RecipeContext) -> Plan:
    if draw.one_in(4):
        return normalisation.RECIPES["BatchNorm"](draw)
    switches: list[Fields] = [{"scale_bias": True}, {"scale_filler": {"value": 1}}]
    settings = draw.pick(*switches) | {"eps": draw.maybe(0.5, 0), "use_global_stats": draw.flag()}
    return Plan([draw.read(4, 2, 5)], settings, weights=(values.GRID, values.POSITIVE))


RECIPES: Mapping[str, Recipe] = {"BatchNorm": _batch_norm}

IDENTIFYING_LAYER = ((1, 1, 5, 5), 'type: "BatchNorm" batch_norm_param { scale_bias: true }')


def _divided(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    mean, variance, factor, *rest = call.params
    divided = replace(call, params=[mean / factor, variance / factor, factor, *rest])
    return right(divided if rest else call)


MUTANTS = with_extension(
    "nvcaffe-bn",
    *nets.ignores("NET-NVCAFFE-BN", "BatchNorm", "scale_bias scale_filler"),
    reorders(
        "LAY-NVCAFFE-BN", "takes the bias before the scale", "BatchNorm", "params", (0, 1, 2, 4, 3)
    ),
    computes("LAY-NVCAFFE-BN", "divides by the third blob", "BatchNorm", _divided),
)
