"""For each layer type, a recipe that plans one valid layer."""

from collections.abc import Mapping

from caffe_conformance.fuzz.nets.recipe import Recipe
from caffe_conformance.fuzz.nets.recipes import caffe
from caffe_conformance.fuzz.nets.recipes.forks import ssd
from caffe_conformance.support.modules import modules_in

RECIPES: Mapping[str, Recipe] = {
    name: recipe for family in (*modules_in(caffe), ssd) for name, recipe in family.RECIPES.items()
}
