"""`--batch-size` and `--iterations`, against a literal loop and against the real tool."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from caffe_backends.vectorized import Vectorized
from caffe_conformance import AccuracyRequest, InputError
from caffe_conformance.scoring.accuracy.model import Schedule
from tests.accuracy.support import DIALECTS, tied_batch

NET = """
layer {{ name: "set" type: "HDF5Data" top: "scores" top: "labels"
        hdf5_data_param {{ source: "list.txt" batch_size: {batch_size} }} }}
layer {{ name: "accuracy" type: "Accuracy" bottom: "scores" bottom: "labels"
        top: "accuracy" top: "per_class" accuracy_param {{ top_k: 2 ignore_label: 255 }} }}
"""
TO_HDF5 = """
import h5py, numpy
with h5py.File("set.h5", "w") as file:
    for name in ("scores", "labels"):
        file[name] = numpy.load(name + ".npy").astype("f4")
"""
SCHEDULES = [((50, 6), 7, 400), ((50, 6), 64, 3), ((50, 6), 1, 30), ((9, 4, 3, 5), 2, 11)]


def sample_set(shape):
    scores, labels = tied_batch(0, shape)
    labels[3:5] = 255
    return scores, labels


def printed(score, scores, labels, batch_size, iterations, *options):
    schedule = ["--batch-size", batch_size, "--iterations", iterations]
    document = score(scores, labels, *schedule, "-k", 2, "--ignore-label", 255, *options)
    result = document["results"][0]["caffe_test"]
    accuracy = np.nan if result["accuracy"] is None else result["accuracy"]
    return [accuracy, *(result["per_class"] or [])]


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(("shape", "batch_size", "iterations"), SCHEDULES)
def test_against_a_loop_over_batches(score, evaluated, shape, batch_size, iterations, dialect):
    scores, labels = sample_set(shape)
    total = np.zeros(1 + shape[1], np.float32)
    for rows in np.arange(iterations * batch_size).reshape(iterations, -1) % len(scores):
        request = AccuracyRequest(scores[rows], labels[rows], 2, 1, 255, True, dialect)
        tops = Vectorized().accuracy(request)
        total += np.float32([tops.accuracy, *tops.per_class])
    run = (score, scores, labels, batch_size, iterations, "--dialect", dialect)
    expected = total / np.float32(iterations)
    np.testing.assert_array_equal(printed(*run, "--per-class"), expected)
    np.testing.assert_array_equal(printed(*run), expected[:1])
    settings = {"top_ks": (2,), "ignore_label": 255, "per_class": True, "dialect": dialect}
    schedule = Schedule(batch_size, iterations)
    mean = evaluated(scores, labels, schedule=schedule, block_size=55, **settings).caffe_test
    np.testing.assert_array_equal(
        [mean.by_top_k[2].accuracy, *mean.by_top_k[2].per_class], expected
    )


@pytest.mark.parametrize(("shape", "batch_size", "iterations"), SCHEDULES)
def test_against_real_caffe(score, tmp_path, caffe_python, shape, batch_size, iterations):
    ours = printed(score, *sample_set(shape), batch_size, iterations, "--per-class")
    (tmp_path / "net.prototxt").write_text(NET.format(batch_size=batch_size))
    (tmp_path / "list.txt").write_text("set.h5\n")
    (tmp_path / "empty.caffemodel").touch()
    subprocess.run([caffe_python, "-c", TO_HDF5], cwd=tmp_path, check=True)
    tool = [Path(caffe_python).with_name("caffe"), "test", f"-iterations={iterations}"]
    log = subprocess.run(
        [*tool, "-model=net.prototxt", "-weights=empty.caffemodel"],
        cwd=tmp_path,
        env={"GLOG_logtostderr": "1"},
        check=True,
        capture_output=True,
        text=True,
    ).stderr
    theirs = re.findall(r"\] (?:accuracy|per_class) = -?(\S+)", log)
    assert [f"{value:g}" for value in ours] == theirs


def test_by_default_the_set_is_covered_once(score, lenet):
    table = score(*lenet, "--batch-size", 64, as_json=False)
    assert "157 batches of 64, wrapping around, so the first 48 of 10,000 weigh more" in table
    table = score(*lenet, "--batch-size", 100, "--iterations", 50, as_json=False)
    assert "never reaching the last 5,000" in table


def test_one_ignored_batch_is_pointed_out(score):
    document = score(*sample_set((50, 6)), "--batch-size", 1, "--ignore-label", 255)
    (warning,) = document["warnings"]
    assert "in 2 batches, for which Caffe puts nan" in warning["message"]


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--axis", 0], "class axis"), (["--iterations", 10**12], "pass the limit")],
)
def test_impossible_schedules(score, options, message):
    with pytest.raises(InputError, match=message):
        score(np.eye(3), [0, 1, 2], "--batch-size", 2, *options)
