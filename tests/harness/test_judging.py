"""The verdicts rest on these: reading an answer, matching it, and judging the reply."""

import math
from dataclasses import replace

import numpy as np
import pytest

from caffe_conformance import AccuracyResult, LayerRow
from caffe_conformance.harness.backends.answers import read_answer
from caffe_conformance.harness.backends.reply import Malformed, Reply, ReplyStatus
from caffe_conformance.harness.judge import judge
from caffe_conformance.harness.library.case import (
    Expectation,
    Provenance,
    Rejection,
    Tolerance,
    Unspecified,
    Values,
)
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.matching import mismatches
from caffe_conformance.harness.results import Mismatch
from caffe_conformance.spec.contract import Suite
from tests.harness.support import own_cases

EXACT = Tolerance()
ROW = LayerRow("conv", "Convolution", ("data",), ("conv",), ((1, 2, 3, 3),), ((2, 1, 1, 1),))


def caffe_quotient(hits, count):
    return float(np.float32(hits) / np.float32(count))


def fields(expected, actual, tolerance=EXACT):
    return [mismatch.field for mismatch in mismatches(expected, actual, tolerance)]


def test_either_quotient_of_the_right_counts_passes_and_no_miscount_does():
    random = np.random.default_rng(0)
    for count in (3, 7, 1000, 10**6 + 3, 2**24 - 1, 2**24):
        for hits in (1, count - 1, *random.integers(1, count, 50).tolist()):
            expected = AccuracyResult(caffe_quotient(hits, count))
            for quotient in (caffe_quotient, lambda top, bottom: top / bottom):
                assert not fields(expected, AccuracyResult(quotient(hits, count)))
                for wrong in (hits - 1, hits + 1):
                    assert fields(expected, AccuracyResult(quotient(wrong, count))) == ["accuracy"]


@pytest.mark.parametrize(
    ("expected", "actual", "differing"),
    [
        (AccuracyResult(math.nan), AccuracyResult(-math.nan, None, 0, 0), []),
        (AccuracyResult(math.nan), AccuracyResult(0.0), ["accuracy"]),
        (AccuracyResult(0.0), AccuracyResult(math.nan), ["accuracy"]),
        (AccuracyResult(0.5, None, 1, 2), AccuracyResult(0.5), []),
        (AccuracyResult(0.5, None, 1, 2), AccuracyResult(0.5, None, 2, 4), ["hits", "count"]),
        (AccuracyResult(0.5), AccuracyResult(0.5, None, 2, 4), []),
        (AccuracyResult(0.5), AccuracyResult(0.5, None, 1, 4), ["hits / count"]),
        (AccuracyResult(0.5), AccuracyResult(0.25, None, 1, 4), ["accuracy"]),
        (AccuracyResult(0.5), AccuracyResult(0.5, None, 0, 0), ["hits / count"]),
        (AccuracyResult(0.8), AccuracyResult(0.8, None, 20971520, 20971520), []),
        (AccuracyResult(1.0, np.ones(2)), AccuracyResult(1.0), ["per_class"]),
        (AccuracyResult(1.0, np.ones(2)), AccuracyResult(1.0, np.ones(1)), ["shape of per_class"]),
        (AccuracyResult(1.0), AccuracyResult(1.0, np.ones(2)), []),
    ],
)
def test_accuracy_results(expected, actual, differing):
    assert fields(expected, actual) == differing


def test_blobs_differ_at_their_first_index_beyond_the_tolerance():
    expected = {"a": np.float32([[100, 0], [1, 1]]), "b": np.zeros(()), "c": np.zeros(1)}
    actual = {"a": np.array([[101, 0.05], [1.25, 9]]), "b": np.zeros(1), "extra": np.ones(1)}
    assert mismatches(expected, actual, Tolerance(0.1, 0.01)) == (
        Mismatch("a", "1", "1.25", (1, 0), "a"),
        Mismatch("shape of b", "[]", "[1]", None, "b", in_shape=True),
        Mismatch("c", "an array of shape [1]", "nothing", None, "c"),
    )


@pytest.mark.parametrize("wanted", [math.inf, -math.inf, math.nan, 1.0])
@pytest.mark.parametrize("given", [math.inf, -math.inf, math.nan, 1.0])
def test_no_tolerance_reaches_a_non_finite_value(wanted, given):
    found = fields({"a": np.float32([wanted])}, {"a": np.float32([given])}, Tolerance(1, 1))
    assert bool(found) == (str(wanted) != str(given))


