"""The Accuracy layer in whole-array NumPy: no loop over samples, and no sort."""

import numpy as np

from caffe_conformance.spec.accuracy import Rule, accept, result_of
from caffe_conformance.spec.blocks import IGNORED, Block, blocks
from caffe_conformance.spec.contract import AccuracyRequest, AccuracyResult, Array
from caffe_conformance.spec.dialects import CAFFE_1_0, CAFFE_MASTER

# NumPy pays for every run along the last axis, so a shorter one than this is moved to the front.
_SHORT_RUN = 64


class Vectorized:
    name = "vectorized"
    dialects = (CAFFE_1_0.name, CAFFE_MASTER.name)

    def accuracy(self, request: AccuracyRequest) -> AccuracyResult:
        batch = accept(request)
        layout = batch.layout
        hits = count = 0
        by_class = np.zeros((2, layout.classes if request.per_class else 0), np.int64)
        for block in blocks(batch):
            counted = block.labels != IGNORED
            hit = counted & (self.rivals(block, layout.rule) < layout.top_k)
            hits += int(np.count_nonzero(hit))
            count += int(np.count_nonzero(counted))
            if request.per_class:
                by_class[0] += np.bincount(block.labels[hit], minlength=layout.classes)
                by_class[1] += np.bincount(block.labels[counted], minlength=layout.classes)
        return result_of(layout, hits, count, *(by_class if request.per_class else ()))

    def rivals(self, block: Block, rule: Rule) -> Array:
        outer, classes, inner = block.scores.shape
        if inner >= _SHORT_RUN or (inner == 1 and classes >= _SHORT_RUN):
            return _rivals(block.scores, block.labels, rule)
        planes = np.ascontiguousarray(block.scores.swapaxes(0, 1)).reshape(1, classes, -1)
        return _rivals(planes, block.labels.reshape(1, -1), rule).reshape(outer, inner)


def _rivals(scores: Array, labels: Array, rule: Rule) -> Array:
    # Narrow integers compare and add several times faster. This type holds every count, and -1.
    narrow = np.min_scalar_type(-scores.shape[1] - 1)
    labels = labels[:, np.newaxis].astype(narrow)
    true = np.take_along_axis(scores, labels, axis=1)
    index = np.arange(scores.shape[1], dtype=narrow)[:, np.newaxis]
    match rule:
        case Rule.HIGHER_INDEX_WINS:
            # "Not less", which NaN satisfies, is how Caffe's sort sees a tie.
            ahead = (scores > true) | ((index > labels) > (scores < true))
        case Rule.AGAINST_LABEL:
            ahead = scores >= true
        case Rule.LOWER_INDEX_WINS:
            is_nan = scores != scores
            ahead = (scores > true) | (is_nan & (true == true))
            ahead |= (index < labels) & ((scores == true) | is_nan)
        case Rule.FOR_LABEL:
            ahead = scores > true
    counts: Array = ahead.view(np.int8).sum(axis=1, dtype=narrow)
    # Under this rule the true class has been counted, unless its score is NaN.
    return counts - 1 if rule is Rule.AGAINST_LABEL else counts
