"""Recipes for Convolution, Deconvolution and Im2col."""

from collections.abc import Mapping, Sequence

from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext


def _per_axis(draw: RecipeContext, axes: int, *options: int) -> list[int]:
    first = draw.pick(*options)
    return [first if axis == 0 or draw.one_in(2) else draw.pick(*options) for axis in range(axes)]


def _spelled(draw: RecipeContext, name: str, sizes: Sequence[int], default: int | None) -> Fields:
    """A convolution's sizes: once, once for each axis, or as `_h` and `_w`."""
    ways: list[Fields] = [{name: list(sizes)}]
    if len(set(sizes)) == 1:
        ways.insert(0, {name: None if sizes[0] == default else sizes[0]})
    if len(sizes) == 2 and name != "dilation":
        ways.append(_halves(name, sizes))
    return draw.pick(*ways)


def _halves(name: str, sizes: Sequence[int]) -> Fields:
    stem = name.removesuffix("_size")
    return {f"{stem}_h": sizes[0], f"{stem}_w": sizes[1]}


def _window(draw: RecipeContext) -> tuple[Plan, int]:
    """The part that Convolution, Deconvolution and Im2col share, and the number of channels."""
    bottom = draw.read(4, 4, 4, 3, 5)
    axis, written = draw.axis(bottom.rank - 1, default=1)
    if written is not None and written < 0:
        written -= 1
    spatial = bottom.rank - axis - 1
    settings = {
        **_spelled(draw, "kernel_size", _per_axis(draw, spatial, 1, 2, 3, 2, 3, 4), None),
        **_spelled(draw, "stride", _per_axis(draw, spatial, 1, 1, 2, 3), 1),
        **_spelled(draw, "pad", _per_axis(draw, spatial, 0, 1, 1, 2), 0),
        **_spelled(draw, "dilation", _per_axis(draw, spatial, 1, 1, 1, 2), 1),
        "axis": written,
        "force_nd_im2col": draw.seldom(True),
    }
    return Plan([bottom], settings, exact=True), bottom.shape[axis]


def _convolution(draw: RecipeContext) -> Plan:
    window, channels = _window(draw)
    group = draw.pick(*(size for size in range(1, channels + 1) if channels % size == 0))
    bottoms = list(window.bottoms)
    if draw.one_in(8):
        bottoms.append(draw.like(bottoms[0].shape))
    settings = {
        "num_output": group * draw.number(1, 2),
        **window.settings,
        "group": None if group == 1 else group,
        "bias_term": draw.flag(),
    }
    return Plan(bottoms, settings, tops=len(bottoms))


RECIPES: Mapping[str, Recipe] = {
    "Convolution": _convolution,
    "Deconvolution": _convolution,
    "Im2col": lambda draw: _window(draw)[0],
}
