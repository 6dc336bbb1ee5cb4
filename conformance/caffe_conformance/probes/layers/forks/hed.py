"""Recipes and mutants for the Crop of HED and early FCN."""

from collections.abc import Mapping

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.layers.caffe import layout
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import edits, gives
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.probes.mutants.rewriting import setting, without
from caffe_conformance.spec.contract import Array


def _crop(draw: RecipeContext) -> Plan:
    """Stock Crops are among the layers that move a blob, so that a later Crop finds an offset."""
    if draw.one_in(3):
        return layout.RECIPES["Crop"](draw)
    model = draw.read(4, 4, 2)
    larger = [
        blob
        for blob in draw.readable
        if blob.rank == model.rank and blob.shape[2:] > model.shape[2:]
    ]
    return Plan([draw.pick(*larger, model), model], exact=True)


RECIPES: Mapping[str, Recipe] = {"Crop": _crop}

IDENTIFYING_LAYER = ((1, 2), 'type: "Crop" bottom: "x"')


def _middle(call: LayerCall, top: Array) -> Array:
    sides = zip(call.x.shape, top.shape, strict=False)
    region = (slice((whole - kept) // 2, (whole + kept) // 2) for whole, kept in sides)
    return call.x[*region].reshape(top.shape)


MUTANTS = with_extension(
    "hed",
    nets.tops("NET-HED", "takes the second bottom's channels", "Crop", nets.like_bottom(1)),
    *nets.unchecked("NET-HED", MISSING_SETTING="Crop"),
    edits("LAY-HED", "cuts from the corner, as stock Crop does", "Crop", without("offset")),
    gives("LAY-HED", "cuts from the middle", "Crop", _middle),
    edits("LAY-HED", "swaps the offsets", "Crop", setting(offset=lambda crop: crop.offset[::-1])),
)
