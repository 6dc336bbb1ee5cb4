"""Labels that number the classes in another way than the scores do."""

import tracemalloc

import numpy as np
import pytest

from caffe_conformance import InputError
from caffe_conformance.scoring.accuracy.confusion import Confusion
from caffe_conformance.scoring.accuracy.renumbering import find_renumbering
from caffe_conformance.spec.accuracy import accept
from caffe_conformance.spec.contract import AccuracyRequest
from caffe_conformance.spec.score_blocks import blocks


def predicted(random, truth, classes, accuracy, errors=None):
    wrong = random.choice(classes, truth.size, p=errors)
    return np.where(random.random(truth.size) < accuracy, truth, wrong)


def found(tops, labels, classes):
    confusion = Confusion()
    for start in range(0, len(tops), 2000):
        part = slice(start, start + 2000)
        batch = accept(
            AccuracyRequest((tops[part, None] == np.arange(classes)).view("i1"), labels[part])
        )
        for block in blocks(batch):
            confusion.add(block, block.scores.argmax(1) == block.labels, batch.layout)
    return find_renumbering(confusion)


def bad_model(random, kind, classes, count):
    """Top classes and their rightly numbered labels."""
    shares, errors = random.dirichlet(np.full(classes, random.choice([0.3, 30])), 2)
    truth = random.choice(classes, count, p=shares)
    tops = predicted(random, truth, classes, random.uniform(0, 0.7) * (kind != "random"), errors)
    if kind == "constant":
        tops[:] = random.integers(classes)
    if kind == "merges classes":
        tops = np.where(truth % 3 == 1, truth - 1, predicted(random, truth, classes, 0.9))
    return tops, truth


@pytest.mark.parametrize("kind", ["weak", "random", "constant", "merges classes"])
def test_a_bad_model_is_not_blamed_on_its_labels(kind):
    random = np.random.default_rng(0)
    for classes in (2, 3, 12, 100):
        for count in (4, 12, 40, 300, 3000) * 3:
            assert found(*bad_model(random, kind, classes, count), classes) is None


def test_a_small_set_proves_nothing():
    truth = np.arange(10) % 2
    assert found(truth, 1 - truth, 2) is None


@pytest.mark.parametrize(
    ("kind", "classes", "labels"),
    [
        ("labels-from-1", 13, np.arange(1, 13)),
        ("labels-sorted-as-text", 12, [0, 1, 4, 5, 6, 7, 8, 9, 10, 11, 2, 3]),
        ("scores-sorted-as-text", 12, [0, 1, 10, 11, 2, 3, 4, 5, 6, 7, 8, 9]),
        ("other-order", 12, [0, 1, 2, 7, 4, 5, 6, 3, 8, 9, 10, 11]),
        ("other-order", 12, np.arange(12)[::-1]),
    ],
)
@pytest.mark.parametrize("dialect", ["caffe-1.0", "caffe-master"])
def test_the_figure_is_that_of_the_renumbered_labels(score, kind, classes, labels, dialect):
    random = np.random.default_rng(1)
    truth = np.arange(1200) % 12
    scores = random.integers(0, 5, (1200, classes)) + 4 * np.eye(classes)[truth]  # with ties
    document = score(scores, np.array(labels)[truth], "--dialect", dialect)
    renumbering = document["renumbering"]
    assert renumbering["kind"] == kind
    assert renumbering["classes"] == {str(n): at for at, n in enumerate(labels) if n != at}
    fixed = score(scores, truth, "--dialect", dialect)
    assert (renumbering["hits"], fixed["renumbering"]) == (fixed["results"][0]["hits"], None)
    assert f"to {renumbering['hits'] / 1200:g}" in document["warnings"][0]["message"]


def test_scores_with_a_background_in_front():
    truth = np.arange(100) % 5
    assert found(truth + 1, truth, 6).kind == "scores-from-1"


def test_many_classes_in_bounded_memory():
    random, classes = np.random.default_rng(2), 1000
    truth, order = random.integers(classes, size=400_000), random.permutation(classes)
    tops, labels = predicted(random, truth, classes, 0.4), order[truth]
    tracemalloc.start()
    renumbering = found(tops, labels, classes)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert renumbering.classes == {n: at for at, n in enumerate(order) if n != at}
    assert (renumbering.hits, renumbering.is_exact) == (np.sum(tops == truth), False)
    assert peak < 32 * 2**20


def test_the_pixels_of_one_mask_are_not_independent(score):
    truth = np.arange(4000).reshape(1, 40, 100) // 2000
    assert not score(np.eye(2)[truth].transpose(0, 3, 1, 2), 1 - truth)["warnings"]


def test_labels_from_1_that_leave_the_range_get_their_figure(evaluated):
    with pytest.raises(InputError) as error:
        evaluated(np.eye(3)[[0, 1, 2, 2]], np.array([1, 2, 3, 1]))
    assert error.value.hint.endswith("subtract 1; top-1 accuracy is then 0.75")


def test_no_tie_takes_one_line(score):
    text = score([[1, 2]], [1], as_json=False)
    assert "No sample hangs on a tie." in text
    assert "tie rule" not in text
