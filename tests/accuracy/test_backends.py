"""What all three backends owe their callers."""

import json
import math
import tracemalloc

import numpy as np
import pytest

from caffe_conformance import AccuracyRequest, InputError, Rejected
from caffe_conformance.spec.accuracy import accept, result_of
from caffe_conformance.spec.dialects import TieRule
from caffe_conformance.spec.score_blocks import blocks
from tests.accuracy.support import AWKWARD, BACKENDS, DIALECTS, bits, tied_batch

REAL_TYPES = [*"?bBhHiIlLqQefdg", ">i2", ">u8", ">f2", ">f4", ">f8"]
CAFFE_SAYS = {
    "top-k-range": "top_k must be less",
    "axis-range": "out of range for",
    "label-count": "Number of labels must match",
}


def ask(backend, scores, labels, **settings):
    return backend.accuracy(AccuracyRequest(scores, labels, **settings))


def test_every_recorded_answer_is_given_bit_for_bit(backend, recordings):
    lines = (recordings / "accuracy.jsonl").read_text().splitlines()
    assert lines
    for record in map(json.loads, lines):
        scores = np.array(record["scores"], np.float32).reshape(record["shape"])
        labels = np.array(record["labels"], np.float32).reshape(record["label_shape"])
        for dialect, caffe in record["results"].items():
            settings = {**record["params"], "per_class": record["per_class"], "dialect": dialect}
            if "error" in caffe:
                with pytest.raises(Rejected) as refusal:
                    ask(backend, scores, labels, **settings)
                assert CAFFE_SAYS[refusal.value.reason] in caffe["error"], record["id"]
            elif not caffe.get("unspecified"):
                result = ask(backend, scores, labels, **settings)
                assert repr(result.accuracy) == repr(float(caffe["accuracy"])), record["id"]
                if record["per_class"]:
                    assert result.per_class.tolist() == caffe["per_class"], record["id"]


@pytest.mark.parametrize("top_k", [0, 1, 3, 7])
def test_caffe_1_0_takes_the_first_k_of_the_sorted_pairs(backend, top_k):
    scores, labels = tied_batch(1, (200, 7), awkward=AWKWARD[1:])
    ranked = [sorted(zip(row, range(7), strict=True), reverse=True) for row in scores.tolist()]
    expected = sum(
        label in [index for _, index in pairs[:top_k]]
        for pairs, label in zip(ranked, labels, strict=True)
    )
    assert ask(backend, scores, labels, top_k=top_k).hits == expected


@pytest.mark.parametrize("shape", [(300, 3), (40, 70), (2, 5, 90), (30, 4, 3), (3, 127), (3, 128)])
def test_the_lower_index_rule_is_argmax_even_with_nan(backend, shape):
    scores, labels = tied_batch(2, shape, awkward=AWKWARD)
    (block,) = blocks(accept(AccuracyRequest(scores, labels)))
    hit = backend.rivals(block, TieRule.LOWER_INDEX_WINS) < 1
    assert hit.ravel().tolist() == (scores.argmax(1) == labels).ravel().tolist()


@pytest.mark.parametrize("classes", [2, 127, 128, 129, 256, 32767, 32768])
def test_counts_of_rivals_do_not_wrap(backend, classes):
    scores, labels = np.zeros((2, classes), np.float32), [0, classes - 1]
    assert ask(backend, scores, labels, top_k=classes - 1).hits == 1
    assert ask(backend, scores, labels, top_k=classes - 1, dialect="caffe-master").hits == 0
    assert ask(backend, scores, labels, top_k=classes, dialect="caffe-master").hits == 2


def test_a_row_of_nan(backend):
    scores, labels = np.full((3, 3), np.nan), [0, 1, 2]
    assert ask(backend, scores, labels, per_class=True).per_class.tolist() == [0, 0, 1]
    assert ask(backend, scores, labels, top_k=0).hits == 0
    assert ask(backend, scores, labels, top_k=0, dialect="caffe-master").hits == 3


@pytest.mark.parametrize(("dialect", "expected"), [("ssd", "nan"), ("caffe-master", "0.0")])
def test_every_label_ignored(backend, dialect, expected):
    result = ask(backend, np.ones((2, 2)), [255, 255.5], ignore_label=255, dialect=dialect)
    assert bits(result) == (expected, None, 0, 0)


