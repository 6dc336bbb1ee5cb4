"""Recipes for ReLU6 and DepthwiseConvolution."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets.recipe import Recipe
from caffe_conformance.probes.fuzz.nets.recipes.caffe import convolution, elementwise

RECIPES: Mapping[str, Recipe] = {
    "ReLU6": elementwise.RECIPES["ReLU"],
    "DepthwiseConvolution": convolution.RECIPES["Convolution"],
}
