"""CTPN's Transpose, Reverse and Lstm."""

from dataclasses import replace

import numpy as np

from caffe_backends.reference.layers.caffe import dense
from caffe_backends.reference.layers.forks.common import leading
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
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


FUNCTIONS: dict[str, LayerFunction] = {"Transpose": transpose, "Reverse": reverse, "Lstm": lstm}
