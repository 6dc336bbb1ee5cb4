"""Recipes and mutants for Reshape and Flatten."""

import math
from collections.abc import Mapping

from caffe_conformance.files.source import Message
from caffe_conformance.probes.fuzz.nets.recipe import ANY_RANK, Plan, Recipe, RecipeContext, dims
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import channels_last, gives
from caffe_conformance.probes.mutants.rewriting import setting


def _flatten(draw: RecipeContext) -> Plan:
    bottom = draw.read(*ANY_RANK)
    axis, written = draw.axis(bottom.rank, default=1)
    end = draw.axis(bottom.rank, default=bottom.rank - 1, first=max(0, axis - 1))[1]
    return Plan([bottom], {"axis": written, "end_axis": end}, exact=True)


def _reshape(draw: RecipeContext) -> Plan:
    bottom = draw.read(*ANY_RANK)
    start = draw.pick(0, *range(bottom.rank + 1))
    rest = bottom.rank - start
    span = draw.pick(rest, *range(rest + 1))
    old = bottom.shape[start : start + span]
    count = math.prod(old)
    factor = draw.pick(*(size for size in range(1, 5) if count % size == 0))
    copying = [[0, -1], [*[0] * span, 1]] if old else []
    new = draw.pick([-1], [factor, -1], [count // factor, 1, factor], list(old[::-1]), *copying)
    settings = {
        "shape": dims(new),
        "axis": draw.pick(start or None, -rest - 1),
        "num_axes": draw.pick(None, span) if span == rest else span,
    }
    return Plan([bottom], settings, exact=True)


RECIPES: Mapping[str, Recipe] = {"Flatten": _flatten, "Reshape": _reshape}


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
