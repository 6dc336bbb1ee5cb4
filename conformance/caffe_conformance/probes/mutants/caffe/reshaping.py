"""Mistakes in Reshape and Flatten."""

import math

from caffe_conformance.files.source import Message
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import channels_last, gives
from caffe_conformance.probes.mutants.rewriting import setting


def _zero_is_literal(layer: Message) -> None:
    sizes = layer.reshape_param.shape.dim
    sizes[:] = [size or 1 for size in sizes]


MUTANTS = (
    *nets.ignores("NET-RESHAPE", "Reshape", "axis num_axes"),
    *nets.ignores("NET-RESHAPE", "Flatten", "axis end_axis"),
    nets.edits("NET-RESHAPE", "reads 0 as 1", "Reshape", _zero_is_literal),
    nets.edits(
        "NET-RESHAPE",
        "counts a negative axis from the rank",
        "Reshape",
        setting(axis=lambda p: p.axis - (p.axis < 0)),
    ),
    nets.edits(
        "NET-RESHAPE",
        "stops before end_axis",
        "Flatten",
        setting(end_axis=lambda p: p.end_axis - (p.end_axis > 0)),
    ),
    nets.tops(
        "NET-RESHAPE",
        "Flatten always gives two axes",
        "Flatten",
        lambda _, top: (top[0], math.prod(top[1:])),
    ),
    *nets.unchecked(
        "NET-RESHAPE", RESHAPE_COUNT="Reshape", BAD_SETTING="Reshape", AXIS_OUT_OF_RANGE="Flatten"
    ),
    gives(
        "LAY-RESHAPE",
        "Reshape runs column by column",
        "Reshape",
        lambda c, y: c.x.reshape(y.shape, order="F"),
    ),
    gives(
        "LAY-RESHAPE",
        "Flatten puts the channels last",
        "Flatten",
        lambda c, y: channels_last(c, c.x).reshape(y.shape),
    ),
)
