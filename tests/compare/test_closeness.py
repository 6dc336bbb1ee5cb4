"""The bound that passes a blob without perturbed runs passes only what rounding can do."""

from dataclasses import asdict

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.compare.closeness import PlainRun, measure_if_close
from caffe_conformance.compare.criteria import Criteria, Precision
from caffe_conformance.compare.difference import measure
from caffe_conformance.compare.rounding import Expected, ReferenceRuns
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.seeding import seeded
from caffe_conformance.net.dataflow import Write
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.options import NetOptions

NET = """
input: "x" input_shape { dim: [1, 3, 80, 80] }
layer { name: "a" type: "Convolution" bottom: "x" top: "a"
        convolution_param { num_output: 8 kernel_size: 3 } }
layer { name: "b" type: "Convolution" bottom: "a" top: "b"
        convolution_param { num_output: 6 kernel_size: 3 } }
layer { name: "y" type: "Flatten" bottom: "b" top: "y" }
"""
OUTPUT = Write(3, 0)


def is_close(expected, actual, *, is_output=True, criteria=Criteria()):  # noqa: B008
    return measure_if_close(expected, actual, criteria, is_output=is_output).is_equal


def test_a_probability_may_move_as_far_as_the_rounding_of_its_score_moves_it(tmp_path):
    path = tmp_path / "net.prototxt"
    softmax = 'layer { name: "p" type: "Softmax" bottom: "x" top: "p" }'
    path.write_text('input: "x" input_shape { dim: [1, 3] }' + softmax)
    model, output = LoadedNet.load(path, None, NetOptions(CAFFE_1_0)), Write(1, 0)
    for offset, passes in ((0, False), (1000, True)):
        inputs = {"x": np.float32([[0, -5, -9]]) + offset}
        plain = dict(PlainRun(model, inputs, Precision.FLOAT32, 0, [output]))[output]
        perturbed = dict(ReferenceRuns(model, inputs, Precision.FLOAT32, 8))[output]
        actual = plain.values * np.float32([1, 1.01, 0.99])
        assert is_close(plain, actual) is measure(perturbed, actual, Criteria()).matches is passes


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("shape", [(1, 4), (4,)])
def test_scores_so_large_that_any_probabilities_would_pass_prove_nothing(tmp_path, shape):
    path = tmp_path / "net.prototxt"
    softmax = 'layer { name: "p" type: "Softmax" bottom: "x" top: "p" }'
    path.write_text('input: "x" input_shape { dim: [1, 4] }' + softmax)
    model, scores = cc.Model(path), np.float32([[0, 1, 0.5, -0.25]]) + 1e6
    right = model.forward({"x": scores})["p"].reshape(shape)
    assert model.compare({"x": scores, "p": right}, squeeze=True)["ok"] is True
    assert model.compare({"x": scores, "p": right[..., ::-1]}, squeeze=True)["ok"] is None


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """From the plain run, and with the perturbed runs of a near miss. One channel is tiny."""
    path = tmp_path_factory.mktemp("net") / "net.prototxt"
    path.write_text(NET)
    model, inputs = seeded(LoadedNet.load(path, None, NetOptions(CAFFE_1_0)), {}, 0)
    for blob in model.weights["b"]:
        blob[0] *= 1e-6
    plain = PlainRun(model, inputs, Precision.FLOAT32, 0, [OUTPUT])
    return dict(plain)[OUTPUT], dict(ReferenceRuns(model, inputs, Precision.FLOAT32, 8))[OUTPUT]


def test_the_largest_error_that_passes_is_one_that_the_perturbed_runs_explain(outputs):
    plain, perturbed = outputs
    allowed = 0.99 * np.maximum(1e-3 * np.abs(plain.values), 2.0**-15 * plain.terms)
    actual = plain.values + allowed.astype(np.float32)
    assert is_close(plain, actual)
    assert measure(perturbed, actual, Criteria()).matches
    assert not is_close(plain, plain.values + (1.05 * allowed).astype(np.float32))


def test_a_small_channel_is_held_to_its_own_size(outputs):
    plain, _ = outputs
    actual = plain.values.copy()
    actual[0, 5] *= 1.5
    assert not is_close(plain, actual)


@pytest.mark.parametrize("wrong", [np.nan, np.inf, 1e30, 2e-4])
@pytest.mark.parametrize("place", [0, 70_000])
def test_one_wrong_value_misses_the_bound(wrong, place):
    values = np.random.default_rng(0).standard_normal(70_001, np.float32)
    values[place], actual = 0, values.copy()
    actual[place] = wrong
    assert not is_close(Expected(values), actual, is_output=False)


def test_a_stricter_tolerance_narrows_the_bound():
    values = np.float32([0, 1.5, 2.5])
    actual = values + np.float32([1e-5, 0, 0])
    assert is_close(Expected(values), actual, is_output=False)
    assert not is_close(Expected(values), actual, is_output=False, criteria=Criteria(1e-5))


def test_the_figures_are_those_of_the_full_measurement():
    random = np.random.default_rng(0)
    values = random.standard_normal((2, 3, 100, 120), np.float32)
    actual = values * (1 + random.uniform(-5e-4, 5e-4, values.shape).astype(np.float32))
    quick = asdict(measure_if_close(Expected(values), actual, Criteria(), is_output=True).errors)
    for name, value in asdict(measure(Expected(values), actual, Criteria()).errors).items():
        assert quick[name] == (pytest.approx(value, 1e-4) if isinstance(value, float) else value)
