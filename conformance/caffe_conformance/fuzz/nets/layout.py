"""Recipes for the layers that make, move, cut or reduce blobs."""

import math
from collections.abc import Mapping

from caffe_conformance.fuzz.nets import values
from caffe_conformance.fuzz.nets.recipe import (
    ANY_RANK,
    Fields,
    Plan,
    Recipe,
    RecipeContext,
    dims,
    quoted,
)
from caffe_conformance.layers.sizes import replaced


def _axis_or_legacy(step: RecipeContext, rank: int, legacy: str) -> tuple[int, Fields]:
    axis, written = step.axis(rank, default=1)
    return axis, {legacy: axis} if step.one_in(4) else {"axis": written}


def _concat(step: RecipeContext) -> Plan:
    first = step.read(*ANY_RANK)
    axis, settings = _axis_or_legacy(step, first.rank, "concat_dim")
    sizes = [step.pick(first.shape[axis], 1, 2) for _ in range(step.pick(1, 2, 0))]
    others = [step.like(replaced(first.shape, axis, size)) for size in sizes]
    return Plan([first, *others], settings, exact=True)


def _slice(step: RecipeContext) -> Plan:
    bottom = step.read(*ANY_RANK)
    axis, settings = _axis_or_legacy(step, bottom.rank, "slice_dim")
    size = bottom.shape[axis]
    points = sorted({step.number(1, max(1, size - 1)) for _ in range(step.number(0, 2))})
    even = step.pick(*(parts for parts in (2, 3, 1) if size % parts == 0))
    settings["slice_point"] = points
    return Plan([bottom], settings, len(points) + 1 if points else even, exact=True)


def _crop(step: RecipeContext) -> Plan:
    bottom = step.read(4, 3, 2, 5)
    axis, written = step.axis(bottom.rank, default=2)
    shape = [step.number(1, size) for size in bottom.shape]
    room = [size - kept for size, kept in zip(bottom.shape, shape, strict=True)][axis:]
    offsets = [step.number(0, most) for most in room]
    settings = {"axis": written, "offset": step.pick([], [min(offsets)], offsets)}
    return Plan([bottom, step.like(shape)], settings, exact=True)


def _flatten(step: RecipeContext) -> Plan:
    bottom = step.read(*ANY_RANK)
    axis, written = step.axis(bottom.rank, default=1)
    end = step.axis(bottom.rank, default=bottom.rank - 1, first=max(0, axis - 1))[1]
    return Plan([bottom], {"axis": written, "end_axis": end}, exact=True)


