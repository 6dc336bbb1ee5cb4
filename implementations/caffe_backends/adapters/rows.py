"""The reshaping, masking and counting that any port of Accuracy needs. It ranks nothing."""

from typing import NamedTuple

import numpy as np

from caffe_conformance.spec.contract import AccuracyRequest, AccuracyResult, Array, Rejected


class Rows(NamedTuple):
    """The samples that are not ignored, as N x C scores and N integer labels."""

    scores: Array
    labels: Array


def rows_of(request: AccuracyRequest) -> Rows:
    labels = request.labels.ravel().astype(np.int64)
    try:
        scores = np.moveaxis(request.scores, request.axis, -1)
        scores = scores.reshape(labels.size, scores.shape[-1])
    except ValueError as error:
        raise Rejected(str(error)) from error
    kept = labels != request.ignore_label
    return Rows(scores[kept], labels[kept])


def result_of(request: AccuracyRequest, rows: Rows, hits: Array) -> AccuracyResult:
    """`hits` says of each row whether the library put its label among the best."""
    per_class = None
    if request.per_class:
        per_class = np.zeros(rows.scores.shape[1])
        for label in np.intersect1d(rows.labels, np.arange(per_class.size)):
            per_class[label] = hits[rows.labels == label].mean()
    # The mean of nothing is NaN, as NumPy and PyTorch give it.
    accuracy = float(hits.mean()) if hits.size else np.nan
    return AccuracyResult(accuracy, per_class, int(hits.sum()), hits.size)
