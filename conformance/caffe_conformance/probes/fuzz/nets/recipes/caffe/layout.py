"""Recipes for the layers that move, cut or reduce blobs."""

import math
from collections.abc import Mapping

from caffe_conformance.net.layers.sizes import replaced
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import ANY_RANK, Fields, Plan, Recipe, RecipeContext


def _axis_or_legacy(draw: RecipeContext, rank: int, legacy: str) -> tuple[int, Fields]:
    axis, written = draw.axis(rank, default=1)
    return axis, {legacy: axis} if draw.one_in(4) else {"axis": written}


def _concat(draw: RecipeContext) -> Plan:
    first = draw.read(*ANY_RANK)
    axis, settings = _axis_or_legacy(draw, first.rank, "concat_dim")
    sizes = [draw.pick(first.shape[axis], 1, 2) for _ in range(draw.pick(1, 2, 0))]
    others = [draw.like(replaced(first.shape, axis, size)) for size in sizes]
    return Plan([first, *others], settings, exact=True)


def _slice(draw: RecipeContext) -> Plan:
    bottom = draw.read(*ANY_RANK)
    axis, settings = _axis_or_legacy(draw, bottom.rank, "slice_dim")
    size = bottom.shape[axis]
    points = sorted({draw.number(1, max(1, size - 1)) for _ in range(draw.number(0, 2))})
    even = draw.pick(*(parts for parts in (2, 3, 1) if size % parts == 0))
    settings["slice_point"] = points
    return Plan([bottom], settings, len(points) + 1 if points else even, exact=True)


def _crop(draw: RecipeContext) -> Plan:
    bottom = draw.read(4, 3, 2, 5)
    axis, written = draw.axis(bottom.rank, default=2)
    shape = [draw.number(1, size) for size in bottom.shape]
    room = [size - kept for size, kept in zip(bottom.shape, shape, strict=True)][axis:]
    offsets = [draw.number(0, most) for most in room]
    settings = {"axis": written, "offset": draw.pick([], [min(offsets)], offsets)}
    return Plan([bottom, draw.like(shape)], settings, exact=True)


def _tile(draw: RecipeContext) -> Plan:
    bottom = draw.read(*ANY_RANK)
    settings = {"tiles": draw.pick(2, 3, 1), "axis": draw.axis(bottom.rank, default=1)[1]}
    return Plan([bottom], settings, exact=True)


def _argmax(draw: RecipeContext) -> Plan:
    bottom = draw.read(*ANY_RANK, exact=True)
    axis, written = draw.axis(bottom.rank, default=None)
    if not draw.one_in(2):
        written = None
    candidates = math.prod(bottom.shape[1:]) if written is None else bottom.shape[axis]
    top_k = min(candidates, draw.pick(1, 2, 3))
    settings = {"axis": written, "top_k": None if top_k == 1 else top_k, "out_max_val": draw.flag()}
    return Plan([bottom], settings, final=True)


def _reduction(draw: RecipeContext) -> Plan:
    bottom = draw.read(*ANY_RANK)
    settings = {
        "operation": draw.maybe("ASUM", "SUMSQ", "MEAN", "SUM"),
        "axis": draw.axis(bottom.rank, default=0)[1],
        "coeff": draw.maybe(0.5, -1),
    }
    return Plan([bottom], settings, final=settings["operation"] in ("ASUM", "SUMSQ"))


def _batch_reindex(draw: RecipeContext) -> Plan:
    bottom = draw.read(*ANY_RANK)
    order = draw.input((draw.number(1, 4),), values.indices(bottom.shape[0]))
    return Plan([bottom, order], exact=True)


def _filter(draw: RecipeContext) -> Plan:
    first = draw.read(*ANY_RANK)
    batch = first.shape[0]
    data = [first, *[draw.like((batch, 2)) for _ in range(draw.number(0, 1))]]
    selector = draw.input((batch, *[1] * draw.pick(0, 1, 3)), values.among(0, 1, 1, -0.5, 2))
    return Plan([*data, selector], tops=len(data), final=True)


RECIPES: Mapping[str, Recipe] = {
    "Concat": _concat,
    "Slice": _slice,
    "Crop": _crop,
    "Tile": _tile,
    "ArgMax": _argmax,
    "Reduction": _reduction,
    "BatchReindex": _batch_reindex,
    "Filter": _filter,
    "Split": lambda draw: Plan([draw.read(*ANY_RANK)], tops=draw.pick(2, 1, 3), exact=True),
    "Silence": lambda draw: Plan([draw.read() for _ in range(draw.number(1, 2))], tops=0),
}
