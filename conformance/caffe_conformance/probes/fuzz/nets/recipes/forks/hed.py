"""Recipes for the Crop of HED and early FCN."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.fuzz.nets.recipes import RECIPES as STOCK


def _crop(draw: RecipeContext) -> Plan:
    """Stock Crops are among the layers that move a blob, so that a later Crop finds an offset."""
    if draw.one_in(3):
        return STOCK["Crop"](draw)
    model = draw.read(4, 4, 2)
    larger = [
        blob
        for blob in draw.readable
        if blob.rank == model.rank and blob.shape[2:] > model.shape[2:]
    ]
    return Plan([draw.pick(*larger, model), model], exact=True)


RECIPES: Mapping[str, Recipe] = {"Crop": _crop}
