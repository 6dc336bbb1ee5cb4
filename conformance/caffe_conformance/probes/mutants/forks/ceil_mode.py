"""Mistakes in Pooling with `ceil_mode`."""

from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import misreads
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.probes.mutants.rewriting import each_layer, without

MUTANTS = with_extension(
    "ceil-mode",
    *nets.ignores("NET-CEIL-MODE", "Pooling", "ceil_mode"),
    *nets.defaults("NET-CEIL-MODE", "Pooling", ceil_mode=False),
    misreads(
        "LAY-CEIL-MODE",
        "Pooling ignores ceil_mode",
        each_layer(without("ceil_mode"), "Pooling"),
        "Pooling",
    ),
)
