"""CTPN's Transpose, Reverse, Lstm and text proposals."""

from dataclasses import replace

import numpy as np

from caffe_backends.reference.layers.caffe import dense
from caffe_backends.reference.layers.forks.common import leading
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.net.layers.forks import text_proposals
from caffe_conformance.net.layers.forks.ctpn import as_stock_lstm, axis_order, mark_positions
from caffe_conformance.spec.contract import Array


def transpose(call: LayerCall) -> list[Array]:
    return [call.x.transpose(axis_order(call.message))]


def reverse(call: LayerCall) -> list[Array]:
    return [np.flip(call.x, call.message.reverse_param.axis)]


def lstm(call: LayerCall) -> list[Array]:
    """As on the GPU. The CPU code gives every stream the first stream's previous output."""
    steps, streams = call.x.shape[:2]
    input_weights, hidden_weights, bias = call.params
    continues = np.ones((steps, streams), np.float32)
    if len(call.bottoms) > 1:
        marks = call.bottoms[1]
        continues *= marks.reshape(-1)[np.array(mark_positions(steps, streams, marks.shape))] != 0
    stock = replace(
        call,
        message=as_stock_lstm(call.message),
        bottoms=[leading(call.x, (steps, streams, input_weights.shape[1])), continues],
        params=[input_weights, bias, hidden_weights],
    )
    return dense.lstm(stock)


def text_proposal(call: LayerCall) -> list[Array]:
    """Every anchor, moved and stretched vertically, by row, column and height."""
    scores, offsets, info = call.bottoms
    text_proposals.require_fit(scores.shape, offsets.shape, info.shape)
    (rows, columns), stride = scores.shape[2:], text_proposals.stride_of(call.message)
    first, last = np.transpose(text_proposals.ANCHOR_ROWS)
    moves = offsets.transpose(0, 2, 3, 1).reshape(rows, columns, len(first), 2)
    heights = np.exp(moves[..., 1]) * (last - first + 1)
    centres = (first + last) / 2 + stride * np.arange(rows)[:, None, None]
    tops = moves[..., 0] * (last - first + 1) + centres - heights / 2
    lefts = np.broadcast_to(stride * np.arange(columns)[:, None], tops.shape)
    boxes = np.stack([lefts, tops, lefts + text_proposals.LAST_COLUMN, tops + heights], axis=-1)
    boxes = np.maximum(np.minimum(boxes.reshape(-1, 4), np.tile(info[0, 1::-1], 2) - 1), 0)
    return [boxes, scores[:, len(first) :].transpose(0, 2, 3, 1).reshape(-1, 1)]


SEQUENCES: dict[str, LayerFunction] = {"Transpose": transpose, "Reverse": reverse, "Lstm": lstm}
FUNCTIONS: dict[str, LayerFunction] = {**SEQUENCES, "Python": text_proposal}
