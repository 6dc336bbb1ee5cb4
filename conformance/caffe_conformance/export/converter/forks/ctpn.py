"""CTPN's Transpose, Reverse, Lstm and text proposals."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from caffe_conformance.export.converter import ops
from caffe_conformance.export.converter.caffe import dense
from caffe_conformance.export.converter.call import Converter, ConverterCall, fixed
from caffe_conformance.export.converter.ops import (
    concat,
    count_up,
    cut,
    equal,
    expand,
    product,
    reshape,
    sizes,
    to,
)
from caffe_conformance.export.converter.tensor import FLOAT, INT, Tensor, constant, integers, op
from caffe_conformance.net.layers.forks import text_proposals
from caffe_conformance.net.layers.forks.ctpn import as_stock_lstm, axis_order, mark_positions
from caffe_conformance.spec.contract import Array, Unsupported


def transpose(call: ConverterCall) -> list[Tensor]:
    return [ops.transpose(call.x, *axis_order(call.message))]


def reverse(call: ConverterCall) -> list[Tensor]:
    return [ops.backwards(call.x, call.message.reverse_param.axis)]


def lstm(call: ConverterCall) -> list[Tensor]:
    stock, (steps, streams, *rest) = as_stock_lstm(call.message), sizes(call.x)
    input_weights, hidden_weights, bias = call.params
    hidden, features = hidden_weights.shape[1], input_weights.shape[1]
    if product(rest) != features:
        raise Unsupported("its weights are too narrow for a bottom with more than 3 axes")
    x = reshape(call.x, steps, streams, features)
    if len(call.bottoms) > 1:  # ONNX's LSTM cannot restart a stream
        bottoms, params = [x, _continues(call)], [input_weights, bias, hidden_weights]
        return dense.lstm(replace(call, message=stock, bottoms=bottoms, params=params))
    y = op(
        "LSTM",
        x,
        constant(_in_onnx_order(input_weights), role="weights"),
        constant(_in_onnx_order(hidden_weights), role="hidden_weights"),
        constant(np.pad(_in_onnx_order(bias), ((0, 0), (0, len(bias)))), role="bias"),
        hidden_size=hidden,
    )
    # Without its axis of directions. A Reshape's 0 copies the steps, so one size is inferred.
    return [op("Reshape", y, ops.vector(0, -1, hidden))]


def _in_onnx_order(blob: Array) -> Array:
    """ONNX has the output gate before the forget gate, and a leading axis for the direction."""
    admit, forget, emit, candidate = np.split(blob, 4)
    return np.concatenate([admit, emit, forget, candidate])[None]


def _continues(call: ConverterCall) -> Tensor:
    why, marks = "its marks fit one number of steps and streams", call.bottoms[1]
    steps, streams, *shape = (fixed(size, why) for size in (*call.x.shape[:2], *marks.shape))
    positions = constant(np.array(mark_positions(steps, streams, tuple(shape))), INT)
    return to(~equal(op("Gather", reshape(marks, -1), positions, axis=0), 0), FLOAT)


def text_proposal(call: ConverterCall) -> list[Tensor]:
    scores, offsets, info = call.bottoms
    text_proposals.require_fit(*call.declared)
    for bottom in call.bottoms:
        fixed(bottom.shape[0], "it takes one picture at a time")
    first, last = np.transpose(text_proposals.ANCHOR_ROWS)
    (rows, columns), stride = sizes(scores)[2:], text_proposals.stride_of(call.message)
    grid, spans = (rows, columns, len(first)), constant((last - first + 1)[:, None])
    moves = reshape(ops.transpose(offsets, 0, 2, 3, 1), *grid, 2)
    heights = op("Exp", cut(moves, 3, 1, 2)) * spans
    centres = reshape(count_up(rows) * stride, rows, 1, 1, 1) + (first + last)[:, None] / 2
    tops = cut(moves, 3, 0, 1) * spans + centres - heights / 2
    lefts = expand(reshape(count_up(columns) * stride, columns, 1, 1), *grid, 1)
    boxes = concat([lefts, tops, lefts + text_proposals.LAST_COLUMN, tops + heights], 3)
    limits = op("Gather", reshape(info, -1), integers(1, 0, 1, 0), axis=0) - 1
    texts = ops.transpose(cut(scores, 1, len(first), 2 * len(first)), 0, 2, 3, 1)
    return [op("Max", op("Min", reshape(boxes, -1, 4), limits), 0), reshape(texts, -1, 1)]


SEQUENCES: Mapping[str, Converter] = {"Lstm": lstm, "Reverse": reverse, "Transpose": transpose}
CONVERTERS: Mapping[str, Converter] = {**SEQUENCES, "Python": text_proposal}
