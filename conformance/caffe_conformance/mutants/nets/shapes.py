"""Mistakes in the shapes that each layer type gives."""

import math
from collections.abc import Callable
from typing import Any

from caffe_conformance.formats.source import Message
from caffe_conformance.layers.geometry import (
    Window,
    canonical_axis,
    convolution_window,
    pooling_window,
)
from caffe_conformance.mutants.mutant import Mutant, only_in
from caffe_conformance.mutants.nets.builders import defaults, edits, ignores, params, tops
from caffe_conformance.mutants.rewriting import default, setting, swapped_halves, without
from caffe_conformance.spec.contract import Shape
from caffe_conformance.spec.dialects import CAFFE_MASTER, SSD

# The size of one spatial axis, from the window, the axis, its input size and the right answer.
_Size = Callable[[Window, int, int, int], int]


def _sized(clause: str, mistake: str, layer_type: str, size: _Size) -> Mutant:
    def shape(layer: Any, top: Shape) -> Shape:
        bottom, message = layer.bottoms[0], layer.message
        if layer_type == "Pooling":
            first, window = 2, pooling_window(message.pooling_param, *bottom[2:])
        else:
            first = canonical_axis(message.convolution_param.axis, len(bottom)) + 1
            window = convolution_window(message.convolution_param, len(bottom) - first)
        sizes = enumerate(zip(bottom[first:], top[first:], strict=True))
        return (*top[:first], *(size(window, axis, *both) for axis, both in sizes))

    return tops(clause, mistake, layer_type, shape)


def _floored(w: Window, axis: int, size: int, _: int) -> int:
    return w.slack(axis, size) // w.stride[axis] + 1


def _ceiled(w: Window, axis: int, size: int, _: int) -> int:
    return math.ceil(w.slack(axis, size) / w.stride[axis]) + 1


def _clipped_if(condition: Callable[[Window, int], object], margin: int = 0) -> _Size:
    def size_of(w: Window, axis: int, size: int, right: int) -> int:
        pooled = _ceiled(w, axis, size, right)
        outside = (pooled - 1) * w.stride[axis] >= size + w.pad[axis] + margin
        return pooled - bool(outside and condition(w, axis))

    return size_of


def _lists(change: Callable[[list[int]], list[int]]) -> Callable[[Message], None]:
    def edit(layer: Message) -> None:
        for name in ("kernel_size", "stride", "pad", "dilation"):
            sizes = getattr(layer.convolution_param, name)
            sizes[:] = change(list(sizes))

    return edit


def _whole_group(layer: Message, shapes: tuple[Shape, ...]) -> list[Shape]:
    (rows, columns, *kernel), *rest = shapes
    return [(rows, columns * layer.convolution_param.group, *kernel), *rest]


def _first_axes_swapped(_: Message, shapes: tuple[Shape, ...]) -> list[Shape]:
    return [(*shapes[0][:2][::-1], *shapes[0][2:]), *shapes[1:]]


def _zero_is_literal(layer: Message) -> None:
    sizes = layer.reshape_param.shape.dim
    sizes[:] = [size or 1 for size in sizes]


def _like_bottom(index: int) -> Callable[[Any, Shape], Shape]:
    return lambda layer, _: layer.bottoms[index]


_CONVOLUTIONS = "Convolution Deconvolution Im2col"

