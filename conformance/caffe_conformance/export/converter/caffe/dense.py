"""InnerProduct, Embed and the recurrent layers."""

from collections.abc import Mapping, Sequence
from typing import cast

import numpy as np

from caffe_conformance.export.converter.call import Converter, ConverterCall, fixed
from caffe_conformance.export.converter.ops import (
    Size,
    as_matrix,
    checked_indices,
    concat,
    cut,
    expand,
    reshape,
    size,
    sizes,
)
from caffe_conformance.export.converter.tensor import Tensor, constant, op
from caffe_conformance.net.layers.geometry import canonical_axis
from caffe_conformance.spec.contract import Array


def inner_product(call: ConverterCall) -> list[Tensor]:
    settings, x = call.message.inner_product_param, call.x
    axis = canonical_axis(settings.axis, x.rank)
    rows, outputs = as_matrix(x, axis), cast("int", call.top_shapes[0][-1])
    bias = [call.param(1, "bias")] if settings.bias_term else []
    y = op("Gemm", rows, call.param(0, "weights"), *bias, transB=int(not settings.transpose))
    return [reshape(y.with_shape((rows.shape[0], outputs)), *sizes(x)[:axis], outputs)]


def embed(call: ConverterCall) -> list[Tensor]:
    y = op("Gather", call.param(0, "weights"), checked_indices(call.x, call.x > -1), axis=0)
    return [y + call.param(1, "bias") if call.message.embed_param.bias_term else y]


# ONNX's RNN and LSTM cannot restart a stream, as Caffe's markers do. So the steps are written out,
# which is also how Caffe runs them.


def rnn(call: ConverterCall) -> list[Tensor]:
    steps, (h,), (w_hh, w_ho, b_o) = _prepare(call, states=1)
    recurrent, states = constant(w_hh, role="hidden_weights"), []
    for drive, continues in steps:
        h = op("Tanh", _times(h * continues, recurrent) + drive)
        states.append(h)
    y = _times(concat(states, 0), constant(w_ho, role="output_weights"))
    y = op("Tanh", y + constant(b_o, role="output_bias"))
    return _tops(call, y, len(steps), [h])


def lstm(call: ConverterCall) -> list[Tensor]:
    steps, (h, c), (w_hc,) = _prepare(call, states=2)
    recurrent, outputs = constant(w_hc, role="hidden_weights"), []
    for drive, continues in steps:
        gates = _times(h * continues, recurrent) + drive
        c, h = _cell(c, gates, continues, call.message.recurrent_param.num_output, axis=1)
        outputs.append(h)
    return _tops(call, concat(outputs, 0), len(steps), [h, c])


def lstm_unit(call: ConverterCall) -> list[Tensor]:
    previous, gates, continues = call.bottoms
    markers = reshape(continues, *sizes(continues), 1)
    return list(_cell(previous, gates, markers, size(previous, 2), axis=2))


def _times(x: Tensor, weights: Tensor) -> Tensor:
    return op("Gemm", x, weights, transB=1)


def _cell(
    previous: Tensor, gates: Tensor, continues: Tensor, hidden: Size, axis: int
) -> tuple[Tensor, Tensor]:
    """The next cell state and output."""
    sigmoids = op("Sigmoid", cut(gates, axis, 0, 3 * hidden))
    admit, forget, emit = (cut(sigmoids, axis, i * hidden, (i + 1) * hidden) for i in range(3))
    candidate = op("Tanh", cut(gates, axis, 3 * hidden, 4 * hidden))
    cell = forget * continues * previous + admit * candidate
    return cell, emit * op("Tanh", cell)


def _prepare(
    call: ConverterCall, states: int
) -> tuple[list[tuple[Tensor, Tensor]], list[Tensor], Sequence[Array]]:
    """Each step's input and markers, the first state, and the remaining parameters."""
    settings, x = call.message.recurrent_param, call.x
    count = fixed(x.shape[0], "Caffe fixes the number of time steps at set-up")
    streams, rest = size(x, 1), list(call.params[2:])
    driven = op("Gemm", as_matrix(x, 2), call.param(0, "weights"), call.param(1, "bias"), transB=1)
    gates = len(call.params[1])
    driven = reshape(driven, count, streams, gates)
    exposed = states if settings.expose_hidden else 0
    if len(call.bottoms) > 2 + exposed:
        static_weights = constant(rest.pop(0), role="static_weights")
        driven = driven + _times(as_matrix(call.bottoms[2], 1), static_weights)
    steps = [
        (
            reshape(cut(driven, 0, step, step + 1), streams, gates),
            reshape(cut(call.bottoms[1], 0, step, step + 1), streams, 1),
        )
        for step in range(count)
    ]
    if exposed:
        return steps, [as_matrix(state, 2) for state in call.bottoms[-exposed:]], rest
    return steps, [expand(constant(np.zeros(1)), streams, settings.num_output)] * states, rest


def _tops(call: ConverterCall, outputs: Tensor, steps: int, states: list[Tensor]) -> list[Tensor]:
    state = (size(call.x, 1), call.message.recurrent_param.num_output)
    tops = [reshape(outputs, steps, *state), *(reshape(each, 1, *state) for each in states)]
    return tops[: len(call.top_shapes)]


CONVERTERS: Mapping[str, Converter] = {
    "Embed": embed,
    "InnerProduct": inner_product,
    "LSTM": lstm,
    "LSTMUnit": lstm_unit,
    "RNN": rnn,
}