@pytest.mark.parametrize("dtype", REAL_TYPES)
def test_any_real_type_of_score_and_label(backend, dtype):
    scores, labels = tied_batch(3, (70, 2))
    scores, labels = scores.astype(dtype), labels.astype(dtype)
    counter = np.float64 if scores.dtype.char == "d" else np.float32
    expected = ask(BACKENDS["reference"](), scores.astype(counter), labels.tolist(), per_class=True)
    assert bits(ask(backend, scores, labels, per_class=True)) == bits(expected)
    assert expected.per_class.dtype == counter
    assert expected.accuracy == counter(expected.hits) / counter(70)


@pytest.mark.parametrize("dtype", ["i4", "u4", "i8", "u8", "f8", "g"])
def test_wide_scores_are_ranked_exactly(backend, dtype):
    if np.dtype(dtype).kind == "f":
        pair = [np.nextafter(np.ones((), dtype), 2), 1]
    else:
        pair = [np.iinfo(dtype).max, np.iinfo(dtype).max - 1]
    assert ask(backend, np.array([pair] * 40, dtype), [0] * 40).hits == 40


def misaligned(array):
    raw = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    raw[...] = array
    return raw


STORAGES = {
    "fortran": np.asfortranarray,
    "strided": lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    "reversed": lambda array: array[::-1].copy()[::-1],
    "second axis last": lambda array: np.moveaxis(np.moveaxis(array, 1, -1).copy(), -1, 1),
    "big-endian": lambda array: array.astype(array.dtype.newbyteorder(">")),
    "misaligned": misaligned,
    "list": np.ndarray.tolist,
}


@pytest.mark.parametrize("storage", STORAGES)
@pytest.mark.parametrize(("shape", "axis"), [((36, 5), 1), ((3, 4, 5, 6), 1), ((4, 3, 6, 5), -2)])
def test_storage_and_block_size_do_not_matter(backend, storage, shape, axis):
    scores, labels = tied_batch(4, shape, axis, np.float64)
    settings = {"axis": axis, "top_k": 2, "ignore_label": 1, "per_class": True}
    expected = bits(ask(backend, scores, labels, **settings))
    store = STORAGES[storage]
    assert bits(ask(backend, store(scores), labels, **settings)) == expected
    assert bits(ask(backend, scores, store(labels.reshape(3, -1)), **settings)) == expected
    batch = accept(AccuracyRequest(store(scores), store(labels.reshape(3, -1)), **settings))
    hits = sum(
        np.sum((backend.rivals(block, batch.layout.rule) < 2) & (block.labels >= 0))
        for block in blocks(batch, block_size=50)
    )
    assert hits == ask(backend, scores, labels, **settings).hits


@pytest.mark.parametrize("dialect", DIALECTS)
def test_inputs_are_left_alone(backend, dialect):
    scores, labels = tied_batch(5, (50, 9), awkward=AWKWARD)
    labels = labels.astype(np.int32)
    before = scores.tobytes(), labels.tobytes()
    ask(backend, scores, labels, ignore_label=2, per_class=True, dialect=dialect)
    assert (scores.tobytes(), labels.tobytes()) == before
    scores.flags.writeable = labels.flags.writeable = False
    assert ask(backend, scores, labels).count == 50


def test_labels_are_truncated_before_they_are_checked(backend):
    labels = np.array([-0.9, 1.9, -1.5, 2.999], np.float32)
    result = ask(backend, np.eye(3)[[0, 1, 1, 2]], labels, ignore_label=-1)
    assert (result.hits, result.count) == (3, 3)


@pytest.mark.parametrize(
    ("label", "dtype"),
    [
        *((label, dtype) for label in (-1, 3, 2**32, -(2**31)) for dtype in ("f4", "f8", "i8")),
        *((label, dtype) for label in (np.nan, np.inf, -np.inf) for dtype in ("f2", "f4", "f8")),
        (2**32 + 7, "i8"),  # ignore_label, if it wrapped
        (2**64 - 1, "u8"),
        (255, "u1"),
        (-1, "i1"),
    ],
)
def test_the_first_bad_label_is_named(backend, label, dtype):
    labels = np.zeros(90, dtype)
    labels[[37, 80]] = label
    with pytest.raises(Rejected, match=r"position 37 is .*, outside \[0, 3\)") as refusal:
        ask(backend, np.zeros((90, 3), np.float32), labels, ignore_label=7, per_class=True)
    assert refusal.value.reason == "label-range"


