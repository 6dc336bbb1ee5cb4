"""Recipes for the layers that slide a window."""

from collections.abc import Mapping, Sequence

from caffe_conformance.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext


def _per_axis(step: RecipeContext, axes: int, *options: int) -> list[int]:
    first = step.pick(*options)
    return [first if axis == 0 or step.one_in(2) else step.pick(*options) for axis in range(axes)]


def _spelled(step: RecipeContext, name: str, sizes: Sequence[int], default: int | None) -> Fields:
    """A convolution's sizes: once, once for each axis, or as `_h` and `_w`."""
    ways: list[Fields] = [{name: list(sizes)}]
    if len(set(sizes)) == 1:
        ways.insert(0, {name: None if sizes[0] == default else sizes[0]})
    if len(sizes) == 2 and name != "dilation":
        ways.append(_halves(name, sizes))
    return step.pick(*ways)


def _halves(name: str, sizes: Sequence[int]) -> Fields:
    stem = name.removesuffix("_size")
    return {f"{stem}_h": sizes[0], f"{stem}_w": sizes[1]}


def _window(step: RecipeContext) -> tuple[Plan, int]:
    """The part that Convolution, Deconvolution and Im2col share, and the number of channels."""
    bottom = step.read(4, 4, 4, 3, 5)
    axis, written = step.axis(bottom.rank - 1, default=1)
    if written is not None and written < 0:
        written -= 1
    spatial = bottom.rank - axis - 1
    settings = {
        **_spelled(step, "kernel_size", _per_axis(step, spatial, 1, 2, 3, 2, 3, 4), None),
        **_spelled(step, "stride", _per_axis(step, spatial, 1, 1, 2, 3), 1),
        **_spelled(step, "pad", _per_axis(step, spatial, 0, 1, 1, 2), 0),
        **_spelled(step, "dilation", _per_axis(step, spatial, 1, 1, 1, 2), 1),
        "axis": written,
        "force_nd_im2col": step.seldom(True),
    }
    return Plan([bottom], settings, exact=True), bottom.shape[axis]


def _convolution(step: RecipeContext) -> Plan:
    window, channels = _window(step)
    group = step.pick(*(size for size in range(1, channels + 1) if channels % size == 0))
    bottoms = list(window.bottoms)
    if step.one_in(8):
        bottoms.append(step.like(bottoms[0].shape))
    settings = {
        "num_output": group * step.number(1, 2),
        **window.settings,
        "group": None if group == 1 else group,
        "bias_term": step.flag(),
    }
    return Plan(bottoms, settings, tops=len(bottoms))


def _pooling(step: RecipeContext) -> Plan:
    method = step.pick(None, "AVE", "MAX", "AVE")
    has_mask = step.one_in(4) and method != "AVE"
    bottom = step.read(4, exact=has_mask)
    settings: Fields = {"pool": method}
    kernel = _per_axis(step, 2, 1, 2, 3, 2, 3, 4)
    stride = _per_axis(step, 2, 1, 2, 2, 3)
    pad = [min(a, b - 1) for a, b in zip(_per_axis(step, 2, 0, 1, 2), kernel, strict=True)]
    if step.one_in(8):
        settings["global_pooling"] = True
    else:
        for name, sizes, default in (("kernel_size", kernel, 0), ("stride", stride, 1)):
            settings |= _square_or_halves(name, sizes, default)
        settings |= _square_or_halves("pad", pad, 0)
    if step.has("PoolingParameter", "round_mode"):
        settings["round_mode"] = step.maybe("FLOOR", "CEIL")
    may_be_empty = any(a > b for a, b in zip(stride, kernel, strict=True))
    return Plan([bottom], settings, 1 + has_mask, final=may_be_empty or has_mask)


def _square_or_halves(name: str, sizes: Sequence[int], default: int) -> Fields:
    if sizes[0] != sizes[1]:
        return _halves(name, sizes)
    return {name: None if sizes[0] == default else sizes[0]}


def _pyramid(step: RecipeContext) -> Plan:
    settings = {"pyramid_height": step.number(1, 3), "pool": step.maybe("AVE", "MAX")}
    return Plan([step.read(4)], settings)


def _local_response(step: RecipeContext) -> Plan:
    settings = {
        "local_size": step.maybe(1, 3, 7),
        "alpha": step.maybe(0.5, 4),
        "beta": step.maybe(0.5, 1),
        "k": step.maybe(2, 0.5),
        "norm_region": step.maybe("WITHIN_CHANNEL", "ACROSS_CHANNELS"),
    }
    return Plan([step.read(4)], settings)


RECIPES: Mapping[str, Recipe] = {
    "Convolution": _convolution,
    "Deconvolution": _convolution,
    "Im2col": lambda step: _window(step)[0],
    "Pooling": _pooling,
    "SPP": _pyramid,
    "LRN": _local_response,
}
