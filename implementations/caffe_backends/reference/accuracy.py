"""The Accuracy layer, one position at a time, to be read beside the specification."""

import numpy as np

from caffe_conformance.spec.accuracy import Rule, accept, result_of
from caffe_conformance.spec.blocks import IGNORED, Block, blocks
from caffe_conformance.spec.contract import AccuracyRequest, AccuracyResult, Array


def accuracy(request: AccuracyRequest) -> AccuracyResult:
    batch = accept(request)
    layout = batch.layout
    class_hits = np.zeros(layout.classes, np.int64)
    class_counts = np.zeros(layout.classes, np.int64)
    for block in blocks(batch):
        for (i, j), label in np.ndenumerate(block.labels):
            if label == IGNORED:
                continue
            class_counts[label] += 1
            if _rivals_of(block.scores[i, :, j], label, layout.rule) < layout.top_k:
                class_hits[label] += 1
    hits, count = int(class_hits.sum()), int(class_counts.sum())
    if request.per_class:
        return result_of(layout, hits, count, class_hits, class_counts)
    return result_of(layout, hits, count)


def rivals(block: Block, rule: Rule) -> Array:
    counts = np.zeros(block.labels.shape, np.int32)
    for (i, j), label in np.ndenumerate(block.labels):
        if label != IGNORED:
            counts[i, j] = _rivals_of(block.scores[i, :, j], label, rule)
    return counts


def _rivals_of(scores: Array, label: int, rule: Rule) -> int:
    """How many classes rank above the true one. A sample with fewer than `top_k` is a hit."""
    before, true, after = scores[:label], scores[label], scores[label + 1 :]
    match rule:
        case Rule.HIGHER_INDEX_WINS:
            # Caffe sorts (score, index) pairs, so the index decides whenever neither score is
            # less than the other. That makes NaN tie with everything.
            return _count(before > true) + _count(~(after < true))
        case Rule.AGAINST_LABEL:
            # Caffe counts the true class too, then takes one off. A NaN is not >= itself, so it
            # has -1 rivals and is a hit even when `top_k` is 0.
            return _count(scores >= true) - 1
        case Rule.LOWER_INDEX_WINS:
            if np.isnan(true):
                return _count(np.isnan(before))
            return _count(before >= true) + _count(after > true) + _count(np.isnan(scores))
        case Rule.FOR_LABEL:
            return _count(scores > true)


def _count(truths: Array) -> int:
    return int(np.count_nonzero(truths))
