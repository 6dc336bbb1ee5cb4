"""Recipes and mutants for ReLU6 and DepthwiseConvolution."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.probes.fuzz.nets.recipe import Recipe
from caffe_conformance.probes.layers.caffe import convolution, elementwise
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import edits, gives, ignores, reads
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.spec.contract import Array

RECIPES: Mapping[str, Recipe] = {
    "ReLU6": elementwise.RECIPES["ReLU"],
    "DepthwiseConvolution": convolution.RECIPES["Convolution"],
}

IDENTIFYING_LAYER = ((1, 1, 5, 5), 'type: "ReLU6"')


_DEPTHWISE = "DepthwiseConvolution"


def _own_channel_only(_: LayerCall, weights: Array) -> Array:
    outputs, inputs = np.indices(weights.shape)[:2]
    return np.where(outputs % weights.shape[1] == inputs, weights, 0)


MUTANTS = with_extension(
    "mobilenet",
    *nets.ignores("NET-MOBILENET", _DEPTHWISE, "group"),
    nets.params(
        "NET-MOBILENET",
        "gives each filter one channel, as the GPU code does",
        _DEPTHWISE,
        lambda _, s: [(s[0][0], 1, *s[0][2:]), *s[1:]],
    ),
    *ignores("LAY-RELU6", "ReLU6", "negative_slope"),
    gives("LAY-RELU6", "does not stop at 6", "ReLU6", lambda c, y: np.where(c.x > 6, c.x, y)),
    edits(
        "LAY-RELU6", "reads relu_param", "ReLU6", lambda x: x.relu6_param.MergeFrom(x.relu_param)
    ),
    reads("LAY-DEPTHWISE-CONV", "never mixes channels", _DEPTHWISE, "params", 0, _own_channel_only),
)
