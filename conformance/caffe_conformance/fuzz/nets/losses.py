"""Recipes for Accuracy and the losses. Labels stay in range, since Caffe does not check them."""

import math
from collections.abc import Mapping

from caffe_conformance.fuzz.nets import values
from caffe_conformance.fuzz.nets.recipe import Blob, Fields, Plan, Recipe, RecipeContext


def _labels(step: RecipeContext, scores: Blob, axis: int, ignored: int | None) -> Blob:
    others = (*scores.shape[:axis], *scores.shape[axis + 1 :])
    kept = (*scores.shape[:axis], 1, *scores.shape[axis + 1 :])
    extra = [] if ignored is None else [ignored]
    return step.input(step.pick(others, kept), values.indices(scores.shape[axis], *extra))


def _loss_block(step: RecipeContext, ignored: int | None) -> Fields:
    fields = {
        "ignore_label": ignored,
        "normalization": step.maybe("FULL", "BATCH_SIZE", "NONE", "VALID"),
        "normalize": step.seldom(False, True),
    }
    return {"loss_param": fields if set(fields.values()) != {None} else None}


def _accuracy(step: RecipeContext) -> Plan:
    scores, ignored = step.read(exact=True), step.maybe(0, -1)
    axis, written = step.axis(scores.rank, default=1)
    top_k = min(scores.shape[axis], step.pick(1, 2, 3))
    settings = {"axis": written, "top_k": None if top_k == 1 else top_k, "ignore_label": ignored}
    bottoms = [scores, _labels(step, scores, axis, ignored)]
    return Plan(bottoms, settings, step.number(1, 2), final=True)


def _softmax_loss(step: RecipeContext) -> Plan:
    scores = step.input(step.shape(2), values.STEEP) if step.one_in(6) else step.read()
    ignored = step.maybe(0, -1)
    axis, written = step.axis(scores.rank, default=1, first=1)
    bottoms = [scores, _labels(step, scores, axis, ignored)]
    return Plan(bottoms, {"axis": written}, final=True, other_blocks=_loss_block(step, ignored))


def _infogain_loss(step: RecipeContext) -> Plan:
    takes_axis = step.has("InfogainLossParameter", "axis")
    scores = step.input(step.shape(2, 4, 3) if takes_axis else step.shape(2), values.POSITIVE)
    ignored = step.maybe(0, -1) if takes_axis else None
    axis, written = step.axis(scores.rank, default=1, first=1) if takes_axis else (1, None)
    classes = scores.shape[axis]
    bottoms = [scores, _labels(step, scores, axis, ignored), step.like((1, 1, classes, classes))]
    return Plan(bottoms, {"axis": written}, final=True, other_blocks=_loss_block(step, ignored))


def _multinomial_loss(step: RecipeContext) -> Plan:
    chances = step.input(step.shape(2), values.among(0.5, 0.25, 1, 0))
    return Plan([chances, _labels(step, chances, 1, None)], final=True)


def _cross_entropy_loss(step: RecipeContext) -> Plan:
    logits = step.input(step.shape(2), values.STEEP) if step.one_in(6) else step.read()
    ignored = step.maybe(-1, 0)
    targets = step.input(logits.shape, values.among(0, 1, 0.25, ignored or 0))
    return Plan([logits, targets], final=True, other_blocks=_loss_block(step, ignored))


def _euclidean_loss(step: RecipeContext) -> Plan:
    first = step.read(1, 2, 4, 3)
    flat = (first.shape[0], math.prod(first.shape[1:]))
    return Plan([first, step.like(step.pick(first.shape, flat))], final=True)


def _hinge_loss(step: RecipeContext) -> Plan:
    scores = step.read()
    labels = step.input(scores.shape[:1], values.indices(math.prod(scores.shape[1:])))
    return Plan([scores, labels], {"norm": step.maybe("L2", "L1")}, final=True)


def _contrastive_loss(step: RecipeContext) -> Plan:
    first = step.read(2)
    bottoms = [first, step.like(first.shape), step.input(first.shape[:1], values.among(0, 0, 1))]
    return Plan(bottoms, {"margin": step.maybe(4, 0.5), "legacy_version": step.flag()}, final=True)


RECIPES: Mapping[str, Recipe] = {
    "Accuracy": _accuracy,
    "SoftmaxWithLoss": _softmax_loss,
    "InfogainLoss": _infogain_loss,
    "MultinomialLogisticLoss": _multinomial_loss,
    "SigmoidCrossEntropyLoss": _cross_entropy_loss,
    "EuclideanLoss": _euclidean_loss,
    "SmoothL1Loss": _euclidean_loss,
    "HingeLoss": _hinge_loss,
    "ContrastiveLoss": _contrastive_loss,
}
