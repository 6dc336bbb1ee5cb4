"""Recipes and mutants for ShuffleChannel and ConvolutionDepthwise."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import computes, edited, ignores, reads, zeros
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.probes.mutants.rewriting import setting


def _shuffle_channel(draw: RecipeContext) -> Plan:
    group, size = draw.pick(2, 3, 1), draw.pick(3, 2, 1)
    samples, _, *rest = draw.shape(4, 4, 2, 3)
    return Plan([draw.like((samples, group * size, *rest))], {"group": group}, exact=True)


def _depthwise(draw: RecipeContext) -> Plan:
    settings: Fields = {
        "kernel_size": draw.pick(1, 2, 3, [1, 3]),
        "stride": draw.pick(1, 2, [2, 1]),
        "pad": draw.pick(0, 1, [0, 1]),
        **draw.pick(
            {}, {}, {"kernel_h": 2, "kernel_w": 1}, {"pad_h": 1}, {"stride_h": 1, "stride_w": 2}
        ),
        "dilation": draw.seldom(2),
        "bias_term": draw.flag(),
        "num_output": draw.maybe(1, 4),
        "group": draw.seldom(3),
    }
    return Plan([draw.read(4)], settings)


RECIPES: Mapping[str, Recipe] = {
    "ShuffleChannel": _shuffle_channel,
    "ConvolutionDepthwise": _depthwise,
}

IDENTIFYING_LAYER = ((1, 2, 1, 1), 'type: "ShuffleChannel" shuffle_channel_param { group: 2 }')


_DEPTHWISE = "ConvolutionDepthwise"


MUTANTS = with_extension(
    "shufflenet",
    nets.tops(
        "NET-SHUFFLENET",
        "ShuffleChannel keeps its bottom's shape",
        "ShuffleChannel",
        nets.like_bottom(0),
    ),
    nets.tops(
        "NET-SHUFFLENET",
        "obeys num_output",
        _DEPTHWISE,
        lambda x, top: (top[0], x.message.convolution_param.num_output, *top[2:]),
    ),
    *nets.unchecked("NET-SHUFFLENET", BAD_SETTING="ShuffleChannel", MISSING_SETTING=_DEPTHWISE),
    *ignores("LAY-SHUFFLE", "ShuffleChannel", "group"),
    computes(
        "LAY-SHUFFLE",
        "applies the inverse shuffle",
        "ShuffleChannel",
        lambda c, right: right(edited(c, setting(group=lambda p: c.x.shape[1] // p.group))),
    ),
    *ignores("LAY-CONV-DEPTHWISE", _DEPTHWISE, "dilation"),
    reads(
        "LAY-CONV-DEPTHWISE",
        "flips the kernel",
        _DEPTHWISE,
        "params",
        0,
        lambda _, w: np.flip(w, (2, 3)),
    ),
    reads("LAY-CONV-DEPTHWISE", "drops the bias", _DEPTHWISE, "params", 1, zeros),
)
