"""Recipes and mutants for the layers that move, cut or reduce blobs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.net.layers.sizes import replaced
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import ANY_RANK, Fields, Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import (
    computes,
    edited,
    edits,
    gives,
    ignores,
    misreads,
    operation_as,
    reads,
)
from caffe_conformance.probes.mutants.rewriting import each_layer, setting, without
from caffe_conformance.spec.contract import Array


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


def _lower_index_first(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    falling = call.x - 1e-6 * np.arange(call.x.size).reshape(call.x.shape) / call.x.size
    return right(replace(call, bottoms=[falling]))


def _centred(call: LayerCall, y: Array) -> Array:
    starts = [(size - kept) // 2 for size, kept in zip(call.x.shape, y.shape, strict=True)]
    region = tuple(slice(at, at + kept) for at, kept in zip(starts, y.shape, strict=True))
    return y if call.message.crop_param.offset else np.asarray(call.x[region])


def _one_offset_on_first_axis(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    param = call.message.crop_param
    zeros = [0] * (call.x.ndim - param.axis % call.x.ndim - 1) * (len(param.offset) == 1)
    return right(edited(call, setting(offset=[*param.offset, *zeros])))


MUTANTS = (
    *nets.ignores("NET-CONCAT", "Concat", "axis concat_dim"),
    *nets.ignores("NET-SLICE", "Slice", "axis slice_dim slice_point"),
    *nets.ignores("NET-SLICE", "Crop", "axis offset"),
    *nets.ignores("NET-SLICE", "Tile", "axis"),
    *nets.defaults("NET-SLICE", "Crop", axis=1),
    nets.tops(
        "NET-SLICE", "Crop takes the second bottom's whole shape", "Crop", nets.like_bottom(1)
    ),
    *nets.ignores("NET-REDUCE", "ArgMax", "axis top_k out_max_val"),
    *nets.ignores("NET-REDUCE", "Reduction", "axis"),
    *nets.defaults("NET-REDUCE", "Reduction", axis=1),
    nets.tops(
        "NET-REDUCE",
        "ArgMax gives three axes at most",
        "ArgMax",
        lambda x, top: top if x.message.argmax_param.HasField("axis") else top[:3],
    ),
    nets.tops(
        "NET-REDUCE",
        "Reduction drops one axis",
        "Reduction",
        lambda x, top: top + x.bottoms[0][len(top) + 1 :],
    ),
    nets.tops(
        "NET-ROUTE", "BatchReindex keeps the batch size", "BatchReindex", nets.like_bottom(0)
    ),
    nets.tops("NET-ROUTE", "Filter shapes every top as the first", "Filter", nets.like_bottom(0)),
    *nets.unchecked(
        "NET-CONCAT",
        SHAPE_MISMATCH="Concat",
        CONFLICTING_SETTINGS="Concat",
        AXIS_OUT_OF_RANGE="Concat",
    ),
    *nets.unchecked(
        "NET-SLICE",
        BAD_SLICE="Slice",
        CONFLICTING_SETTINGS="Slice",
        CROP_TOO_LARGE="Crop",
        BAD_SETTING="Crop Tile",
    ),
    *nets.unchecked("NET-REDUCE", TOP_K_TOO_LARGE="ArgMax", AXIS_OUT_OF_RANGE="ArgMax Reduction"),
    *nets.unchecked("NET-ROUTE", WRONG_RANK="BatchReindex", SHAPE_MISMATCH="Filter"),
    *ignores("LAY-REDUCTION", "Reduction", "coeff"),
    *(operation_as("Reduction", name, "SUM") for name in ("ASUM", "SUMSQ", "MEAN")),
    edits(
        "LAY-REDUCTION",
        "ignores coeff for MEAN",
        "Reduction",
        setting(coeff=lambda p: 1 if p.operation == p.MEAN else p.coeff),
    ),
    computes("LAY-ARGMAX", "puts the lower index first", "ArgMax", _lower_index_first),
    gives(
        "LAY-ARGMAX",
        "puts the best last",
        "ArgMax",
        lambda c, y: np.flip(
            y, c.message.argmax_param.axis if c.message.argmax_param.HasField("axis") else 2
        ),
    ),
    gives(
        "LAY-ARGMAX",
        "puts values before indices",
        "ArgMax",
        lambda c, y: y if c.message.argmax_param.HasField("axis") else y[:, ::-1],
    ),
    edits(
        "LAY-ARGMAX",
        "gives indices along an axis",
        "ArgMax",
        setting(out_max_val=lambda p: p.out_max_val and not p.HasField("axis")),
    ),
    computes(
        "LAY-CONCAT",
        "joins in reverse",
        "Concat",
        lambda c, right: right(replace(c, bottoms=c.bottoms[::-1])),
    ),
    gives(
        "LAY-CONCAT",
        "appends whole blobs",
        "Concat",
        lambda c, y: np.concatenate(c.bottoms, axis=None).reshape(y.shape),
    ),
    misreads("LAY-CONCAT", "ignores concat_dim", each_layer(without("concat_dim"), "Concat")),
    misreads("LAY-SLICE", "ignores slice_dim", each_layer(without("slice_dim"), "Slice")),
    misreads(
        "LAY-SLICE",
        "reads points as sizes",
        each_layer(setting(slice_point=lambda p: list(accumulate(p.slice_point))), "Slice"),
    ),
    computes(
        "LAY-SLICE",
        "cuts the storage into runs",
        "Slice",
        lambda c, right: [
            part.reshape(top.shape)
            for part, top in zip(
                np.split(c.x.ravel(), list(accumulate(t.size for t in right(c)))),
                right(c),
                strict=False,
            )
        ],
    ),
    *ignores("LAY-CROP", "Crop", "offset"),
    gives("LAY-CROP", "crops the centre by default", "Crop", _centred),
    computes("LAY-CROP", "applies a single offset to one axis", "Crop", _one_offset_on_first_axis),
    gives(
        "LAY-TILE",
        "repeats each value",
        "Tile",
        lambda c, _: c.x.repeat(c.message.tile_param.tiles, c.message.tile_param.axis),
    ),
    *ignores("LAY-TILE", "Tile", "axis"),
    reads(
        "LAY-REINDEX",
        "sorts the indices",
        "BatchReindex",
        "bottoms",
        1,
        lambda _, order: np.sort(order),
    ),
    reads(
        "LAY-REINDEX",
        "wraps an index outside the batch",
        "BatchReindex",
        "bottoms",
        1,
        lambda c, order: order % len(c.x),
    ),
    reads(
        "LAY-FILTER", "keeps only positive selectors", "Filter", "bottoms", -1, lambda _, x: x > 0
    ),
    reads(
        "LAY-FILTER", "truncates the selector", "Filter", "bottoms", -1, lambda _, x: np.trunc(x)
    ),
)
