"""Recipes and mutants for Convolution, Deconvolution and Im2col."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.files.source import Message
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext, halves
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import (
    computes,
    edited,
    edits,
    gives,
    ignores,
    misreads,
    reads,
)
from caffe_conformance.probes.mutants.rewriting import each_layer, setting, swapped_halves, without
from caffe_conformance.spec.contract import Array, Shape


def _spelled(draw: RecipeContext, name: str, sizes: Sequence[int], default: int | None) -> Fields:
    """A convolution's sizes: once, once for each axis, or as `_h` and `_w`."""
    ways: list[Fields] = [{name: list(sizes)}]
    if len(set(sizes)) == 1:
        ways.insert(0, {name: None if sizes[0] == default else sizes[0]})
    if len(sizes) == 2 and name != "dilation":
        ways.append(halves(name, sizes))
    return draw.pick(*ways)


def _window(draw: RecipeContext) -> tuple[Plan, int]:
    """The part that Convolution, Deconvolution and Im2col share, and the number of channels."""
    bottom = draw.read(4, 4, 4, 3, 5)
    axis, written = draw.axis(bottom.rank - 1, default=1)
    if written is not None and written < 0:
        written -= 1
    spatial = bottom.rank - axis - 1
    settings = {
        **_spelled(draw, "kernel_size", draw.per_axis(spatial, 1, 2, 3, 2, 3, 4), None),
        **_spelled(draw, "stride", draw.per_axis(spatial, 1, 1, 2, 3), 1),
        **_spelled(draw, "pad", draw.per_axis(spatial, 0, 1, 1, 2), 0),
        **_spelled(draw, "dilation", draw.per_axis(spatial, 1, 1, 1, 2), 1),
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


_CONVOLUTIONS = "Convolution Deconvolution Im2col"


def _lists(change: Callable[[list[int]], list[int]]) -> Callable[[Message], None]:
    def edit(layer: Message) -> None:
        for name in ("kernel_size", "stride", "pad", "dilation"):
            sizes = getattr(layer.convolution_param, name)
            sizes[:] = change(list(sizes))

    return edit


def _whole_group(layer: Message, shapes: tuple[Shape, ...]) -> list[Shape]:
    (rows, columns, *kernel), *rest = shapes
    return [(rows, columns * layer.convolution_param.group, *kernel), *rest]


def _flipped(_: LayerCall, weights: Array) -> Array:
    return np.flip(weights, tuple(range(2, weights.ndim)))


def _transposed(first: int, second: int) -> Callable[[LayerCall, Array], Array]:
    return lambda _, w: w.swapaxes(first, second).reshape(w.shape) if w.ndim > 3 else w


def _interleaved(call: LayerCall, blob: Array) -> Array:
    """Channel `c` goes to group `c % G`."""
    order = np.arange(blob.shape[1]).reshape(-1, call.message.convolution_param.group).T
    return blob[:, order.reshape(-1)] if call.message.convolution_param.axis == 1 else blob


def _first_group_only(call: LayerCall, x: Array) -> Array:
    param = call.message.convolution_param
    return np.concatenate([np.split(x, param.group, param.axis)[0]] * param.group, param.axis)


def _pads_with_edge(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    pads = call.message.convolution_param.pad
    if len(pads) != 1 or call.x.ndim != 4:
        return right(call)
    widths = [(0, 0)] * 2 + [(pads[0], pads[0])] * 2
    padded = [np.pad(bottom, widths, "edge") for bottom in call.bottoms]
    return right(replace(edited(call, without("pad")), bottoms=padded))


MUTANTS = (
    nets.sized("NET-CONV", "rounds up", "Convolution", nets.ceiled),
    nets.sized("NET-CONV", "rounds down below zero too", "Convolution", nets.floored),
    nets.sized(
        "NET-CONV",
        "pads one side",
        "Convolution",
        lambda w, axis, size, right: (
            nets.floored(w, axis, size - w.pad[axis], right) if w.pad[axis] else right
        ),
    ),
    nets.sized(
        "NET-CONV",
        "spans dilation x kernel",
        "Convolution",
        lambda w, axis, size, right: (
            nets.floored(w, axis, size - w.dilation[axis] + 1, right)
            if w.dilation[axis] > 1
            else right
        ),
    ),
    *nets.ignores("NET-CONV", "Convolution", "dilation axis bias_term"),
    *nets.ignores("NET-CONV", "Im2col", "dilation pad stride"),
    nets.params("NET-CONV", "gives grouped weights every channel", "Convolution", _whole_group),
    nets.params("NET-CONV", "stores weights as (in, out)", "Convolution", nets.first_axes_swapped),
    nets.edits(
        "NET-CONV-FIELDS",
        "reads only a list's first entry",
        _CONVOLUTIONS,
        _lists(lambda sizes: sizes[:1]),
    ),
    nets.edits(
        "NET-CONV-FIELDS",
        "reads lists width first",
        _CONVOLUTIONS,
        _lists(lambda sizes: sizes[::-1]),
    ),
    nets.edits("NET-CONV-FIELDS", "swaps _h and _w", _CONVOLUTIONS, swapped_halves),
    nets.edits(
        "NET-CONV-FIELDS", "ignores pad_h and pad_w", _CONVOLUTIONS, without("pad_h", "pad_w")
    ),
    nets.edits(
        "NET-CONV-FIELDS",
        "ignores stride_h and stride_w",
        _CONVOLUTIONS,
        without("stride_h", "stride_w"),
    ),
    nets.sized(
        "NET-DECONV",
        "adds stride - 1",
        "Deconvolution",
        lambda w, axis, _, right: right + w.stride[axis] - 1,
    ),
    nets.sized(
        "NET-DECONV",
        "trims one side",
        "Deconvolution",
        lambda w, axis, _, right: right + w.pad[axis],
    ),
    *nets.ignores("NET-DECONV", "Deconvolution", "dilation group bias_term axis"),
    nets.params(
        "NET-DECONV", "stores weights as (out, in)", "Deconvolution", nets.first_axes_swapped
    ),
    *nets.unchecked("NET-CONV", WINDOW_TOO_LARGE="Convolution", AXIS_OUT_OF_RANGE="Convolution"),
    *nets.unchecked(
        "NET-CONV-FIELDS",
        MISSING_SETTING="Convolution",
        CONFLICTING_SETTINGS="Convolution",
        BAD_SETTING="Convolution",
        WRONG_RANK="Convolution",
        SHAPE_MISMATCH="Convolution",
        GROUP_NOT_DIVIDING="Convolution Deconvolution",
    ),
    reads("LAY-CONV", "flips the kernel", "Convolution", "params", 0, _flipped),
    reads("LAY-CONV", "transposes the kernel", "Convolution", "params", 0, _transposed(2, 3)),
    reads("LAY-CONV", "reads weights as (in, out)", "Convolution", "params", 0, _transposed(0, 1)),
    reads("LAY-CONV", "drops the bias", "Convolution", "params", 1, lambda _, bias: bias * 0),
    computes(
        "LAY-CONV",
        "gives every top from the first bottom",
        "Convolution",
        lambda c, right: [right(c)[0]] * len(c.bottoms),
    ),
    gives(
        "LAY-CONV", "keeps its sums in float16", "Convolution", lambda _, y: y.astype(np.float16)
    ),
    *ignores("LAY-CONV-WINDOW", "Convolution", "dilation pad stride"),
    edits("LAY-CONV-WINDOW", "ignores pad_h and pad_w", "Convolution", without("pad_h", "pad_w")),
    edits(
        "LAY-CONV-WINDOW",
        "reads strides width first",
        "Convolution",
        setting(stride=lambda p: p.stride[::-1]),
    ),
    edits(
        "LAY-CONV-WINDOW",
        "dilates every axis as the first",
        "Convolution",
        setting(dilation=lambda p: p.dilation[:1]),
    ),
    computes("LAY-CONV-WINDOW", "pads with the edge", "Convolution", _pads_with_edge),
    reads(
        "LAY-CONV-GROUP",
        "deals channels out to the groups",
        "Convolution",
        "bottoms",
        0,
        _interleaved,
    ),
    reads(
        "LAY-CONV-GROUP",
        "gives every group the first inputs",
        "Convolution",
        "bottoms",
        0,
        _first_group_only,
    ),
    misreads("LAY-CONV-AXES", "ignores axis", each_layer(without("axis"), "Convolution")),
    reads(
        "LAY-CONV-AXES",
        "flips the depth of a 3-D kernel",
        "Convolution",
        "params",
        0,
        lambda _, w: w[:, :, ::-1] if w.ndim == 5 else w,
    ),
    reads("LAY-DECONV", "flips the kernel", "Deconvolution", "params", 0, _flipped),
    reads(
        "LAY-DECONV", "reads weights as (out, in)", "Deconvolution", "params", 0, _transposed(0, 1)
    ),
    reads("LAY-DECONV", "drops the bias", "Deconvolution", "params", 1, lambda _, bias: bias * 0),
    reads(
        "LAY-DECONV",
        "gives every group the first inputs",
        "Deconvolution",
        "bottoms",
        0,
        _first_group_only,
    ),
    *ignores("LAY-DECONV", "Deconvolution", "dilation pad"),
    gives(
        "LAY-IM2COL",
        "runs over channels fastest",
        "Im2col",
        lambda c, y: (
            y.reshape(len(y), c.x.shape[1], -1, *y.shape[2:]).swapaxes(1, 2).reshape(y.shape)
            if c.message.convolution_param.axis == 1
            else y
        ),
    ),
    *ignores("LAY-IM2COL", "Im2col", "dilation pad"),
)
