"""scikit-learn's `top_k_accuracy_score`, which refuses two classes, NaN and infinities."""

import numpy as np

from caffe_backends.adapters.rows import rows_of
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    Array,
    Rejected,
    import_runtime,
)


class Sklearn:
    name = "sklearn"

    def __init__(self) -> None:
        self._top_k_accuracy_score = import_runtime("sklearn.metrics").top_k_accuracy_score
        self.version: str = import_runtime("sklearn").__version__

    def accuracy(self, request: AccuracyRequest) -> AccuracyResult:
        scores, labels = rows_of(request)
        accuracy = self._score(scores, labels, request.top_k)
        if not request.per_class:
            return AccuracyResult(accuracy)
        per_class = np.zeros(scores.shape[1])
        for label in np.unique(labels):
            own = labels == label
            per_class[label] = self._score(scores[own], labels[own], request.top_k)
        return AccuracyResult(accuracy, per_class)

    def _score(self, scores: Array, labels: Array, top_k: int) -> float:
        classes = np.arange(scores.shape[1])
        try:
            return float(self._top_k_accuracy_score(labels, scores, k=top_k, labels=classes))
        except ValueError as error:  # how scikit-learn refuses its input
            raise Rejected(str(error)) from error