def _reshape(step: RecipeContext) -> Plan:
    bottom = step.read(*ANY_RANK)
    start = step.pick(0, *range(bottom.rank + 1))
    rest = bottom.rank - start
    span = step.pick(rest, *range(rest + 1))
    old = bottom.shape[start : start + span]
    count = math.prod(old)
    factor = step.pick(*(size for size in range(1, 5) if count % size == 0))
    copying = [[0, -1], [*[0] * span, 1]] if old else []
    new = step.pick([-1], [factor, -1], [count // factor, 1, factor], list(old[::-1]), *copying)
    settings = {
        "shape": dims(new),
        "axis": step.pick(start or None, -rest - 1),
        "num_axes": step.pick(None, span) if span == rest else span,
    }
    return Plan([bottom], settings, exact=True)


def _tile(step: RecipeContext) -> Plan:
    bottom = step.read(*ANY_RANK)
    settings = {"tiles": step.pick(2, 3, 1), "axis": step.axis(bottom.rank, default=1)[1]}
    return Plan([bottom], settings, exact=True)


def _argmax(step: RecipeContext) -> Plan:
    bottom = step.read(*ANY_RANK, exact=True)
    axis, written = step.axis(bottom.rank, default=None)
    if not step.one_in(2):
        written = None
    candidates = math.prod(bottom.shape[1:]) if written is None else bottom.shape[axis]
    top_k = min(candidates, step.pick(1, 2, 3))
    settings = {"axis": written, "top_k": None if top_k == 1 else top_k, "out_max_val": step.flag()}
    return Plan([bottom], settings, final=True)


def _reduction(step: RecipeContext) -> Plan:
    bottom = step.read(*ANY_RANK)
    settings = {
        "operation": step.maybe("ASUM", "SUMSQ", "MEAN", "SUM"),
        "axis": step.axis(bottom.rank, default=0)[1],
        "coeff": step.maybe(0.5, -1),
    }
    return Plan([bottom], settings, final=settings["operation"] in ("ASUM", "SUMSQ"))


def _batch_reindex(step: RecipeContext) -> Plan:
    bottom = step.read(*ANY_RANK)
    order = step.input((step.number(1, 4),), values.indices(bottom.shape[0]))
    return Plan([bottom, order], exact=True)


def _filter(step: RecipeContext) -> Plan:
    first = step.read(*ANY_RANK)
    batch = first.shape[0]
    data = [first, *[step.like((batch, 2)) for _ in range(step.number(0, 1))]]
    selector = step.input((batch, *[1] * step.pick(0, 1, 3)), values.among(0, 1, 1, -0.5, 2))
    return Plan([*data, selector], tops=len(data), final=True)


def _dummy_data(step: RecipeContext) -> Plan:
    tops = step.number(1, 2)
    shapes = [step.shape(4) for _ in range(step.pick(1, tops))]
    settings: Fields = {"shape": list(map(dims, shapes))}
    if step.one_in(3):
        names = ("num", "channels", "height", "width")
        settings = {name: [shape[at] for shape in shapes] for at, name in enumerate(names)}
    fillers = range(step.pick(0, 1, tops))
    settings["data_filler"] = [{"value": step.pick(1, -0.5)} for _ in fillers]
    return Plan([], settings, tops, exact=True)


def _memory_data(step: RecipeContext) -> Plan:
    names = ("batch_size", "channels", "height", "width")
    return Plan([], dict(zip(names, step.shape(4), strict=True)), tops=2, exact=True)


def _images(*, tops: tuple[int, ...], always_crops: bool = False) -> Recipe:
    def recipe(step: RecipeContext) -> Plan:
        sample = (step.pick(3, 1), step.number(3, 7), step.number(3, 7))
        crop = step.pick(2, 3) if always_crops else step.maybe(2, 3)
        return Plan(
            [],
            {"source": quoted("unopened"), "batch_size": step.number(1, 3)},
            step.pick(*tops),
            exact=True,
            other_blocks={"transform_param": crop and {"crop_size": crop}},
            sample=sample,
        )

    return recipe


def _image_data(step: RecipeContext) -> Plan:
    plan = _images(tops=(2,))(step)
    plan.settings["is_color"] = step.flag()
    if step.one_in(2):
        plan.settings.update(new_height=step.number(3, 6), new_width=step.number(3, 6))
    return plan


def _hdf5_data(step: RecipeContext) -> Plan:
    samples = {top: step.shape(*ANY_RANK)[1:] for top in range(step.number(1, 3))}
    settings = {"source": quoted("unopened"), "batch_size": step.number(1, 3)}
    return Plan([], settings, len(samples), exact=True, sample=samples)


RECIPES: Mapping[str, Recipe] = {
    "Concat": _concat,
    "Slice": _slice,
    "Crop": _crop,
    "Flatten": _flatten,
    "Reshape": _reshape,
    "Tile": _tile,
    "ArgMax": _argmax,
    "Reduction": _reduction,
    "BatchReindex": _batch_reindex,
    "Filter": _filter,
    "Split": lambda step: Plan([step.read(*ANY_RANK)], tops=step.pick(2, 1, 3), exact=True),
    "Silence": lambda step: Plan([step.read() for _ in range(step.number(1, 2))], tops=0),
    "Parameter": lambda step: Plan([], {"shape": dims(step.shape())}),
    "DummyData": _dummy_data,
    "MemoryData": _memory_data,
    "Data": _images(tops=(2, 1)),
    "ImageData": _image_data,
    "WindowData": _images(tops=(2,), always_crops=True),
    "HDF5Data": _hdf5_data,
}
