"""Recipes and mutants for Pooling and SPP."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.net.layers.geometry import Window, pooling_window
from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext, halves
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import (
    computes,
    defaults,
    edited,
    edits,
    gives,
    ignores,
    reads,
)
from caffe_conformance.probes.mutants.mutant import Wrong, only_in
from caffe_conformance.probes.mutants.rewriting import default, setting, swapped_halves, without
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.dialects import CAFFE_MASTER


def _pooling(draw: RecipeContext) -> Plan:
    method = draw.pick(None, "AVE", "MAX", "AVE")
    has_mask = draw.one_in(4) and method != "AVE"
    bottom = draw.read(4, exact=has_mask)
    settings: Fields = {"pool": method}
    kernel = draw.per_axis(2, 1, 2, 3, 2, 3, 4)
    stride = draw.per_axis(2, 1, 2, 2, 3)
    pad = [min(a, b - 1) for a, b in zip(draw.per_axis(2, 0, 1, 2), kernel, strict=True)]
    if draw.one_in(8):
        settings["global_pooling"] = True
    else:
        for name, sizes, usual in (("kernel_size", kernel, 0), ("stride", stride, 1)):
            settings |= _square_or_halves(name, sizes, usual)
        settings |= _square_or_halves("pad", pad, 0)
    if draw.has("PoolingParameter", "round_mode"):
        settings["round_mode"] = draw.maybe("FLOOR", "CEIL")
    may_be_empty = any(a > b for a, b in zip(stride, kernel, strict=True))
    return Plan([bottom], settings, 1 + has_mask, final=may_be_empty or has_mask)


def _square_or_halves(name: str, sizes: Sequence[int], default: int) -> Fields:
    if sizes[0] != sizes[1]:
        return halves(name, sizes)
    return {name: None if sizes[0] == default else sizes[0]}


def _pyramid(draw: RecipeContext) -> Plan:
    settings = {"pyramid_height": draw.number(1, 3), "pool": draw.maybe("AVE", "MAX")}
    return Plan([draw.read(4)], settings)


RECIPES: Mapping[str, Recipe] = {"Pooling": _pooling, "SPP": _pyramid}


_LOWEST = np.finfo(np.float32).min


def _clipped_if(condition: Callable[[Window, int], object], margin: int = 0) -> nets.SpatialSize:
    def size_of(w: Window, axis: int, size: int, right: int) -> int:
        pooled = nets.ceiled(w, axis, size, right)
        outside = (pooled - 1) * w.stride[axis] >= size + w.pad[axis] + margin
        return pooled - bool(outside and condition(w, axis))

    return size_of


def _when(method: str, wrong: Wrong) -> Wrong:
    def tops(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
        param = call.message.pooling_param
        return wrong(call, right) if param.pool == getattr(param, method) else right(call)

    return tops


def _share_inside(call: LayerCall, right: LayerFunction) -> Array:
    """The part of each average's divisor that lies in the input."""
    ones = replace(edited(call, setting(pool="AVE")), bottoms=[np.ones_like(call.x)])
    return right(replace(ones, top_shapes=call.top_shapes[:1], overwritten=[False]))[0]


