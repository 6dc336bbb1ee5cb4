"""Recipes for Reshape and Flatten."""

import math
from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets.recipe import ANY_RANK, Plan, Recipe, RecipeContext, dims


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
