"""Recipes and mutants for Xilinx's layers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import computes, gives, ignores, reorders
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.spec.contract import Array

_NORM, _TILING, _RESIZE = "LAY-XILINX-BN", "LAY-XILINX-TILING", "LAY-XILINX-RESIZE"


def _batch_norm(draw: RecipeContext) -> Plan:
    settings: Fields = {"eps": draw.maybe(0.5), "scale_filler": draw.maybe({"value": 1})}
    weights = (*[values.GRID] * 3, values.POSITIVE)
    if draw.one_in(4):
        bottom = draw.input((2, *draw.shape(3)), values.distinct)
        return Plan([bottom], settings | {"use_global_stats": False}, weights=weights)
    return Plan([draw.read(4, 2, 3, 1)], settings, weights=weights)


def _blocks(draw: RecipeContext) -> Plan:
    stride, reverse = draw.pick(2, 3, 1), draw.flag()
    sides = (draw.number(1, 2) * stride for _ in range(2))
    bottom = draw.like((draw.number(1, 2), draw.number(1, 2) * stride**2, *sides))
    return Plan([bottom], {"stride": stride, "reverse": reverse}, exact=True)


def _resize(draw: RecipeContext) -> Plan:
    sizes: list[Fields] = [
        {"scale_h": 2, "scale_w": 2},
        {"scale_h": 1.5, "scale_w": 3},
        {"new_height": draw.number(1, 9), "new_width": draw.number(1, 9)},
        {},
    ]
    return Plan([draw.read(4)], draw.pick(*sizes) | {"resize_type": draw.maybe("BILINEAR")})


RECIPES: Mapping[str, Recipe] = {
    "BatchNorm": _batch_norm,
    "GSTiling": _blocks,
    "Reorg": _blocks,
    "DeephiResize": _resize,
}

IDENTIFYING_LAYER = ((1, 1, 4, 6), 'type: "GSTiling" gs_tiling_param { stride: 2 }')


def _divided(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    scale, bias, mean, variance, factor = call.params
    return right(replace(call, params=[scale, bias, mean / factor, variance / factor, factor]))


def _channel_first(call: LayerCall, y: Array) -> Array:
    if call.message.gs_tiling_param.reverse:
        return y
    return y.reshape(len(y), -1, call.x.shape[1], *y.shape[2:]).swapaxes(1, 2).reshape(y.shape)


def _space_to_depth(call: LayerCall, y: Array) -> Array:
    stride = call.message.reorg_param.stride
    if call.message.reorg_param.reverse:
        return y
    offsets = np.ndindex(stride, stride)
    return np.concatenate([call.x[..., a::stride, b::stride] for a, b in offsets], 1)


def _nearest_to_centres(call: LayerCall, y: Array) -> Array:
    param, x = call.message.deephi_resize_param, call.x
    if param.resize_type != param.NEAREST:
        return y
    for axis in range(2, x.ndim):
        centres = (np.arange(y.shape[axis]) + 0.5) * x.shape[axis] / y.shape[axis]
        x = x.take(centres.astype(np.intp), axis)
    return x.reshape(y.shape)


MUTANTS = with_extension(
    "xilinx",
    nets.params("NET-XILINX", "has stock Caffe's three blobs", "BatchNorm", lambda _, s: s[2:]),
    *nets.ignores("NET-XILINX", "GSTiling", "reverse"),
    *nets.ignores("NET-XILINX", "Reorg", "reverse"),
    *nets.unchecked("NET-XILINX", SHAPE_MISMATCH="GSTiling", MISSING_SETTING="DeephiResize"),
    reorders(_NORM, "takes the bias before the scale", "BatchNorm", "params", (1, 0, 2, 3, 4)),
    computes(_NORM, "divides by the fifth blob", "BatchNorm", _divided),
    *ignores(_NORM, "BatchNorm", "eps use_global_stats"),
    gives(_TILING, "keeps each channel's blocks together", "GSTiling", _channel_first),
    gives(_TILING, "computes SpaceToDepth", "Reorg", _space_to_depth),
    *ignores(_RESIZE, "DeephiResize", "resize_type"),
    gives(_RESIZE, "takes the nearest to each centre", "DeephiResize", _nearest_to_centres),
)