def _divides_by_inside(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    return [right(call)[0] / _share_inside(call, right)]


def _divides_by_kernel(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    y, window = right(call)[0], pooling_window(call.message.pooling_param, *call.x.shape[2:])
    for axis, size in enumerate(call.x.shape[2:]):
        starts = np.arange(y.shape[2 + axis]) * window.stride[axis] - window.pad[axis]
        share = np.minimum(1, (size + window.pad[axis] - starts) / window.kernel[axis])
        y = y * share.reshape((-1, 1)[: 2 - axis])
    return [y]


def _padding_is_zero(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    y, *rest = right(call)
    return [np.where(_share_inside(call, right) < 1, np.maximum(y, 0), y), *rest]


def _mask(wrong: Callable[[LayerCall, Array], Array]) -> Wrong:
    def tops(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
        y, *masks = right(call)
        return [y, *(wrong(call, mask) for mask in masks)]

    return tops


def _last_of_equals(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    rising = call.x + 1e-5 * np.arange(call.x.size, dtype=np.float32).reshape(call.x.shape)
    return [right(call)[0], *right(replace(call, bottoms=[rising]))[1:]]


def _plane_starts(call: LayerCall) -> Array:
    samples, channels, height, width = call.x.shape
    return np.arange(samples * channels).reshape(samples, channels, 1, 1) * int(height * width)


def _levels_within_channels(call: LayerCall, y: Array) -> Array:
    samples, channels = call.x.shape[:2]
    parts = np.split(y.reshape(samples, -1), [channels], axis=1)
    return np.dstack(
        [part.reshape(samples, channels, part.shape[1] // channels) for part in parts]
    ).reshape(y.shape)


MUTANTS = (
    nets.sized("NET-POOL", "rounds down", "Pooling", nets.floored),
    nets.sized("NET-POOL", "never drops the last window", "Pooling", nets.ceiled),
    nets.sized("NET-POOL", "drops it without padding too", "Pooling", _clipped_if(lambda *_: True)),
    nets.sized(
        "NET-POOL",
        "drops it only on a padded axis",
        "Pooling",
        _clipped_if(lambda w, axis: w.pad[axis]),
    ),
    nets.sized(
        "NET-POOL",
        "keeps one that starts just past the input",
        "Pooling",
        _clipped_if(lambda w, _: any(w.pad), 1),
    ),
    nets.sized(
        "NET-POOL", "gives at least 1", "Pooling", lambda _w, _axis, _size, right: max(right, 1)
    ),
    nets.edits(
        "NET-POOL",
        "strides by the kernel by default",
        "Pooling",
        lambda x: (
            x.pooling_param.kernel_size
            and not x.pooling_param.stride_h
            and default("stride", x.pooling_param.kernel_size)(x)
        ),
    ),
    nets.tops(
        "NET-POOL",
        "drops the axes that it pools globally",
        "Pooling",
        lambda x, top: top[:2] if x.message.pooling_param.global_pooling else top,
    ),
    *only_in(CAFFE_MASTER.name, *nets.ignores("NET-POOL", "Pooling", "round_mode")),
    nets.edits("NET-POOL-FIELDS", "swaps _h and _w", "Pooling", swapped_halves),
    nets.edits("NET-POOL-FIELDS", "ignores pad_h and pad_w", "Pooling", without("pad_h", "pad_w")),
    nets.edits(
        "NET-POOL-FIELDS",
        "ignores stride_h and stride_w",
        "Pooling",
        without("stride_h", "stride_w"),
    ),
    nets.tops("NET-SPP", "flattens a pyramid of height 1", "SPP", lambda _, top: top[:2]),
    nets.tops("NET-SPP", "keeps four axes", "SPP", lambda _, top: (*top[:2], 1, 1)),
    *nets.unchecked("NET-POOL", WINDOW_TOO_LARGE="Pooling"),
    *nets.unchecked(
        "NET-POOL-FIELDS",
        MISSING_SETTING="Pooling",
        CONFLICTING_SETTINGS="Pooling",
        BAD_SETTING="Pooling",
        WRONG_RANK="Pooling",
        PAD_TOO_LARGE="Pooling",
    ),
    *nets.unchecked("NET-SPP", PAD_TOO_LARGE="SPP"),
    *ignores("LAY-POOL-WINDOW", "Pooling", "pad stride"),
    edits("LAY-POOL-WINDOW", "swaps _h and _w", "Pooling", swapped_halves),
    *defaults("LAY-POOL-MAX", "Pooling", pool="AVE"),
    computes("LAY-POOL-MAX", "pads with 0", "Pooling", _when("MAX", _padding_is_zero)),
    computes(
        "LAY-POOL-MAX",
        "starts from 0",
        "Pooling",
        _when("MAX", lambda c, right: [np.maximum(top, 0) for top in right(c)]),
    ),
    gives(
        "LAY-POOL-MAX",
        "gives 0 for an empty window",
        "Pooling",
        lambda _, y: np.where(y == _LOWEST, 0, y),
    ),
    gives(
        "LAY-POOL-MAX",
        "starts from -inf",
        "Pooling",
        lambda _, y: np.where(y == _LOWEST, -np.inf, y),
    ),
    reads(
        "LAY-POOL-MAX",
        "lets NaN win",
        "Pooling",
        "bottoms",
        0,
        lambda _, x: np.where(np.isnan(x), np.inf, x),
    ),
    computes("LAY-POOL-MASK", "takes the last of equal values", "Pooling", _last_of_equals),
    computes(
        "LAY-POOL-MASK",
        "counts from the start of the blob",
        "Pooling",
        _mask(lambda c, mask: mask + _plane_starts(c)),
    ),
    computes(
        "LAY-POOL-MASK",
        "steps rows by the height",
        "Pooling",
        _mask(lambda c, mask: mask + mask // c.x.shape[3] * (c.x.shape[2] - c.x.shape[3])),
    ),
    computes(
        "LAY-POOL-AVE", "leaves the padding uncounted", "Pooling", _when("AVE", _divides_by_inside)
    ),
    computes(
        "LAY-POOL-AVE",
        "always divides by the whole kernel",
        "Pooling",
        _when("AVE", _divides_by_kernel),
    ),
    *ignores("LAY-SPP", "SPP", "pool"),
    gives("LAY-SPP", "joins the levels within each channel", "SPP", _levels_within_channels),
)
