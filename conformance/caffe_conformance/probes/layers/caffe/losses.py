"""Recipes and mutants for Accuracy and the losses."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from caffe_conformance.files.source import Message
from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import DrawnBlob, Fields, Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import computes, defaults, edits, gives, ignores, reads
from caffe_conformance.probes.mutants.mutant import Wrong, only_in
from caffe_conformance.probes.mutants.rewriting import setting
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.dialects import CAFFE_MASTER, DIALECTS, SSD


def _labels(draw: RecipeContext, scores: DrawnBlob, axis: int, ignored: int | None) -> DrawnBlob:
    others = (*scores.shape[:axis], *scores.shape[axis + 1 :])
    kept = (*scores.shape[:axis], 1, *scores.shape[axis + 1 :])
    extra = [] if ignored is None else [ignored]
    return draw.input(draw.pick(others, kept), values.indices(scores.shape[axis], *extra))


def _loss_block(draw: RecipeContext, ignored: int | None) -> Fields:
    fields = {
        "ignore_label": ignored,
        "normalization": draw.maybe("FULL", "BATCH_SIZE", "NONE", "VALID"),
        "normalize": draw.seldom(False, True),
    }
    return {"loss_param": fields if set(fields.values()) != {None} else None}


def _accuracy(draw: RecipeContext) -> Plan:
    scores, ignored = draw.read(exact=True), draw.maybe(0, -1)
    axis, written = draw.axis(scores.rank, default=1)
    top_k = min(scores.shape[axis], draw.pick(1, 2, 3))
    settings = {"axis": written, "top_k": None if top_k == 1 else top_k, "ignore_label": ignored}
    bottoms = [scores, _labels(draw, scores, axis, ignored)]
    return Plan(bottoms, settings, draw.number(1, 2), final=True)


def _softmax_loss(draw: RecipeContext) -> Plan:
    scores = draw.input(draw.shape(2), values.STEEP) if draw.one_in(6) else draw.read()
    ignored = draw.maybe(0, -1)
    axis, written = draw.axis(scores.rank, default=1, first=1)
    bottoms = [scores, _labels(draw, scores, axis, ignored)]
    return Plan(bottoms, {"axis": written}, final=True, other_blocks=_loss_block(draw, ignored))


def _infogain_loss(draw: RecipeContext) -> Plan:
    takes_axis = draw.has("InfogainLossParameter", "axis")
    scores = draw.input(draw.shape(2, 4, 3) if takes_axis else draw.shape(2), values.POSITIVE)
    ignored = draw.maybe(0, -1) if takes_axis else None
    axis, written = draw.axis(scores.rank, default=1, first=1) if takes_axis else (1, None)
    classes = scores.shape[axis]
    bottoms = [scores, _labels(draw, scores, axis, ignored), draw.like((1, 1, classes, classes))]
    return Plan(bottoms, {"axis": written}, final=True, other_blocks=_loss_block(draw, ignored))


def _multinomial_loss(draw: RecipeContext) -> Plan:
    chances = draw.input(draw.shape(2), values.among(0.5, 0.25, 1, 0))
    return Plan([chances, _labels(draw, chances, 1, None)], final=True)


def _cross_entropy_loss(draw: RecipeContext) -> Plan:
    logits = draw.input(draw.shape(2), values.STEEP) if draw.one_in(6) else draw.read()
    ignored = draw.maybe(-1, 0)
    targets = draw.input(logits.shape, values.among(0, 1, 0.25, ignored or 0))
    return Plan([logits, targets], final=True, other_blocks=_loss_block(draw, ignored))


def _euclidean_loss(draw: RecipeContext) -> Plan:
    first = draw.read(1, 2, 4, 3)
    flat = (first.shape[0], math.prod(first.shape[1:]))
    return Plan([first, draw.like(draw.pick(first.shape, flat))], final=True)


def _hinge_loss(draw: RecipeContext) -> Plan:
    scores = draw.read()
    labels = draw.input(scores.shape[:1], values.indices(math.prod(scores.shape[1:])))
    return Plan([scores, labels], {"norm": draw.maybe("L2", "L1")}, final=True)


def _contrastive_loss(draw: RecipeContext) -> Plan:
    first = draw.read(2)
    bottoms = [first, draw.like(first.shape), draw.input(first.shape[:1], values.among(0, 0, 1))]
    return Plan(bottoms, {"margin": draw.maybe(4, 0.5), "legacy_version": draw.flag()}, final=True)


RECIPES: Mapping[str, Recipe] = {
    "Accuracy": _accuracy,
    "SoftmaxWithLoss": _softmax_loss,
    "InfogainLoss": _infogain_loss,
    "MultinomialLogisticLoss": _multinomial_loss,
    "SigmoidCrossEntropyLoss": _cross_entropy_loss,
    "EuclideanLoss": _euclidean_loss,
    "HingeLoss": _hinge_loss,
    "ContrastiveLoss": _contrastive_loss,
}


_DIVIDED = "SoftmaxWithLoss SigmoidCrossEntropyLoss InfogainLoss"
_LOSSES = f"{_DIVIDED} EuclideanLoss HingeLoss ContrastiveLoss MultinomialLogisticLoss"


def _divisor_as(right: str, wrong: str) -> Callable[[Message], object]:
    def edit(layer: Message) -> None:
        param = layer.loss_param
        if param.HasField("normalization") and param.normalization == getattr(param, right):
            setting(normalization=wrong)(layer)

    return edit


def _legacy_flag_wins(layer: Message) -> None:
    if layer.loss_param.HasField("normalize"):
        layer.loss_param.ClearField("normalization")


def _default_divisor(mode: str) -> Callable[[Message], object]:
    def edit(layer: Message) -> None:
        if not (
            layer.loss_param.HasField("normalize") or layer.loss_param.HasField("normalization")
        ):
            setting(normalization=mode)(layer)

    return edit


def _all_ignored_is_nan(call: LayerCall, loss: Array) -> Array:
    param = call.message.loss_param
    all_ignored = param.HasField("ignore_label") and (call.bottoms[1] == param.ignore_label).all()
    return loss + np.nan if all_ignored else loss


def _under(dialect: str) -> Wrong:
    return lambda call, right: right(replace(call, dialect=DIALECTS[dialect]))


def _log_of(_: LayerCall, x: Array) -> Array:
    return np.asarray(np.log(np.maximum(x, 1e-20)))


def _softmax_of(_: LayerCall, x: Array) -> Array:
    return np.asarray(np.exp(x) / np.exp(x).sum(axis=1, keepdims=True))


MUTANTS = (
    *nets.ignores("NET-LOSS", "Accuracy", "axis"),
    *nets.ignores("NET-LOSS", "SoftmaxWithLoss", "axis"),
    nets.tops(
        "NET-LOSS",
        "gives the per-class top the size of axis 1",
        "Accuracy",
        lambda x, top: top and x.bottoms[0][1:2],
    ),
    *nets.unchecked(
        "NET-LOSS",
        LABEL_COUNT="Accuracy SoftmaxWithLoss MultinomialLogisticLoss InfogainLoss",
        TOP_K_TOO_LARGE="Accuracy",
        SHAPE_MISMATCH="EuclideanLoss SigmoidCrossEntropyLoss ContrastiveLoss HingeLoss",
    ),
    *(
        mutant
        for name in _DIVIDED.split()
        for mutant in ignores("LAY-LOSS-DIVISOR", name, "normalization")
    ),
    *ignores("LAY-LOSS-DIVISOR", "SoftmaxWithLoss", "normalize"),
    *ignores("LAY-LOSS-DIVISOR", "SigmoidCrossEntropyLoss", "ignore_label"),
    edits("LAY-LOSS-DIVISOR", "reads FULL as VALID", _DIVIDED, _divisor_as("FULL", "VALID")),
    edits(
        "LAY-LOSS-DIVISOR", "reads BATCH_SIZE as FULL", _DIVIDED, _divisor_as("BATCH_SIZE", "FULL")
    ),
    edits("LAY-LOSS-DIVISOR", "lets normalize overrule normalization", _DIVIDED, _legacy_flag_wins),
    gives("LAY-LOSS-DIVISOR", "divides by 0 when all are ignored", _DIVIDED, _all_ignored_is_nan),
    gives(
        "LAY-LOSS-DIVISOR",
        "multiplies by loss_weight",
        _LOSSES,
        lambda c, y: y * (*c.message.loss_weight, 1)[0],
    ),
    edits(
        "LAY-SOFTMAX-LOSS",
        "divides by every label by default",
        "SoftmaxWithLoss",
        _default_divisor("FULL"),
    ),
    edits(
        "LAY-SOFTMAX-LOSS",
        "divides by the batch by default",
        "SoftmaxWithLoss",
        _default_divisor("BATCH_SIZE"),
    ),
    reads(
        "LAY-SOFTMAX-LOSS",
        "rounds labels",
        "SoftmaxWithLoss",
        "bottoms",
        1,
        lambda _, x: np.rint(x),
    ),
    reads(
        "LAY-SOFTMAX-LOSS",
        "floors probabilities near 1e-7",
        "SoftmaxWithLoss",
        "bottoms",
        0,
        lambda c, x: np.maximum(x, x.max(c.message.softmax_param.axis, keepdims=True) - 16),
    ),
    edits(
        "LAY-SIGMOID-LOSS",
        "divides by every target by default",
        "SigmoidCrossEntropyLoss",
        _default_divisor("VALID"),
    ),
    reads(
        "LAY-SIGMOID-LOSS",
        "truncates targets",
        "SigmoidCrossEntropyLoss",
        "bottoms",
        1,
        lambda _, t: np.trunc(t),
    ),
    reads(
        "LAY-SIGMOID-LOSS",
        "clamps probabilities",
        "SigmoidCrossEntropyLoss",
        "bottoms",
        0,
        lambda _, x: x.clip(-16, 16),
    ),
    gives("LAY-EUCLIDEAN-LOSS", "does not halve", "EuclideanLoss", lambda _, y: 2 * y),
    gives(
        "LAY-EUCLIDEAN-LOSS",
        "divides by every element",
        "EuclideanLoss",
        lambda c, y: y * len(c.x) / c.x.size,
    ),
    gives(
        "LAY-EUCLIDEAN-LOSS",
        "does not divide by the batch",
        "EuclideanLoss",
        lambda c, y: y * len(c.x),
    ),
    *ignores("LAY-HINGE-LOSS", "HingeLoss", "norm"),
    gives(
        "LAY-HINGE-LOSS",
        "divides by every score",
        "HingeLoss",
        lambda c, y: y * len(c.x) / c.x.size,
    ),
    *ignores("LAY-CONTRASTIVE-LOSS", "ContrastiveLoss", "margin legacy_version"),
    *defaults("LAY-CONTRASTIVE-LOSS", "ContrastiveLoss", legacy_version=True),
    reads(
        "LAY-CONTRASTIVE-LOSS",
        "reads 0 as similar",
        "ContrastiveLoss",
        "bottoms",
        2,
        lambda _, y: np.float32(1) * (y == 0),
    ),
    reads(
        "LAY-MULTINOMIAL-LOSS",
        "applies softmax",
        "MultinomialLogisticLoss",
        "bottoms",
        0,
        _softmax_of,
    ),
    reads(
        "LAY-MULTINOMIAL-LOSS",
        "floors probabilities at 1e-7",
        "MultinomialLogisticLoss",
        "bottoms",
        0,
        lambda _, p: np.maximum(p, 1e-7),
    ),
    reads(
        "LAY-INFOGAIN-LOSS",
        "transposes the matrix",
        "InfogainLoss",
        "bottoms",
        2,
        lambda _, h: h.reshape(-1, round(h.size**0.5)).T,
    ),
    reads("LAY-INFOGAIN-LOSS", "takes probabilities", "InfogainLoss", "bottoms", 0, _log_of),
    *only_in(
        SSD.name,
        reads("LAY-INFOGAIN-LOSS", "applies softmax", "InfogainLoss", "bottoms", 0, _softmax_of),
    ),
    *ignores("LAY-ACCURACY", "Accuracy", "top_k ignore_label"),
    computes("LAY-ACCURACY", "ranks as master does", "Accuracy", _under(CAFFE_MASTER.name)),
)
