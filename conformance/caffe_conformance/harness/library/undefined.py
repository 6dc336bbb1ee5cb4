"""The Accuracy inputs on which a real Caffe's answer is an accident, and must not be expected."""

import numpy as np

from caffe_conformance.spec.accuracy import accept
from caffe_conformance.spec.contract import AccuracyRequest, Rejected, Request
from caffe_conformance.spec.dialects import TieRule


def undefined_because(request: Request) -> str | None:
    if not isinstance(request, AccuracyRequest):
        return None
    if not request.labels.size:
        return "the batch is empty"
    try:
        scores, labels, layout = accept(request)
    except Rejected:
        return None
    if 0 <= labels.min() <= labels.max() < layout.classes and not np.isnan(scores.min(initial=0)):
        return None
    labels = np.trunc(labels.astype(np.float64)).reshape(layout.outer, layout.inner)
    counted = labels != layout.ignore_label
    if (counted & ~((labels >= 0) & (labels < layout.classes))).any():
        return f"a label is outside [0, {layout.classes})"
    is_nan = np.isnan(scores).reshape(layout.outer, layout.classes, layout.inner)
    mixed = counted & is_nan.any(axis=1) & ~is_nan.all(axis=1)
    if layout.rule is TieRule.HIGHER_INDEX_WINS and mixed.any():
        return "a sample's scores mix NaN with numbers"
    return None
