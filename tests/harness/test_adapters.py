"""The library adapters agree with Caffe where no rule is in play, and repair nothing elsewhere."""

import math

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.harness.backends.registry import load_backend
from caffe_conformance.harness.backends.session import session_of
from caffe_conformance.harness.library.case import Tolerance
from caffe_conformance.harness.matching import mismatches

NEEDS = {
    "numpy-argmax": [],
    "onnxruntime": ["onnx", "onnxruntime"],
    "sklearn": ["sklearn"],
    "torch": ["torch"],
}


def ask(name, *arguments, **options):
    for library in NEEDS.get(name, []):
        pytest.importorskip(library)
    return session_of(load_backend(name)).ask(cc.AccuracyRequest(*arguments, **options))


def labels_counted_right(name, row):
    replies = [ask(name, np.float32([row]), np.float32([label])) for label in range(len(row))]
    if {reply.status for reply in replies} == {"rejected"}:
        return "rejected"
    return [label for label, reply in enumerate(replies) if reply.answer.accuracy == 1]


@pytest.mark.parametrize("name", NEEDS)
@pytest.mark.parametrize("axis", [0, 1, -1])
def test_untied_scores_give_caffes_answer(name, axis):
    random = np.random.default_rng(0)
    scores = random.permutation(4 * 5 * 6).reshape(4, 5, 6).astype(np.float32)
    labels = random.integers(-1, 3, scores.size // scores.shape[axis]).astype(np.float32) * 1.25
    options = {"top_k": 1 if name == "numpy-argmax" else 2, "axis": axis, "ignore_label": -1}
    expected, actual = (
        ask(backend, scores, labels, per_class=True, **options).answer
        for backend in ("reference", name)
    )
    assert mismatches(expected, actual, Tolerance()) == ()


@pytest.mark.parametrize(
    ("name", "row", "counted"),
    [
        ("numpy-argmax", [0.4, 0.4, 0.1, 0.1], [0]),
        ("numpy-argmax", [0.1, math.nan, 0.5, 0.3], [1]),
        ("onnxruntime", [0.4, 0.4, 0.1, 0.1], [0]),
        ("sklearn", [0.4, 0.4, 0.1, 0.1], [1]),
        ("sklearn", [0.1, math.nan, 0.5, 0.3], "rejected"),
        ("sklearn", [0.9, 0.1], "rejected"),
        ("torch", [0.1, math.nan, 0.5, 0.3], [1]),
    ],
)
def test_ties_and_nan_are_the_librarys_own(name, row, counted):
    assert labels_counted_right(name, row) == counted


@pytest.mark.parametrize("name", NEEDS)
@pytest.mark.parametrize(("labels", "axis"), [(3, 1), (2, 2)])
def test_what_cannot_be_reshaped_is_rejected(name, labels, axis):
    assert ask(name, np.eye(2, 3, dtype="f"), np.zeros(labels), axis=axis).status == "rejected"


@pytest.mark.parametrize(
    ("name", "status"),
    [("numpy-argmax", "unsupported"), ("onnxruntime", "rejected"), ("torch", "rejected")],
)
def test_top_k_above_the_class_count(name, status):
    assert ask(name, np.eye(3, dtype="f"), np.zeros(3), top_k=4).status == status
