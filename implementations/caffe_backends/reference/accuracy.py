"""The Accuracy layer, one position at a time, to be read beside the specification."""

from collections.abc import Callable, Iterator
from math import isnan

import numpy as np

from caffe_conformance.spec.accuracy import accept, result_of
from caffe_conformance.spec.contract import AccuracyRequest, AccuracyResult, Array
from caffe_conformance.spec.dialects import TieRule
from caffe_conformance.spec.score_blocks import IGNORED, Block, blocks

Scores = list[float]


def accuracy(request: AccuracyRequest) -> AccuracyResult:
    batch = accept(request)
    layout = batch.layout
    rivals_of, top_k = _RIVALS[layout.rule], layout.top_k
    class_hits, class_counts = [0] * layout.classes, [0] * layout.classes
    for block in blocks(batch):
        for scores, label in _positions(block):
            if label == IGNORED:
                continue
            class_counts[label] += 1
            if rivals_of(scores, label) < top_k:
                class_hits[label] += 1
    by_class = np.array([class_hits, class_counts], np.int64) if request.per_class else ()
    return result_of(layout, sum(class_hits), sum(class_counts), *by_class)


def rivals(block: Block, rule: TieRule) -> Array:
    counts = [
        0 if label == IGNORED else _RIVALS[rule](scores, label)
        for scores, label in _positions(block)
    ]
    return np.array(counts, np.int32).reshape(block.labels.shape)


def _positions(block: Block) -> Iterator[tuple[Scores, int]]:
    """Each position's scores and label, as Python numbers, which hold NumPy's exactly."""
    rows = np.moveaxis(block.scores, 1, -1).reshape(block.labels.size, block.scores.shape[1])
    return zip(map(np.ndarray.tolist, rows), block.labels.ravel().tolist(), strict=True)


def _higher_index_wins(scores: Scores, label: int) -> int:
    # Caffe sorts (score, index) pairs, so the index decides whenever neither score is less than
    # the other. That makes NaN tie with everything.
    true, count = scores[label], 0
    for index, score in enumerate(scores):
        if score > true or (index > label and not score < true):
            count += 1
    return count


def _against_label(scores: Scores, label: int) -> int:
    # Caffe counts the true class too, so it starts from -1. A NaN is not >= itself, so it has -1
    # rivals and is a hit even when `top_k` is 0.
    true, count = scores[label], -1
    for score in scores:
        if score >= true:
            count += 1
    return count


def _lower_index_wins(scores: Scores, label: int) -> int:
    before, true, after = scores[:label], scores[label], scores[label + 1 :]
    if isnan(true):
        return sum(map(isnan, before))
    return sum(not score < true for score in before) + sum(not score <= true for score in after)


def _for_label(scores: Scores, label: int) -> int:
    return sum(score > scores[label] for score in scores)


# How many classes rank above the true one. A sample with fewer than `top_k` is a hit.
_RIVALS: dict[TieRule, Callable[[Scores, int], int]] = {
    TieRule.HIGHER_INDEX_WINS: _higher_index_wins,
    TieRule.AGAINST_LABEL: _against_label,
    TieRule.LOWER_INDEX_WINS: _lower_index_wins,
    TieRule.FOR_LABEL: _for_label,
}
