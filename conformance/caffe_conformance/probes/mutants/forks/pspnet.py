"""Mistakes in PSPNet's BN."""

from dataclasses import replace

from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import computes, defaults, ignores, reorders
from caffe_conformance.probes.mutants.mutant import with_extension

MUTANTS = with_extension(
    "pspnet",
    nets.params(
        "NET-PSPNET", "holds two blobs, as SegNet's does", "BN", lambda _, shapes: shapes[:2]
    ),
    *ignores("LAY-PSPNET-BN", "BN", "eps frozen"),
    *defaults("LAY-PSPNET-BN", "BN", eps=1e-3),
    reorders("LAY-PSPNET-BN", "takes the statistics first", "BN", "params", (2, 3, 0, 1)),
    computes(
        "LAY-PSPNET-BN",
        "uses the batch's statistics in TEST",
        "BN",
        lambda c, right: right(replace(c, phase="TRAIN")),
    ),
)
