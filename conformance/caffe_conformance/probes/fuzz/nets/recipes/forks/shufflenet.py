"""Recipes for ShuffleChannel and ConvolutionDepthwise."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext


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
