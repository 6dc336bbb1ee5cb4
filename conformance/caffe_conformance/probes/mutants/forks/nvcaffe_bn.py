"""Mistakes in NVCaffe's BatchNorm."""

from collections.abc import Sequence
from dataclasses import replace

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import computes, reorders
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.spec.contract import Array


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
