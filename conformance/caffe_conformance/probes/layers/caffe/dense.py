"""Recipes and mutants for InnerProduct, Embed and the recurrent layers."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import ANY_RANK, Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import channels_last, computes, edited, reads, zeros
from caffe_conformance.probes.mutants.mutant import Wrong
from caffe_conformance.probes.mutants.rewriting import without
from caffe_conformance.spec.contract import Array


def _inner_product(draw: RecipeContext) -> Plan:
    bottom = draw.read(*ANY_RANK)
    settings = {
        "num_output": draw.number(1, 4),
        "axis": draw.axis(bottom.rank, default=1)[1],
        "bias_term": draw.flag(),
        "transpose": draw.flag(),
    }
    # With `transpose` the usual scaling would look at the wrong axis.
    return Plan([bottom], settings, weights=[values.among(-0.25, -0.125, 0, 0.125, 0.25)])


def _embed(draw: RecipeContext) -> Plan:
    size = draw.number(1, 4)
    settings = {"num_output": draw.number(1, 3), "input_dim": size, "bias_term": draw.flag()}
    return Plan([draw.input(draw.shape(1, 2, 3), values.indices(size))], settings)


def _recurrent(states: int) -> Recipe:
    def recipe(draw: RecipeContext) -> Plan:
        sequence, width = draw.read(3, 2, 4), draw.number(1, 3)
        steps, batch = sequence.shape[:2]
        bottoms = [sequence, draw.input((steps, batch), values.MARKERS)]
        if draw.one_in(3):
            bottoms.append(draw.like((batch, draw.number(1, 3))))
        exposed = states * draw.one_in(3)
        bottoms += [draw.like((1, batch, width)) for _ in range(exposed)]
        settings = {"num_output": width, "expose_hidden": True if exposed else None}
        return Plan(bottoms, settings, tops=1 + exposed)

    return recipe


def _lstm_unit(draw: RecipeContext) -> Plan:
    batch, width = draw.number(1, 3), draw.number(1, 3)
    state, gates = draw.like((1, batch, width)), draw.like((1, batch, 4 * width))
    return Plan([state, gates, draw.input((1, batch), values.MARKERS)], tops=2)


RECIPES: Mapping[str, Recipe] = {
    "InnerProduct": _inner_product,
    "Embed": _embed,
    "RNN": _recurrent(states=1),
    "LSTM": _recurrent(states=2),
    "LSTMUnit": _lstm_unit,
}


_RECURRENT = "RNN LSTM"


def _other_way_round(_: LayerCall, matrix: Array) -> Array:
    return matrix.reshape(matrix.shape[::-1]).T


def _rounded(_: LayerCall, blob: Array) -> Array:
    return np.asarray(np.rint(blob))


def _gates_in(order: Sequence[int]) -> Wrong:
    def tops(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
        params = [p.reshape(4, -1)[list(order)].reshape(p.shape) for p in call.params]
        return right(replace(call, params=params))

    return tops


def _forget_bias(_: LayerCall, bias: Array) -> Array:
    return np.asarray(bias + np.repeat([0, 1, 0, 0], len(bias) // 4))


def _no_output_layer(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    *params, weights, bias = call.params
    outputs, *rest = right(replace(call, params=[*params, np.eye(len(weights)), bias * 0]))
    return [np.arctanh(outputs), *rest]


def _states(change: Callable[[Sequence[Array]], Sequence[Array]]) -> Wrong:
    def tops(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
        kept = len(call.bottoms) - len(call.top_shapes) + 1
        return right(replace(call, bottoms=[*call.bottoms[:kept], *change(call.bottoms[kept:])]))

    return tops


def _static_is_zero(call: LayerCall, blob: Array) -> Array:
    has_static = len(call.bottoms) - len(call.top_shapes) == 2
    return np.zeros_like(blob) if has_static else blob


MUTANTS = (
    *nets.ignores("NET-INNER-PRODUCT", "InnerProduct", "axis transpose bias_term"),
    *nets.ignores("NET-INNER-PRODUCT", "Embed", "bias_term"),
    *nets.defaults("NET-INNER-PRODUCT", "InnerProduct", axis=-1),
    nets.params(
        "NET-INNER-PRODUCT", "Embed stores weights as (out, in)", "Embed", nets.first_axes_swapped
    ),
    nets.tops(
        "NET-INNER-PRODUCT",
        "Embed flattens its indices",
        "Embed",
        lambda _, top: (math.prod(top[:-1]), top[-1]),
    ),
    nets.params(
        "NET-RECURRENT", "LSTM keeps its bias last", "LSTM", lambda _, s: [s[0], *s[2:], s[1]]
    ),
    nets.params("NET-RECURRENT", "RNN has no output weights", "RNN", lambda _, shapes: shapes[:-2]),
    nets.params(
        "NET-RECURRENT", "stores weights as (in, out)", "RNN LSTM", nets.first_axes_swapped
    ),
    nets.tops(
        "NET-RECURRENT",
        "gives the last state every step",
        "RNN LSTM",
        lambda x, top: (x.bottoms[0][0], *top[1:]),
    ),
    *nets.unchecked(
        "NET-INNER-PRODUCT", MISSING_SETTING="InnerProduct Embed", AXIS_OUT_OF_RANGE="InnerProduct"
    ),
    *nets.unchecked("NET-RECURRENT", SHAPE_MISMATCH="RNN LSTM LSTMUnit"),
    computes(
        "LAY-INNER-PRODUCT",
        "ignores transpose",
        "InnerProduct",
        lambda c, right: right(edited(c, without("transpose"))),
    ),
    reads(
        "LAY-INNER-PRODUCT",
        "reads weights column by column",
        "InnerProduct",
        "params",
        0,
        _other_way_round,
    ),
    reads(
        "LAY-INNER-PRODUCT",
        "flattens with the channels last",
        "InnerProduct",
        "bottoms",
        0,
        channels_last,
    ),
    reads("LAY-INNER-PRODUCT", "drops the bias", "InnerProduct", "params", 1, zeros),
    reads("LAY-EMBED", "reads weights column by column", "Embed", "params", 0, _other_way_round),
    reads("LAY-EMBED", "drops the bias", "Embed", "params", 1, zeros),
    reads("LAY-EMBED", "rounds indices", "Embed", "bottoms", 0, _rounded),
    computes("LAY-RNN", "gives the state as its top", "RNN", _no_output_layer),
    reads("LAY-RNN", "transposes the recurrent weights", "RNN", "params", -3, lambda _, w: w.T),
    computes("LAY-LSTM", "orders the gates as PyTorch does", "LSTM", _gates_in((0, 1, 3, 2))),
    computes("LAY-LSTM", "orders the gates as ONNX does", "LSTM", _gates_in((0, 2, 1, 3))),
    reads("LAY-LSTM", "adds 1 to the forget gate", "LSTM", "params", 1, _forget_bias),
    computes("LAY-LSTM", "LSTMUnit gives h before c", "LSTMUnit", lambda c, right: right(c)[::-1]),
    reads(
        "LAY-SEQUENCES",
        "RNN ignores the markers",
        "RNN",
        "bottoms",
        1,
        lambda _, m: np.ones_like(m),
    ),
    reads(
        "LAY-SEQUENCES",
        "LSTM ignores the markers",
        "LSTM",
        "bottoms",
        1,
        lambda _, m: np.ones_like(m),
    ),
    reads(
        "LAY-SEQUENCES",
        "LSTMUnit ignores the markers",
        "LSTMUnit",
        "bottoms",
        2,
        lambda _, m: np.ones_like(m),
    ),
    reads(
        "LAY-SEQUENCES",
        "gives every stream the first one's markers",
        _RECURRENT,
        "bottoms",
        1,
        lambda _, m: m[:, :1].repeat(m.shape[1], 1),
    ),
    reads("LAY-SEQUENCES", "ignores the static input", _RECURRENT, "bottoms", 2, _static_is_zero),
    computes(
        "LAY-SEQUENCES",
        "ignores the first state",
        _RECURRENT,
        _states(lambda states: [0 * x for x in states]),
    ),
    computes("LAY-SEQUENCES", "takes c before h", "LSTM", _states(lambda states: states[::-1])),
)
