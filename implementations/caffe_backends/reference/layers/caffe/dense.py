"""The forward pass of InnerProduct, Embed and the recurrent layers."""

from collections.abc import Sequence

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction, as_indices, as_matrix
from caffe_conformance.inference.engine.products import matmul
from caffe_conformance.spec.contract import Array


def inner_product(call: LayerCall) -> list[Array]:
    param, weights = call.message.inner_product_param, call.params[0]
    y = matmul(as_matrix(call.x, param.axis), weights if param.transpose else weights.T)
    if param.bias_term:
        y += call.params[1]
    return [y.reshape(call.top_shapes[0])]


def embed(call: LayerCall) -> list[Array]:
    param = call.message.embed_param
    y = call.params[0][as_indices(call.x, param.input_dim, "index")]
    return [y + call.params[1] if param.bias_term else y]


def rnn(call: LayerCall) -> list[Array]:
    driven, (h,), (w_hh, w_ho, b_o) = _prepare(call, states=1)
    outputs = []
    for drive, continues in zip(driven, call.bottoms[1][..., None], strict=True):
        h = np.tanh((continues * h) @ w_hh.T + drive)
        outputs.append(np.tanh(h @ w_ho.T + b_o))
    return [np.stack(outputs), h[None]][: len(call.top_shapes)]


def lstm(call: LayerCall) -> list[Array]:
    driven, (h, c), (w_hc,) = _prepare(call, states=2)
    outputs = []
    for drive, continues in zip(driven, call.bottoms[1][..., None], strict=True):
        c, h = _cell(c, (continues * h) @ w_hc.T + drive, continues)
        outputs.append(h)
    return [np.stack(outputs), h[None], c[None]][: len(call.top_shapes)]


def lstm_unit(call: LayerCall) -> list[Array]:
    previous, gates, continues = call.bottoms
    return list(_cell(previous, gates, continues[..., None]))


def _cell(previous: Array, gates: Array, continues: Array) -> tuple[Array, Array]:
    """The next cell state and output."""
    admit, forget, emit, candidate = np.split(gates, 4, axis=-1)
    kept = np.where(continues == 0, 0, continues * _gate(forget))
    cell = kept * previous + _gate(admit) * np.tanh(candidate)
    return cell, _gate(emit) * np.tanh(cell)


def _gate(x: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-x)))


def _prepare(call: LayerCall, states: int) -> tuple[Array, list[Array], Sequence[Array]]:
    """What the inputs add at each time step, the first state, and the remaining parameters."""
    param = call.message.recurrent_param
    steps, streams = call.x.shape[:2]
    w_x, bias, *rest = call.params
    driven = (matmul(as_matrix(call.x, 2), w_x.T) + bias).reshape(steps, streams, len(bias))
    exposed = states if param.expose_hidden else 0
    if len(call.bottoms) > 2 + exposed:
        driven += as_matrix(call.bottoms[2], 1) @ rest.pop(0).T
    if exposed:
        return driven, [state[0] for state in call.bottoms[-exposed:]], rest
    return driven, [np.zeros((streams, param.num_output), np.float32)] * states, rest


FUNCTIONS: dict[str, LayerFunction] = {
    "Embed": embed,
    "InnerProduct": inner_product,
    "LSTM": lstm,
    "LSTMUnit": lstm_unit,
    "RNN": rnn,
}
