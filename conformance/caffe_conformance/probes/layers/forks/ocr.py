"""Recipes and mutants for caffe_ocr's layers."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
from caffe_conformance.probes.layers.forks import ctpn
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import defaults, gives, ignores, reads
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.spec.contract import Array

_DECODER, _CLAUSE = "CTCGreedyDecoder", "LAY-OCR-DECODER"
_DENSE = "LAY-OCR-DENSE-BLOCK"


def _decoder(draw: RecipeContext) -> Plan:
    shape = (draw.number(1, 7), draw.number(1, 3), draw.number(1, 4))
    bottoms = [draw.input(shape)]
    if draw.one_in(5):
        bottoms.append(draw.input((shape[1], draw.number(1, 4)), values.indices(shape[2], -1)))
    settings = {"blank_index": draw.maybe(-1, 1, 9), "ctc_merge_repeated": draw.flag()}
    return Plan(bottoms, settings, final=True)


def _dense_block(draw: RecipeContext) -> Plan:
    each, narrows = draw.number(1, 2), draw.flag()
    runs = (values.weights, *[values.GRID] * 3, values.POSITIVE) * (2 if narrows else 1)
    settings = {"numTransition": each, "growthRate": draw.number(1, 2), "use_BC": narrows}
    weights = [*(fill for fill in runs for _ in range(each)), values.POSITIVE]
    return Plan([draw.read(4)], settings, weights=weights)


RECIPES: Mapping[str, Recipe] = {
    **ctpn.SEQUENCES,
    "Lstm": ctpn.lstm_recipe(3),
    _DECODER: _decoder,
    "DenseBlock": _dense_block,
}

IDENTIFYING_LAYER = ((4, 2, 3), f'type: "{_DECODER}"')


def _later_class_wins(_: LayerCall, scores: Array) -> Array:
    return np.asarray(scores + 1e-6 * np.arange(scores.shape[-1], dtype=np.float32))


MUTANTS = with_extension(
    "ocr",
    *ctpn.sequence_mutants("NET-OCR", "LAY-OCR-SEQUENCES", "LAY-OCR-SEQUENCES"),
    nets.tops("NET-OCR", "keeps time first", _DECODER, lambda _, top: (*top[1::-1], *top[2:])),
    *ignores(_CLAUSE, _DECODER, "blank_index ctc_merge_repeated"),
    *defaults(_CLAUSE, _DECODER, blank_index=-1),
    gives(_CLAUSE, "pads with 0", _DECODER, lambda _, y: np.maximum(y, 0)),
    reads(_CLAUSE, "prefers the later class on a tie", _DECODER, "bottoms", 0, _later_class_wins),
    *nets.ignores("NET-OCR-DENSE-BLOCK", "DenseBlock", "growthRate use_BC"),
    reads(
        _DENSE,
        "leaves its filters unturned",
        "DenseBlock",
        "params",
        0,
        lambda _, w: w[..., ::-1, ::-1],
    ),
    reads(
        _DENSE, "ignores its last blob", "DenseBlock", "params", -1, lambda _, w: np.ones_like(w)
    ),
)