@pytest.mark.parametrize(
    ("labels", "ignore_label"),
    [(np.float32([2**24]), 2**24 + 1), (np.uint8([255]), -1), (np.float16([2048]), 2049)],
)
def test_ignore_label_is_not_rounded_to_the_labels_type(backend, labels, ignore_label):
    with pytest.raises(Rejected, match="position 0"):
        ask(backend, np.zeros((1, 2), np.float32), labels, ignore_label=ignore_label)


@pytest.mark.parametrize(
    ("scores", "labels", "settings", "reason"),
    [
        (np.zeros((2, 3)), [0, 0], {"top_k": 4}, "top-k-range"),
        (np.zeros((2, 3)), [0, 0], {"top_k": -1}, "top-k-range"),
        (np.zeros((2, 0)), [0, 0], {}, "top-k-range"),
        (np.zeros((2, 0)), [0, 0], {"top_k": 0}, "label-range"),
        (np.zeros((2, 3)), [0, 0], {"axis": 2}, "axis-range"),
        (np.zeros((2, 3)), [0, 0], {"axis": -3}, "axis-range"),
        (1.0, [0], {"axis": 0}, "axis-range"),
        (np.zeros((2, 3)), [0, 0, 0], {}, "label-count"),
        (np.zeros((2, 3)), [], {}, "label-count"),
        (np.zeros((0, 3)), [], {}, "empty-batch"),
        (np.zeros((2, 3, 0)), [], {}, "empty-batch"),
        (np.zeros((2, 3), complex), [0, 0], {}, "not-numbers"),
        ([[1, 2], [3]], [0, 0], {}, "not-numbers"),
        (np.zeros((2, 3)), ["0", "1"], {}, "not-numbers"),
        (np.zeros((2, 3)), [0, 0], {"top_k": 1.5}, "not-integer"),
        (np.zeros((2, 3)), [0, 0], {"ignore_label": 2**32}, "ignore-label-range"),
        (np.broadcast_to(0, (1, 2**31)), [0], {}, "class-count"),
    ],
)
def test_refusals(backend, scores, labels, settings, reason):
    with pytest.raises(Rejected) as refusal:
        ask(backend, scores, labels, **settings)
    assert refusal.value.reason == reason


def test_an_unknown_dialect_gets_a_suggestion(backend):
    with pytest.raises(InputError, match="caffe-master"):
        ask(backend, [[1]], [0], dialect="master")


@pytest.mark.parametrize(
    ("dtype", "hits", "count", "expected"),
    [
        ("f4", 10 * 2**21, 10 * 2**21, np.float32(0.8)),
        ("i1", 2**25, 2**25, 0.5),
        ("f4", 2**24, 2**24 + 1, 1),  # the count is rounded to float32 too
        ("f4", 2**33, 2**34, 2**-10),
        ("f8", 2**25, 2**25, 1),
    ],
)
def test_float32_counters_stop_at_2_to_the_24(dtype, hits, count, expected):
    layout = accept(AccuracyRequest(np.zeros((1, 1), dtype), [0])).layout
    result = result_of(layout, hits, count, np.array([hits]), np.array([count]))
    assert (result.accuracy, result.hits, result.count) == (expected, hits, count)
    assert result.per_class.tolist() == [1]


@pytest.mark.parametrize("name", ["vectorized", "cython"])
@pytest.mark.parametrize("shape", [(1, 2, 2**24 + 5), (2**15, 1000)])
def test_memory_is_bounded_and_counts_are_exact(name, shape):
    scores = np.broadcast_to(np.int8(0), shape)
    count = math.prod(shape) // shape[1]
    labels = np.broadcast_to(np.int16(shape[1] - 1), count)
    tracemalloc.start()
    result = ask(BACKENDS[name](), scores, labels, per_class=True)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (result.hits, result.count) == (count, count)
    assert peak < 20 * 2**20
