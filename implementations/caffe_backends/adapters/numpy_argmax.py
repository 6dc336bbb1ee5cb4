"""`scores.argmax(axis) == labels`, the idiom that most ports use."""

import numpy as np

from caffe_backends.adapters.rows import result_of, rows_of
from caffe_conformance.spec.contract import AccuracyRequest, AccuracyResult, Unsupported


class NumpyArgmax:
    name = "numpy-argmax"
    version = np.__version__

    def accuracy(self, request: AccuracyRequest) -> AccuracyResult:
        rows = rows_of(request)
        if request.top_k != 1:
            raise Unsupported("argmax gives the best class only, so top_k must be 1")
        return result_of(request, rows, rows.scores.argmax(axis=1) == rows.labels)
