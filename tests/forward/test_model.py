"""A loaded model: the files are read once, and any number of batches run."""

import copy
import os
import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.inference.model import CannotRun, LoadedNet
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.options import NetOptions
from tests.forward.nets import declare, layer

DENSE = layer("InnerProduct", settings="inner_product_param { num_output: 2 bias_term: false }")
DATA = layer("Data", "", "x", 'data_param { source: "absent" batch_size: 4 }')
WEIGHTS = np.arange(6, dtype=np.float32).reshape(2, 3)
LOADING = ("parse_net", "build_net", "lint", "read_caffemodel", "fit_weights", "placed_weights")


def write(folder, text, weights=WEIGHTS):
    paths = folder / "net.prototxt", folder / "net.caffemodel"
    paths[0].write_text(text)
    paths[1].write_bytes(cc.to_caffemodel({"innerproduct": [weights]}))
    return paths


def load(folder, text):
    return LoadedNet.load(*write(folder, text), NetOptions(CAFFE_1_0))


@contextmanager
def loading_calls():
    calls = Counter()

    def count(frame, event, _):
        if event == "call" and frame.f_code.co_name in LOADING:
            calls[frame.f_code.co_name] += 1

    sys.setprofile(count)
    try:
        yield calls
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("source", [declare(x=(4, 3, 1, 1)), declare(x=(1, 3, 1, 1)), DATA])
def test_a_second_call_on_files_just_written_parses_builds_and_lints_nothing(tmp_path, source):
    paths, x = write(tmp_path, source + DENSE), np.ones((4, 3, 1, 1))
    with loading_calls() as first:
        cc.forward(*paths, {"x": x}, "caffe-1.0")
    with loading_calls() as second:
        blobs = cc.forward(*paths, {"x": 2 * x}, "caffe-1.0")
    assert set(first) == set(LOADING)
    assert first["parse_net"] == first["read_caffemodel"] == first["placed_weights"] == 1
    assert not second
    assert blobs["y"].tolist() == [[6, 24]] * 4


def test_auto_chooses_the_dialect_once(tmp_path):
    paths = write(tmp_path, declare(x=(1, 3)) + DENSE + layer("Mish", "y", "z"))
    cc.forward(*paths, {"x": np.ones((1, 3))}, "auto", outputs=["z"])
    with loading_calls() as second:
        blobs = cc.forward(*paths, {"x": np.zeros((1, 3))}, "auto", outputs=["z"])
    assert not second
    assert blobs["z"].tolist() == [[0, 0]]


def test_a_new_file_that_changes_within_one_clock_tick_is_read_again(tmp_path, monkeypatch):
    text, x = declare(x=(1, 3)) + DENSE, np.ones((1, 3))
    paths = write(tmp_path, text)
    frozen = {path: path.stat() for path in paths}
    monkeypatch.setattr(Path, "stat", lambda path, **_: frozen.get(path) or os.stat(path))  # noqa: PTH116
    monkeypatch.setattr("time.time_ns", lambda: frozen[paths[0]].st_ctime_ns)
    assert cc.forward(*paths, {"x": x})["y"].tolist() == [[3, 12]]
    write(tmp_path, text, -WEIGHTS)
    assert cc.forward(*paths, {"x": x})["y"].tolist() == [[-3, -12]]


def test_reshaped_models_share_one_copy_of_the_weights(tmp_path):
    model = load(tmp_path, declare(x=(1, 3)) + DENSE)
    reshaped = model.for_inputs({"x": np.ones((5, 3))})
    assert reshaped.net.layers[1].top_shapes == ((5, 2),)
    assert np.shares_memory(reshaped.parameters(1)[0], model.weights["innerproduct"][0])


def test_weights_behind_a_data_layer_are_checked_once_the_inputs_are_known(tmp_path):
    model = load(tmp_path, DATA + DENSE)
    with pytest.raises(CannotRun, match="in the caffemodel"):
        model.forward({"x": np.ones((4, 5, 1, 1))})


def test_one_layer_runs_on_given_bottoms_and_settings(tmp_path):
    model, x = load(tmp_path, declare(x=(1, 3)) + DENSE), np.ones((2, 3))
    assert model.run_layer(1, [x])[0].tolist() == [[3, 12]] * 2
    message = copy.deepcopy(model.net.layers[1].message)
    message.inner_product_param.axis = 2
    (top,) = model.run_layer(1, [x[None]], message=message)
    assert top.tolist() == [[[3, 12]] * 2]
