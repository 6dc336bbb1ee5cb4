"""Recipes and mutants for the layers that make blobs."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets.recipe import (
    ANY_RANK,
    Fields,
    Plan,
    Recipe,
    RecipeContext,
    dims,
    quoted,
)
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import reads, zeros
from caffe_conformance.probes.mutants.rewriting import without


def _dummy_data(draw: RecipeContext) -> Plan:
    tops = draw.number(1, 2)
    shapes = [draw.shape(4) for _ in range(draw.pick(1, tops))]
    settings: Fields = {"shape": list(map(dims, shapes))}
    if draw.one_in(3):
        names = ("num", "channels", "height", "width")
        settings = {name: [shape[at] for shape in shapes] for at, name in enumerate(names)}
    fillers = range(draw.pick(0, 1, tops))
    settings["data_filler"] = [{"value": draw.pick(1, -0.5)} for _ in fillers]
    return Plan([], settings, tops, exact=True)


def _memory_data(draw: RecipeContext) -> Plan:
    names = ("batch_size", "channels", "height", "width")
    return Plan([], dict(zip(names, draw.shape(4), strict=True)), tops=2, exact=True)


def _images(*, tops: tuple[int, ...], always_crops: bool = False) -> Recipe:
    def recipe(draw: RecipeContext) -> Plan:
        sample = (draw.pick(3, 1), draw.number(3, 7), draw.number(3, 7))
        crop = draw.pick(2, 3) if always_crops else draw.maybe(2, 3)
        return Plan(
            [],
            {"source": quoted("unopened"), "batch_size": draw.number(1, 3)},
            draw.pick(*tops),
            exact=True,
            other_blocks={"transform_param": crop and {"crop_size": crop}},
            sample=sample,
        )

    return recipe


def _image_data(draw: RecipeContext) -> Plan:
    plan = _images(tops=(2,))(draw)
    plan.settings["is_color"] = draw.flag()
    if draw.one_in(2):
        plan.settings.update(new_height=draw.number(3, 6), new_width=draw.number(3, 6))
    return plan


def _hdf5_data(draw: RecipeContext) -> Plan:
    samples = {top: draw.shape(*ANY_RANK)[1:] for top in range(draw.number(1, 3))}
    settings = {"source": quoted("unopened"), "batch_size": draw.number(1, 3)}
    return Plan([], settings, len(samples), exact=True, sample=samples)


def _input(draw: RecipeContext) -> Plan:
    tops = draw.number(1, 2)
    shapes = [dims(draw.shape()) for _ in range(draw.pick(1, tops))]
    return Plan([], {"shape": shapes}, tops, exact=True)


RECIPES: Mapping[str, Recipe] = {
    "Input": _input,
    "Parameter": lambda draw: Plan([], {"shape": dims(draw.shape())}),
    "DummyData": _dummy_data,
    "MemoryData": _memory_data,
    "Data": _images(tops=(2, 1)),
    "ImageData": _image_data,
    "WindowData": _images(tops=(2,), always_crops=True),
    "HDF5Data": _hdf5_data,
}


MUTANTS = (
    *nets.ignores("NET-INPUT", "DummyData", "num shape"),
    nets.tops(
        "NET-INPUT",
        "MemoryData gives labels four axes",
        "MemoryData",
        lambda _, top: (*top, 1, 1, 1)[:4],
    ),
    nets.edits(
        "NET-INPUT",
        "Input gives every top the first shape",
        "Input",
        lambda x: x.input_param.shape.__delitem__(slice(1, None)),
    ),
    *(
        nets.edits("NET-DATA", f"{name} ignores crop_size", name, without("transform_param"))
        for name in ("Data", "ImageData")
    ),
    *nets.ignores("NET-DATA", "ImageData", "is_color"),
    nets.edits(
        "NET-DATA",
        "ImageData ignores new_height and new_width",
        "ImageData",
        without("new_height", "new_width"),
    ),
    nets.tops(
        "NET-DATA", "Data gives labels four axes", "Data", lambda _, top: (*top, 1, 1, 1)[:4]
    ),
    *nets.unchecked("NET-INPUT", BAD_SETTING="Input DummyData"),
    nets.params("NET-INPUT", "Parameter holds no blob", "Parameter", lambda _x, _shapes: []),
    *nets.ignores("NET-DATA", "HDF5Data", "batch_size"),
    *nets.ignores("NET-DATA", "WindowData", "batch_size"),
    reads("LAY-PARAMETER", "ignores its weights", "Parameter", "params", 0, zeros),
)
