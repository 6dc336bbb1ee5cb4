"""Mistakes in SegNet's Upsample and BN."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import computes, defaults, ignores, reorders
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.spec.contract import Array


def _sums(call: LayerCall, _: LayerFunction) -> Sequence[Array]:
    y = np.zeros(call.top_shapes[0], np.float32)
    samples, channels = np.indices(call.x.shape)[:2]
    np.add.at(y.reshape(*y.shape[:2], -1), (samples, channels, call.bottoms[1].astype(int)), call.x)
    return [y]


MUTANTS = with_extension(
    "segnet",
    *nets.ignores("NET-SEGNET", "Upsample", "upsample_h pad_out_w"),
    nets.params(
        "NET-SEGNET",
        "gives each blob one axis",
        "BN",
        lambda _, shapes: [shape[1:2] for shape in shapes],
    ),
    computes("LAY-UNPOOLING", "sums the values of a repeated index", "Upsample", _sums),
    computes(
        "LAY-UNPOOLING",
        "keeps the first value of a repeated index",
        "Upsample",
        lambda c, right: right(replace(c, bottoms=[np.flip(x, (2, 3)) for x in c.bottoms])),
    ),
    *defaults("LAY-SEGNET-BN", "BN", bn_mode="INFERENCE"),
    *ignores("LAY-SEGNET-BN", "BN", "bn_mode"),
    reorders("LAY-SEGNET-BN", "takes the shift before the scale", "BN", "params", (1, 0)),
)
