"""Recipes for Pooling and SPP."""

from collections.abc import Mapping, Sequence

from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext


def _per_axis(draw: RecipeContext, axes: int, *options: int) -> list[int]:
    first = draw.pick(*options)
    return [first if axis == 0 or draw.one_in(2) else draw.pick(*options) for axis in range(axes)]


def _halves(name: str, sizes: Sequence[int]) -> Fields:
    stem = name.removesuffix("_size")
    return {f"{stem}_h": sizes[0], f"{stem}_w": sizes[1]}


def _pooling(draw: RecipeContext) -> Plan:
    method = draw.pick(None, "AVE", "MAX", "AVE")
    has_mask = draw.one_in(4) and method != "AVE"
    bottom = draw.read(4, exact=has_mask)
    settings: Fields = {"pool": method}
    kernel = _per_axis(draw, 2, 1, 2, 3, 2, 3, 4)
    stride = _per_axis(draw, 2, 1, 2, 2, 3)
    pad = [min(a, b - 1) for a, b in zip(_per_axis(draw, 2, 0, 1, 2), kernel, strict=True)]
    if draw.one_in(8):
        settings["global_pooling"] = True
    else:
        for name, sizes, default in (("kernel_size", kernel, 0), ("stride", stride, 1)):
            settings |= _square_or_halves(name, sizes, default)
        settings |= _square_or_halves("pad", pad, 0)
    if draw.has("PoolingParameter", "round_mode"):
        settings["round_mode"] = draw.maybe("FLOOR", "CEIL")
    may_be_empty = any(a > b for a, b in zip(stride, kernel, strict=True))
    return Plan([bottom], settings, 1 + has_mask, final=may_be_empty or has_mask)


def _square_or_halves(name: str, sizes: Sequence[int], default: int) -> Fields:
    if sizes[0] != sizes[1]:
        return _halves(name, sizes)
    return {name: None if sizes[0] == default else sizes[0]}


def _pyramid(draw: RecipeContext) -> Plan:
    settings = {"pyramid_height": draw.number(1, 3), "pool": draw.maybe("AVE", "MAX")}
    return Plan([draw.read(4)], settings)


RECIPES: Mapping[str, Recipe] = {"Pooling": _pooling, "SPP": _pyramid}