MUTANTS = (
    *ignores("NET-INPUT", "DummyData", "num shape"),
    tops(
        "NET-INPUT",
        "MemoryData gives labels four axes",
        "MemoryData",
        lambda _, top: (*top, 1, 1, 1)[:4],
    ),
    edits(
        "NET-INPUT",
        "Input gives every top the first shape",
        "Input",
        lambda x: x.input_param.shape.__delitem__(slice(1, None)),
    ),
    *(
        edits("NET-DATA", f"{name} ignores crop_size", name, without("transform_param"))
        for name in ("Data", "ImageData")
    ),
    *ignores("NET-DATA", "ImageData", "is_color"),
    edits(
        "NET-DATA",
        "ImageData ignores new_height and new_width",
        "ImageData",
        without("new_height", "new_width"),
    ),
    tops("NET-DATA", "Data gives labels four axes", "Data", lambda _, top: (*top, 1, 1, 1)[:4]),
    _sized("NET-CONV", "rounds up", "Convolution", _ceiled),
    _sized("NET-CONV", "rounds down below zero too", "Convolution", _floored),
    _sized(
        "NET-CONV",
        "pads one side",
        "Convolution",
        lambda w, axis, size, right: (
            _floored(w, axis, size - w.pad[axis], right) if w.pad[axis] else right
        ),
    ),
    _sized(
        "NET-CONV",
        "spans dilation x kernel",
        "Convolution",
        lambda w, axis, size, right: (
            _floored(w, axis, size - w.dilation[axis] + 1, right) if w.dilation[axis] > 1 else right
        ),
    ),
    *ignores("NET-CONV", "Convolution", "dilation axis bias_term"),
    *ignores("NET-CONV", "Im2col", "dilation pad stride"),
    params("NET-CONV", "gives grouped weights every channel", "Convolution", _whole_group),
    params("NET-CONV", "stores weights as (in, out)", "Convolution", _first_axes_swapped),
    edits(
        "NET-CONV-FIELDS",
        "reads only a list's first entry",
        _CONVOLUTIONS,
        _lists(lambda sizes: sizes[:1]),
    ),
    edits(
        "NET-CONV-FIELDS",
        "reads lists width first",
        _CONVOLUTIONS,
        _lists(lambda sizes: sizes[::-1]),
    ),
    edits("NET-CONV-FIELDS", "swaps _h and _w", _CONVOLUTIONS, swapped_halves),
    edits("NET-CONV-FIELDS", "ignores pad_h and pad_w", _CONVOLUTIONS, without("pad_h", "pad_w")),
    edits(
        "NET-CONV-FIELDS",
        "ignores stride_h and stride_w",
        _CONVOLUTIONS,
        without("stride_h", "stride_w"),
    ),
    _sized(
        "NET-DECONV",
        "adds stride - 1",
        "Deconvolution",
        lambda w, axis, _, right: right + w.stride[axis] - 1,
    ),
    _sized(
        "NET-DECONV",
        "trims one side",
        "Deconvolution",
        lambda w, axis, _, right: right + w.pad[axis],
    ),
    *ignores("NET-DECONV", "Deconvolution", "dilation group bias_term axis"),
    params("NET-DECONV", "stores weights as (out, in)", "Deconvolution", _first_axes_swapped),
    _sized("NET-POOL", "rounds down", "Pooling", _floored),
    _sized("NET-POOL", "never drops the last window", "Pooling", _ceiled),
    _sized("NET-POOL", "drops it without padding too", "Pooling", _clipped_if(lambda *_: True)),
    _sized(
        "NET-POOL",
        "drops it only on a padded axis",
        "Pooling",
        _clipped_if(lambda w, axis: w.pad[axis]),
    ),
    _sized(
        "NET-POOL",
        "keeps one that starts just past the input",
        "Pooling",
        _clipped_if(lambda w, _: any(w.pad), 1),
    ),
    _sized(
        "NET-POOL", "gives at least 1", "Pooling", lambda _w, _axis, _size, right: max(right, 1)
    ),
    edits(
        "NET-POOL",
        "strides by the kernel by default",
        "Pooling",
        lambda x: (
            x.pooling_param.kernel_size
            and not x.pooling_param.stride_h
            and default("stride", x.pooling_param.kernel_size)(x)
        ),
    ),
    tops(
        "NET-POOL",
        "drops the axes that it pools globally",
        "Pooling",
        lambda x, top: top[:2] if x.message.pooling_param.global_pooling else top,
    ),
    *only_in(CAFFE_MASTER.name, *ignores("NET-POOL", "Pooling", "round_mode")),
    edits("NET-POOL-FIELDS", "swaps _h and _w", "Pooling", swapped_halves),
    edits("NET-POOL-FIELDS", "ignores pad_h and pad_w", "Pooling", without("pad_h", "pad_w")),
    edits(
        "NET-POOL-FIELDS",
        "ignores stride_h and stride_w",
        "Pooling",
        without("stride_h", "stride_w"),
    ),
    tops("NET-SPP", "flattens a pyramid of height 1", "SPP", lambda _, top: top[:2]),
    tops("NET-SPP", "keeps four axes", "SPP", lambda _, top: (*top[:2], 1, 1)),
    *ignores("NET-INNER-PRODUCT", "InnerProduct", "axis transpose bias_term"),
    *ignores("NET-INNER-PRODUCT", "Embed", "bias_term"),
    *defaults("NET-INNER-PRODUCT", "InnerProduct", axis=-1),
    params("NET-INNER-PRODUCT", "Embed stores weights as (out, in)", "Embed", _first_axes_swapped),
    tops(
        "NET-INNER-PRODUCT",
        "Embed flattens its indices",
        "Embed",
        lambda _, top: (math.prod(top[:-1]), top[-1]),
    ),
    *ignores("NET-ELEMENTWISE", "PReLU", "channel_shared"),
    params(
        "NET-ELEMENTWISE",
        "gives a shared slope one axis",
        "PReLU",
        lambda _, shapes: [shapes[0] or (1,)],
    ),
    params("NET-NORM", "BatchNorm holds two blobs", "BatchNorm", lambda _, shapes: shapes[:2]),
    params(
        "NET-NORM",
        "BatchNorm's factor is a scalar",
        "BatchNorm",
        lambda _, shapes: [*shapes[:2], ()],
    ),
    tops("NET-NORM", "MVN keeps its bottom's shape", "MVN", _like_bottom(0)),
    *ignores("NET-SCALE", "Scale", "axis num_axes bias_term"),
    *ignores("NET-SCALE", "Bias", "axis num_axes"),
    *defaults("NET-SCALE", "Scale", bias_term=True),
    params(
        "NET-SCALE",
        "keeps a factor beside a second bottom",
        "Scale Bias",
        lambda x, shapes: [(1,)] * (len(x.bottom) - 1) + list(shapes),
    ),
    *ignores("NET-RESHAPE", "Reshape", "axis num_axes"),
    *ignores("NET-RESHAPE", "Flatten", "axis end_axis"),
    edits("NET-RESHAPE", "reads 0 as 1", "Reshape", _zero_is_literal),
    edits(
        "NET-RESHAPE",
        "counts a negative axis from the rank",
        "Reshape",
        setting(axis=lambda p: p.axis - (p.axis < 0)),
    ),
    edits(
        "NET-RESHAPE",
        "stops before end_axis",
        "Flatten",
        setting(end_axis=lambda p: p.end_axis - (p.end_axis > 0)),
    ),
    tops(
        "NET-RESHAPE",
        "Flatten always gives two axes",
        "Flatten",
        lambda _, top: (top[0], math.prod(top[1:])),
    ),
    *ignores("NET-CONCAT", "Concat", "axis concat_dim"),
    *ignores("NET-SLICE", "Slice", "axis slice_dim slice_point"),
    *ignores("NET-SLICE", "Crop", "axis offset"),
    *ignores("NET-SLICE", "Tile", "axis"),
    *defaults("NET-SLICE", "Crop", axis=1),
    tops("NET-SLICE", "Crop takes the second bottom's whole shape", "Crop", _like_bottom(1)),
    *ignores("NET-REDUCE", "ArgMax", "axis top_k out_max_val"),
    *ignores("NET-REDUCE", "Reduction", "axis"),
    *defaults("NET-REDUCE", "Reduction", axis=1),
    tops(
        "NET-REDUCE",
        "ArgMax gives three axes at most",
        "ArgMax",
        lambda x, top: top if x.message.argmax_param.HasField("axis") else top[:3],
    ),
    tops(
        "NET-REDUCE",
        "Reduction drops one axis",
        "Reduction",
        lambda x, top: top + x.bottoms[0][len(top) + 1 :],
    ),
    tops("NET-ROUTE", "BatchReindex keeps the batch size", "BatchReindex", _like_bottom(0)),
    tops("NET-ROUTE", "Filter shapes every top as the first", "Filter", _like_bottom(0)),
    *ignores("NET-LOSS", "Accuracy", "axis"),
    *ignores("NET-LOSS", "SoftmaxWithLoss", "axis"),
    tops(
        "NET-LOSS",
        "gives the per-class top the size of axis 1",
        "Accuracy",
        lambda x, top: top and x.bottoms[0][1:2],
    ),
    params("NET-RECURRENT", "LSTM keeps its bias last", "LSTM", lambda _, s: [s[0], *s[2:], s[1]]),
    params("NET-RECURRENT", "RNN has no output weights", "RNN", lambda _, shapes: shapes[:-2]),
    params("NET-RECURRENT", "stores weights as (in, out)", "RNN LSTM", _first_axes_swapped),
    tops(
        "NET-RECURRENT",
        "gives the last state every step",
        "RNN LSTM",
        lambda x, top: (x.bottoms[0][0], *top[1:]),
    ),
    *only_in(
        SSD.name,
        *ignores("NET-SSD-FEATURES", "Permute", "order"),
        *ignores("NET-SSD-FEATURES", "PriorBox", "flip max_size aspect_ratio"),
        *defaults("NET-SSD-FEATURES", "Normalize", channel_shared=False),
        tops(
            "NET-SSD-FEATURES",
            "gives priors for each image",
            "PriorBox",
            lambda x, top: (x.bottoms[0][0], *top[1:]),
        ),
        *ignores("NET-SSD-DETECTION", "DetectionOutput", "share_location"),
        *ignores("NET-SSD-DETECTION", "DetectionEvaluate", "background_label_id"),
    ),
)
