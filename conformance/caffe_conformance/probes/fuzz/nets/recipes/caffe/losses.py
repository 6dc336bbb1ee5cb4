"""Recipes for Accuracy and the losses. Labels stay in range, since Caffe does not check them."""

import math
from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Blob, Fields, Plan, Recipe, RecipeContext


def _labels(draw: RecipeContext, scores: Blob, axis: int, ignored: int | None) -> Blob:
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
