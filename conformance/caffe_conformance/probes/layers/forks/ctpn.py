"""Recipes and mutants for CTPN's layers."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import ANY_RANK, Plan, Recipe, RecipeContext, quoted
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import gives, ignores, reads
from caffe_conformance.probes.mutants.mutant import Mutant, with_extension
from caffe_conformance.spec.contract import Array


def _transpose(draw: RecipeContext) -> Plan:
    bottom = draw.read()
    first = [draw.number(0, bottom.rank - 1) for _ in range(bottom.rank)]
    return Plan([bottom], {"dim": list(dict.fromkeys([*first, *range(bottom.rank)]))}, exact=True)


def _reverse(draw: RecipeContext) -> Plan:
    bottom = draw.read(*ANY_RANK)
    return Plan([bottom], {"axis": draw.maybe(*range(bottom.rank))}, exact=True)


def lstm_recipe(*ranks: int) -> Recipe:
    def recipe(draw: RecipeContext) -> Plan:
        bottoms = [draw.read(*ranks)]
        if bottoms[0].shape[1] == 1 and draw.one_in(2):
            bottoms.append(draw.input(bottoms[0].shape[:1], values.among(0, 1, 1)))
        return Plan(bottoms, {"num_output": draw.number(1, 3), "batch_size": draw.seldom(2)})

    return recipe


def _text_proposal(draw: RecipeContext) -> Plan:
    shape = (1, 20, draw.number(1, 3), draw.number(1, 3))
    bottoms = [draw.like(shape), draw.input(shape), draw.input((1, 3), values.among(24, 40, 300))]
    settings = {
        "module": quoted("layers.text_proposal_layer"),
        "layer": quoted("ProposalLayer"),
        "param_str": quoted(f"feat_stride: {draw.pick(16, 8)}"),
    }
    return Plan(bottoms, settings, tops=2, final=True)


SEQUENCES: Mapping[str, Recipe] = {
    "Transpose": _transpose,
    "Reverse": _reverse,
    "Lstm": lstm_recipe(3, 3, 2, 4),
}
RECIPES: Mapping[str, Recipe] = {**SEQUENCES, "Python": _text_proposal}

# caffe_ocr's Lstm refuses two axes.
IDENTIFYING_LAYER = ((3, 2), 'type: "Lstm" lstm_param { num_output: 2 }')


def _inverse_order(call: LayerCall, y: Array) -> Array:
    return call.x.transpose(np.argsort(call.message.transpose_param.dim)).reshape(y.shape)


def _gates_exchanged(_: LayerCall, weights: Array) -> Array:
    admit, forget, emit, candidate = np.split(weights, 4)
    return np.concatenate([admit, forget, candidate, emit])


def sequence_mutants(shapes: str, moves: str, lstm: str) -> tuple[Mutant, ...]:
    """For the three layers, given the clauses that describe them in one fork."""
    return (
        nets.tops(shapes, "keeps the bottom's shape", "Transpose", nets.like_bottom(0)),
        *nets.unchecked(shapes, BAD_SETTING="Transpose Reverse"),
        nets.params(shapes, "has LSTM's order of blobs", "Lstm", lambda _, s: [s[0], s[2], s[1]]),
        gives(moves, "applies the inverse order", "Transpose", _inverse_order),
        *ignores(moves, "Reverse", "axis"),
        reads(lstm, "puts the output gate last", "Lstm", "params", 0, _gates_exchanged),
        gives(lstm, "repeats the first stream", "Lstm", lambda _, y: y[:, [0] * y.shape[1]]),
    )


MUTANTS = with_extension(
    "ctpn",
    *sequence_mutants("NET-CTPN", "LAY-CTPN-MOVES", "LAY-CTPN-LSTM"),
    reads("LAY-CTPN-LSTM", "ignores the marks", "Lstm", "bottoms", 1, lambda _, x: np.ones_like(x)),
    nets.tops("NET-CTPN-PROPOSAL", "sets up 300 rows", "Python", lambda _, top: (300, *top[1:])),
    reads("LAY-CTPN-PROPOSAL", "does not clip", "Python", "bottoms", 2, lambda _, x: x + 1e6),
    reads(
        "LAY-CTPN-PROPOSAL",
        "takes the width first",
        "Python",
        "bottoms",
        2,
        lambda _, x: x[:, [1, 0]],
    ),
)
