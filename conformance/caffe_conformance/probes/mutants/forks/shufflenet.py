"""Mistakes in ShuffleChannel and ConvolutionDepthwise."""

import numpy as np

from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import computes, edited, ignores, reads, zeros
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.probes.mutants.rewriting import setting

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
