"""Recipes for InnerProduct, Embed and the recurrent layers."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import ANY_RANK, Plan, Recipe, RecipeContext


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
