"""The figures, the tie ranges and the warnings of `accuracy`."""

import re
import tracemalloc

import numpy as np
import pytest

from caffe_backends.reference import Reference
from caffe_conformance import AccuracyRequest, InputError
from caffe_conformance.spec.entry_points import BUILT_IN
from tests.accuracy.support import AWKWARD, DIALECTS, tied_batch


def codes(document):
    return [warning["code"] for warning in document["warnings"]]


def test_lenet(cli, lenet):
    done = cli("accuracy", *lenet, "--top-k", 1, "--top-k", 5)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(r"top-1 +0\.9668 +9,668 +10,000 +0\n", done.stdout)
    assert re.search(r"top-5 +0\.9993 +9,993 +10,000 +0\n", done.stdout)


def test_quantised_lenet_hangs_on_the_rule(score, lenet):
    scores, labels = map(np.load, lenet)
    quantised = np.round(scores / np.abs(scores).max() * 127).astype(np.int8)
    assert "from 96.53% to 96.79%" in score(quantised, labels, as_json=False)
    (result,) = score(quantised, labels)["results"]
    assert result["tied"] == 26
    assert result["tie_rules"]["lower-index-wins"]["hits"] == sum(quantised.argmax(1) == labels)


@pytest.mark.parametrize("backend", BUILT_IN)
def test_each_rule_on_a_tie_at_the_cut_off(score, backend):
    labels = [1, 2, 2, 3, 3, 3, 3, 0]
    (result,) = score([[9, 5, 5, 5]] * 8, labels, "-k", 2, "--backend", backend)["results"]
    assert {rule: each["hits"] for rule, each in result["tie_rules"].items()} == {
        "higher-index-wins": 5,
        "against-label": 1,
        "lower-index-wins": 2,
        "for-label": 8,
    }
    assert result["tied"] == 7


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("dtype", ["f2", "f8"])
def test_figures_are_the_layers_whatever_the_block_size(score, evaluated, dialect, dtype):
    scores, labels = tied_batch(0, (5, 7, 6, 4), 2, dtype, AWKWARD)
    options = f"-k 3,1 --axis -2 --ignore-label 4 --per-class --dialect {dialect}".split()
    document = score(scores, labels, *options)
    assert document["ignored"] == np.count_nonzero(labels == 4)
    settings = {"axis": 2, "ignore_label": 4, "per_class": True, "dialect": dialect}
    in_blocks = evaluated(scores, labels, top_ks=(1, 3), block_size=100, **settings).figures
    for top_k, result, figure in zip((1, 3), document["results"], in_blocks, strict=True):
        layer = Reference().accuracy(AccuracyRequest(scores, labels, top_k, 2, 4, True, dialect))
        assert (result["hits"], result["count"]) == (layer.hits, layer.count)
        assert result["accuracy"] == figure.caffe.accuracy == layer.accuracy
        assert figure.caffe.per_class.tolist() == layer.per_class.tolist()
        assert result["per_class"]["accuracy"] == layer.per_class.tolist()


def test_an_empty_class_is_told_from_one_at_zero(score):
    table = score([[3, 2, 1]] * 2, [0, 1], "--per-class", as_json=False)
    assert re.search(r"\n1 +1 +0 +0\n2 +0 +empty +0\n", table)


def test_nan_scores_are_counted_unless_ignored(score):
    scores = [[np.nan, 1], [1, 2], [np.nan, np.nan], [0, np.nan]]
    (warning,) = score(scores, [0, 0, 1, 9], "--ignore-label", 9)["warnings"]
    assert warning["code"] == "nan-scores"
    assert "in 2 samples" in warning["message"]


def test_every_label_ignored(score):
    document = score([[1, 2]], [7], "--ignore-label", 7, status=2)
    assert (document["results"][0]["accuracy"], codes(document)) == (None, ["all-ignored"])
    assert re.search(
        r"top-1 +nan", score([[1, 2]], [7], "--ignore-label", 7, as_json=False, status=2)
    )


def test_a_top_k_that_cannot_miss(score):
    assert codes(score([[1, 2]], [0], "-k", 2)) == ["top-k-is-every-class"]


def test_labels_that_start_at_1_are_noticed_even_within_range(score):
    truth = np.arange(30) % 3
    assert codes(score(np.eye(5)[truth], truth + 1)) == ["labels-start-at-1"]
    assert codes(score(np.eye(5)[truth + 1], truth + 1)) == []


@pytest.mark.parametrize("backend", ["vectorized", "cython"])
def test_a_set_past_the_counter_limit_in_bounded_memory(score, tmp_path, backend):
    paths = tmp_path / "s.npy", tmp_path / "l.npy"
    np.lib.format.open_memmap(paths[0], "w+", np.int8, (10, 2, 1024, 2048))[:, 0] = 1
    np.lib.format.open_memmap(paths[1], "w+", np.uint8, (10, 1024, 2048))
    tracemalloc.start()
    document = score(*paths, "--backend", backend)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    (result,) = document["results"]
    assert result["accuracy"] == np.float32(0.8)
    assert result["hits"] == result["count"] == 10 * 1024 * 2048
    assert codes(document) == ["counter-limit"]
    assert peak < 30 * 2**20


@pytest.mark.parametrize(
    ("shape", "labels", "options", "hint"),
    [
        ((3, 3), [1, 2, 3], [], "start at 1"),
        ((3, 3), [0, 255, 2], [], "pass --ignore-label 255"),
        ((3, 3), [0, -1, 2], [], "pass --ignore-label -1"),
        ((3, 3), [1, 255, 3], [], "start at 1.*--ignore-label 255"),
        ((3, 3), [1, 0, 3], ["--ignore-label", 0], "start at 1"),
        ((3, 3), [7, 8, 9], [], "more classes"),
        ((3, 1), [0, 1, 1], [], "a score for each"),
        ((3, 3), np.eye(3), [], "one-hot"),
        ((3, 3), np.eye(3), ["-k", 2], "one-hot"),
        ((3, 3), np.eye(3) / 2, [], "soft targets"),
        ((2, 4, 5, 3), np.zeros((2, 4, 5)), [], "pass --axis 3"),
        ((2, 7, 4, 5), np.zeros((2, 4, 5, 3)), [], "colour masks"),
        ((4,), np.zeros((4, 3)), [], "swapped"),
        ((4,), np.zeros(4), [], "predicted classes"),
    ],
)
def test_the_likely_cause_is_named(score, shape, labels, options, hint):
    with pytest.raises(InputError) as error:
        score(np.zeros(shape), labels, *options)
    assert re.search(hint, error.value.hint)


@pytest.mark.parametrize(("labels", "options"), [([0, np.nan], []), ([0, 1], ["-k", 4]), ([0], [])])
def test_no_cause_is_made_up(score, labels, options):
    with pytest.raises(InputError) as error:
        score(np.zeros((2, 3)), labels, *options)
    assert error.value.hint is None


@pytest.mark.parametrize(
    "options", [["--iterations", 3], ["--top-k", "five"], ["--top-k", 11], ["--batch-size", 0]]
)
def test_bad_usage_exits_with_2(cli, lenet, options):
    done = cli("accuracy", *lenet, *options)
    assert (done.returncode, done.stdout) == (2, "")


def test_the_output_never_replaces_an_input(score, tmp_path):
    with pytest.raises(InputError, match="would replace it"):
        score([[1, 2]], [1], "-o", tmp_path / "labels.npy")
    assert np.load(tmp_path / "labels.npy").tolist() == [1]