@pytest.mark.parametrize("name", ["reshape1", "shape of b"])
def test_a_blobs_name_does_not_make_wrong_values_a_wrong_shape(name):
    (found,) = mismatches({name: np.zeros(2)}, {name: np.ones(2)}, EXACT)
    assert (found.subject, found.in_shape) == (name, False)


def test_a_table_differs_once_per_column_and_stops_where_the_rows_part():
    expected = tuple(replace(ROW, name=name) for name in "abcd")
    wrong = replace(ROW, top_shapes=((1, 2, 4, 4),))
    actual = (replace(wrong, name="a"), replace(wrong, name="b"), replace(ROW, name="d", type="x"))
    assert mismatches(expected, actual, EXACT) == (
        Mismatch("top_shapes of a", "[[1, 2, 3, 3]]", "[[1, 2, 4, 4]]", (0,), "a", in_shape=True),
        Mismatch("layer", "c", "d", (2,), "c"),
    )
    assert mismatches((ROW,), (ROW, ROW), EXACT) == (Mismatch("layer", "nothing", "conv", (1,)),)
    assert mismatches((ROW,), (), EXACT) == (Mismatch("layer", "conv", "nothing", (0,), "conv"),)


def test_plain_spellings_of_an_answer_are_read():
    result = read_answer(Suite.ACCURACY, AccuracyResult(np.float32(0.5), [0, 1], np.int64(1), 2.0))
    assert (result.accuracy, result.hits, result.count) == (0.5, 1, 2)
    assert result.per_class.tolist() == [0, 1]
    assert read_answer(Suite.LAYERS, {"top": np.arange(2) > 0})["top"].tolist() == [0.0, 1.0]
    row = vars(ROW) | {"bottoms": ["data"], "top_shapes": np.array([[1, 2, 3, 3]]), "line": 3}
    assert read_answer(Suite.NETS, iter([row, ROW])) == (ROW, ROW)


def test_an_answer_is_safe_from_a_backend_that_reuses_its_buffers():
    buffer = np.ones(2, np.float32)
    answer = read_answer(Suite.LAYERS, {"top": buffer})
    buffer[:] = 0
    assert answer["top"].tolist() == [1, 1]


@pytest.mark.parametrize(
    ("suite", "value", "message"),
    [
        (Suite.ACCURACY, 0.5, "must be an AccuracyResult"),
        (Suite.ACCURACY, AccuracyResult("1"), "`accuracy` must be a number"),
        (Suite.ACCURACY, AccuracyResult(True), "`accuracy` must be a number"),
        (Suite.ACCURACY, AccuracyResult(np.ones(1)), r"no axes, and has shape \(1,\)"),
        (Suite.ACCURACY, AccuracyResult(1, [[1], []]), "`per_class` must be an array"),
        (Suite.ACCURACY, AccuracyResult(1, None, 0.5), "`hits` must be a whole number"),
        (Suite.NETS, None, "`layers` must be a list"),
        (Suite.NETS, [replace(ROW, tops="conv")], r"`layers\[0\].tops` must be a list"),
        (Suite.NETS, [replace(ROW, top_shapes=(1, 2))], r"top_shapes\[0\]` must be a list"),
        (Suite.LAYERS, [np.ones(1)], "must be a mapping"),
        (Suite.LAYERS, {"top": object()}, "of type object"),
    ],
)
def test_an_answer_with_no_plain_meaning_is_malformed(suite, value, message):
    with pytest.raises(Malformed, match=message):
        read_answer(suite, value)


@pytest.mark.parametrize(
    ("expected", "verdicts"),
    [
        (Values(AccuracyResult(1.0)), "pass fail unsupported error crash timeout"),
        (Values(AccuracyResult(0.0)), "fail fail unsupported error crash timeout"),
        (Rejection("why"), "fail pass unsupported error crash timeout"),
        (Unspecified("why"), "unspecified " * 6),
    ],
)
def test_every_reply_against_every_expectation(tmp_path, expected, verdicts):
    case = load_cases(own_cases(tmp_path)[1:])[0]
    case = replace(case, expectations={"ssd": Expectation(expected, Provenance.DERIVED)})
    replies = [Reply(ReplyStatus.ANSWERED, AccuracyResult(1.0))]
    replies += [Reply(status, message="words") for status in list(ReplyStatus)[1:]]
    results = [judge(case, "mine", "ssd", reply) for reply in replies]
    assert [result.outcome for result in results] == verdicts.split()
    assert all("words" in result.message for result in results[2:])
