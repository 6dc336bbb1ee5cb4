"""Mistakes in Axpy."""

from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import reads, reorders
from caffe_conformance.probes.mutants.mutant import with_extension

MUTANTS = with_extension(
    "senet",
    nets.tops("NET-SENET", "shapes the top as the first bottom", "Axpy", nets.like_bottom(0)),
    *nets.unchecked("NET-SENET", SHAPE_MISMATCH="Axpy"),
    reorders("LAY-AXPY", "scales the third bottom", "Axpy", "bottoms", (0, 2, 1)),
    reads(
        "LAY-AXPY",
        "gives every sample the first sample's factors",
        "Axpy",
        "bottoms",
        0,
        lambda _, a: a[:1].repeat(len(a), 0),
    ),
)
