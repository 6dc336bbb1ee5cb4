"""Weights that load, and whose values cannot be right."""

import numpy as np
import pytest

import caffe_conformance as cc
from tests.shapes.writing import conv, given, layer

START = given("x", 1, 2, 8, 8)
NORM = layer("BatchNorm", "x > y")
CONV = conv("x > y", "num_output: 16 kernel_size: 3")
RANDOM = np.random.default_rng(0).normal(size=(16, 2, 3, 3))
GAUSSIAN = 'num_output: 16 kernel_size: 3 weight_filler { type: "gaussian" std: 0.01 }'
MEAN, VARIANCE = [0.5, -1], [2, 3]

FAULTS = {
    "negative variance": ("W120", NORM, [MEAN, [2, -1], [1]], "channel 1 (-1)"),
    "swapped statistics": ("W120", NORM, [VARIANCE, MEAN, [1]], "swapped"),
    "factor of zero": ("W121", NORM, [MEAN, VARIANCE, [0]], "discards"),
    "eps as the factor": ("W121", NORM, [MEAN, VARIANCE, [1e-5]], "by 100000"),
    "negative factor": ("W121", NORM, [MEAN, VARIANCE, [-1]], "by -1"),
    "no statistics": ("W122", NORM, [[0, 0], [0, 0], [0]], "by 316"),
    "no variance": ("W122", NORM, [MEAN, [0, 0], [1]], "no stored variance"),
    "zero weights": ("W122", CONV, [0 * RANDOM, np.ones(16)], "all zero"),
    "zero scale": ("W122", layer("Scale", "x > y"), [[0, 0]], "all zero"),
    "fresh filler": ("W123", conv("x > y", GAUSSIAN), [RANDOM / 100, np.zeros(16)], "gaussian"),
    "huge": ("W124", CONV, [RANDOM * 1e20, np.zeros(16)], "e+20"),
    "infinite": ("W113", CONV, [RANDOM, np.full(16, -np.inf)], "16 of its 304"),
    "not a number": ("W113", NORM, [MEAN, [np.nan, -1], [1]], "1 of its 5"),
}
SOUND = {
    "running sums": (NORM, [[500, -999], [2000, 3000], [999.98]]),
    "one dead channel": (NORM, [MEAN, [0, 3], [1]]),
    "rounding below zero": (NORM, [MEAN, [-1e-9, 3], [1]]),
    "zero bias": (CONV, [RANDOM, np.zeros(16)]),
    "trained past its filler": (conv("x > y", GAUSSIAN), [RANDOM / 10, np.zeros(16)]),
    "frozen zeros": (
        conv("x > y", "num_output: 16 kernel_size: 3", "param { lr_mult: 0 }"),
        [0 * RANDOM, np.zeros(16)],
    ),
}


def value_findings(net, weights, **options):
    findings = cc.check_net(net, weights=weights, **options).to_dict()["findings"]
    about_values = (each for each in findings if each["code"].startswith(("W113", "W12")))
    return [each for each in about_values if each["name"] != "saved-transform"]


@pytest.fixture
def findings(tmp_path):
    def check(text, blobs, **options):
        (tmp_path / "net.prototxt").write_text(START + text)
        (tmp_path / "net.caffemodel").write_bytes(cc.to_caffemodel({"y": blobs}))
        return value_findings(tmp_path / "net.prototxt", tmp_path / "net.caffemodel", **options)

    return check


@pytest.mark.parametrize(("code", "text", "blobs", "phrase"), FAULTS.values(), ids=FAULTS)
def test_one_fault_gives_one_finding_on_its_layer(findings, code, text, blobs, phrase):
    (finding,) = findings(text, blobs)
    assert (finding["code"], finding["layer"]) == (code, "y")
    assert phrase in finding["message"] + finding["help"]


@pytest.mark.parametrize(("text", "blobs"), SOUND.values(), ids=SOUND)
def test_sound_weights_raise_no_alarm(findings, text, blobs):
    assert findings(text, blobs) == []


def test_statistics_that_training_has_yet_to_gather_raise_no_alarm(findings):
    assert findings(NORM, [[0, 0], [0, 0], [0]], phase="TRAIN") == []


def test_trained_public_models_raise_no_alarm(recordings):
    pairs = [(w.with_name("deploy.prototxt"), w) for w in recordings.glob("models/*/*.caffemodel")]
    stored = [*recordings.glob("public-nets/nets/*.caffemodel")]
    pairs += [(weights.with_suffix(".prototxt"), weights) for weights in stored]
    assert len(pairs) == 10
    for net, weights in pairs:
        assert value_findings(net, weights, dialect="auto") == [], weights
