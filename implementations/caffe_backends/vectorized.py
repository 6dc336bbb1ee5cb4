"""The Accuracy layer in whole-array NumPy: no loop over samples, and no sort."""

import numpy as np

from caffe_conformance.spec.accuracy import accept, result_of
from caffe_conformance.spec.contract import AccuracyRequest, AccuracyResult, Array
from caffe_conformance.spec.dialects import CAFFE_1_0, CAFFE_MASTER, TieRule
from caffe_conformance.spec.score_blocks import IGNORED, Block, blocks

# NumPy pays for every run along the last axis, so a shorter one than this is moved to the front.
_SHORT_RUN = 64
# NumPy copies a broadcast operand into its buffer if rows are shorter, which doubles the time.
_BUFFER_ITEMS = 768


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

    def rivals(self, block: Block, rule: TieRule) -> Array:
        outer, classes, inner = block.scores.shape
        if inner >= _SHORT_RUN or (inner == 1 and classes >= _SHORT_RUN):
            return _rivals(block.scores, block.labels, rule)
        planes = np.ascontiguousarray(block.scores.swapaxes(0, 1)).reshape(1, classes, -1)
        return _rivals(planes, block.labels.reshape(1, -1), rule).reshape(outer, inner)


def _rivals(scores: Array, labels: Array, rule: TieRule) -> Array:
    # Narrow integers compare and add several times faster. This type holds every count, and -1.
    narrow = np.min_scalar_type(-scores.shape[1] - 1)
    with np.errstate():  # which also restores the buffer size
        np.setbufsize(_BUFFER_ITEMS)
        ahead = _ahead_of_label(scores, labels[:, np.newaxis].astype(narrow), rule)
    counts: Array = ahead.view(np.int8).sum(axis=1, dtype=narrow)
    # Under this rule the true class has been counted, unless its score is NaN.
    return counts - 1 if rule is TieRule.AGAINST_LABEL else counts


def _ahead_of_label(scores: Array, labels: Array, rule: TieRule) -> Array:
    true = np.take_along_axis(scores, labels, axis=1)
    index = np.arange(scores.shape[1], dtype=labels.dtype)[:, np.newaxis]
    # One allocation for all the masks. Given several, malloc returns them to the system after each
    # block, and faulting them back in costs more than the comparisons.
    masks = np.empty((3, *scores.shape), np.bool_)
    compare = np.greater_equal if rule is TieRule.AGAINST_LABEL else np.greater
    ahead: Array = compare(scores, true, out=masks[0])
    if rule is TieRule.HIGHER_INDEX_WINS:
        # Caffe's sort puts a later class first unless its score is less, which NaN never is.
        later = np.greater(index, labels, out=masks[1])
        less = np.less(scores, true, out=masks[2])
        ahead |= np.greater(later, less, out=later)
    elif rule is TieRule.LOWER_INDEX_WINS:
        is_nan = np.not_equal(scores, scores, out=masks[1])
        ahead |= np.logical_and(is_nan, true == true, out=masks[2])
        level = np.logical_or(is_nan, np.equal(scores, true, out=masks[2]), out=is_nan)
        ahead |= np.logical_and(level, np.less(index, labels, out=masks[2]), out=level)
    return ahead
