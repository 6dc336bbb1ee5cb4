"""What survives the protocol, and that no reply, however damaged, gets past its reader."""

import json
import random
import re
import tracemalloc
from collections import Counter

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.harness.backends import protocol
from caffe_conformance.harness.backends.reply import Malformed, Reply, ReplyStatus
from caffe_conformance.harness.backends.session import open_backend
from caffe_conformance.harness.backends.transcript import Transcript
from caffe_conformance.harness.library.case import Tolerance
from caffe_conformance.harness.matching import mismatches
from caffe_conformance.spec.contract import Suite, Unavailable
from tests.harness.support import miniature, request

ANSWERS = {
    Suite.ACCURACY: cc.AccuracyResult(0.5, np.float32([0, 1]), 1, 2),
    Suite.NETS: (cc.LayerRow("ip", "InnerProduct", ("a",), ("b",), ((1, 2),), ((2, 3), (2,))),),
    Suite.LAYERS: {"a": np.ones((1, 2), np.float32), "b": np.zeros(())},
}
GREETING = b'{"protocol":1,"name":"a","version":"1","methods":["shapes"],"dialects":["ssd"]}\n'
HOSTILE = [
    *(None, True, -1, 0, 0.5, 2**31, 2**63, 10**400, 1e308, float("nan"), float("inf")),
    *("", "nan", "float32", "object", "\ud800", "é", "A" * 5000, [], {}, [[]], [None], [[1], 2]),
    *([-1, -2], [2**62] * 3, [0, 2**62, 2**62], [1] * 70, ["a", {}], {"dtype": []}),
    json.loads("[" * 200 + "]" * 200),
    {"dtype": "float64", "shape": [0, 2**62, 2**62], "data": ""},
]


@pytest.fixture(scope="module")
def echo():
    with open_backend(miniature("Echoes")) as session:
        yield session


@pytest.mark.parametrize("dtype", ["<f4", ">f4", "<f8"])
def test_every_bit_pattern_of_a_large_tensor_survives(echo, dtype):
    noise = np.frombuffer(np.random.default_rng(0).bytes(2**22), dtype)
    scores = np.concatenate([noise, np.array([np.nan, np.inf, -np.inf, -0.0], dtype)], dtype=dtype)
    scores = scores.reshape(2, -1).T
    answer = echo.ask(
        cc.AccuracyRequest(scores, np.array([-np.inf]), ignore_label=np.int64(-1))
    ).answer
    assert answer.per_class.astype(dtype).tobytes() == scores.tobytes()
    assert (answer.per_class.shape, answer.accuracy, answer.hits) == (scores.shape, -np.inf, -1)


def test_a_net_request_and_its_table_survive(echo):
    shapes = {"mnist": (1, 28, 28), "h5": {"data": (3,), "label": ()}}
    text = 'name: "caf\u00e9"\r\n\u2028'
    asked = {
        "phase": "TRAIN",
        "dialect": "ssd",
        "stages": ("a",),
        "level": 2,
        "data_shapes": shapes,
    }
    assert echo.ask(cc.ShapesRequest(prototxt=text, **asked)).answer == (
        cc.LayerRow(text, repr(tuple(asked.values())), ("a",), ("b",), ((1, 2), ()), ((3,),)),
    )


def test_weights_inputs_and_blobs_survive(echo):
    inputs = {"scalar": np.array(np.nan, np.float32), "empty": np.zeros((0, 3)), "id": np.arange(3)}
    weights = {"ip": [np.ones((2, 2), np.float32)] * 2}
    asked = cc.ForwardRequest(prototxt="", inputs=inputs, weights=weights, outputs=("id",))
    expected = {**inputs, "ip": np.ones((2, 2, 2)), "('id',)": np.zeros(0)}
    assert mismatches(expected, echo.ask(asked).answer, Tolerance()) == ()


def test_the_documented_request_is_the_real_one(checkout):
    shown = re.search(r'^> (\{"id".*)$', (checkout / "docs/backends.md").read_text(), re.MULTILINE)
    assert protocol.to_line(protocol.request_message(1, request())).decode() == shown[1] + "\n"


@pytest.mark.parametrize(
    ("spelled", "value"),
    [('"-nan"', "nan"), ("NaN", "nan"), ('"inf"', "inf"), ("-Infinity", "-inf"), ('"1e-1"', "0.1")],
)
def test_a_number_may_be_spelled_as_any_language_prints_it(spelled, value):
    line = f'{{"id":1,"accuracy":{spelled},"per_class":[{spelled},1],"error":null}}'
    answer = protocol.read_reply(Suite.ACCURACY, protocol.from_line(line.encode())).answer
    assert str(answer.accuracy) == str(answer.per_class[0]) == value


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({}, "`blobs` must be a mapping"),
        ({"blobs": {}, "rejected": "why"}, "`rejected` must be the only key"),
        ({"rejected": False}, "`rejected` must be a string"),
        ({"blobs": {"a": {"dtype": "float32", "shape": [2], "data": "AAAAAA=="}}}, "has 4 bytes"),
        (
            {"blobs": {"a": {"dtype": "float32", "shape": [1], "data": "?"}}},
            "must be padded base64",
        ),
        ({"blobs": {"a": {"dtype": "O", "shape": [], "data": ""}}}, "unknown dtype `O`"),
        ({"blobs": {"a": [1, None]}}, "`a` must be a number"),
    ],
)
def test_a_malformed_reply_names_its_fault(body, message):
    with pytest.raises(Malformed, match=message):
        protocol.read_reply(Suite.LAYERS, {"id": 1, **body})


def with_a_value_replaced(value, chance):
    if isinstance(value, dict | list) and value and chance.random() < 0.8:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = with_a_value_replaced(value[key], chance)
        return value
    return chance.choice(HOSTILE)


def damaged(line, chance):
    if chance.random() < 0.6:
        return json.dumps(with_a_value_replaced(json.loads(line), chance)).encode() + b"\n"
    start = chance.randrange(len(line))
    inserted = chance.choice([b"", chance.randbytes(2), b"[" * 5000, b"9" * 5000, b"\n", line])
    return line[:start] + inserted + line[start + chance.randrange(4) :]


@pytest.mark.parametrize("suite", [*Suite, None], ids=lambda suite: suite or "greeting")
def test_a_damaged_message_is_read_or_refused_in_little_memory(suite):
    line = GREETING
    if suite:
        line = protocol.to_line(
            protocol.reply_message(1, Reply(ReplyStatus.ANSWERED, ANSWERS[suite]))
        )
    chance, fates = random.Random(0), Counter()
    tracemalloc.start()
    try:
        for _ in range(1000):
            fates[fate_of(suite, damaged(line, chance))] += 1
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert fates.keys() == {"read", "refused", "not a message"}
    assert peak < 8 * 2**20


def fate_of(suite, line):
    transcript = Transcript(1 if suite else None)
    if (message := transcript.add_stdout(line)) is None:
        assert len(str(transcript.failure(ReplyStatus.ERROR, "malformed")).encode()) < 1000
        return "not a message"
    try:
        if suite is None:
            protocol.read_greeting("spec", message)
        elif (answer := protocol.read_reply(suite, message).answer) is not None:
            mismatches(ANSWERS[suite], answer, Tolerance())
    except (Malformed, Unavailable):
        return "refused"
    return "read"
