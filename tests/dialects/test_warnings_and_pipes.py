"""Python and JSON carry what a terminal warns of, and a piped net is treated as a file is."""

import json
import os
import re
import subprocess
import sys

import numpy as np
import pytest

import caffe_conformance as cc
from tests.dialects.support import IMAGE, NEAREST, saved
from tests.dialects.test_silent_forks import DOUBLING, HED
from tests.shapes.writing import layer

X = {"x": np.ones((1, 1, 6, 6))}


@pytest.mark.parametrize("command", ["forward", "export", "compare"])
def test_json_has_the_warnings_of_the_terminal(cli, tmp_path, command):
    own = {"export": ["-o", tmp_path / "net.onnx"], "compare": ["--against", "reference"]}
    if command == "export":
        pytest.importorskip("onnxruntime")
    net, weights = saved(tmp_path, HED, DOUBLING)
    arguments = [command, net, "--weights", weights, *own.get(command, ()), "--format", "json"]
    stopped = cli(*arguments)
    assert (stopped.returncode, stopped.stdout) == (2, "")
    assert "`--dialect caffe-1.0+hed`" in stopped.stderr
    done = cli(*arguments, "--dialect", "caffe-1.0")
    (warning,) = json.loads(done.stdout)["warnings"]
    assert (warning["code"], warning["file"], warning["layer"]) == ("L133", str(net), "y")
    assert re.findall(r"\b[A-Z]\d{3}\b", done.stderr) == ["L133"]
    done = cli(*arguments, "--dialect", "caffe-1.0+hed")
    assert (done.returncode, json.loads(done.stdout)["warnings"]) == (0, [])
    assert "L133" not in done.stderr


def test_the_json_of_test_has_the_warnings_about_the_net(cli, tmp_path):
    data = "dummy_data_param { shape { dim: [1, 1, 6, 6] } data_filler { value: 1 } }"
    text = layer("DummyData", "> x", data) + HED.split("\n", 1)[1]
    net, weights = saved(tmp_path, text, DOUBLING)
    options = ("--dialect", "caffe-1.0", "--iterations", 1, "--format", "json")
    done = cli("test", net, "--weights", weights, *options)
    assert "L133" in [warning["code"] for warning in json.loads(done.stdout)["warnings"]]


def test_forward_stops_by_default_and_warns_under_stock_caffe(tmp_path):
    files = saved(tmp_path, HED, DOUBLING)
    with pytest.raises(cc.InputError, match="fit this net equally well"):
        cc.forward(*files, X)
    with pytest.warns(UserWarning, match=r"L133 .*caffe-1.0\+hed") as caught:
        assert cc.forward(*files, X, "caffe-1.0")["y"].sum() == 2 * 9
    assert [each.filename for each in caught] == [__file__]
    assert cc.forward(*files, X, "caffe-1.0+hed")["y"].sum() == 2 * 36


def test_export_warns_and_lists_the_warning(tmp_path):
    pytest.importorskip("onnxruntime")
    with pytest.warns(UserWarning, match="L133"):
        document = cc.export_onnx(*saved(tmp_path, HED, DOUBLING), tmp_path / "n.onnx", "caffe-1.0")
    assert [warning["code"] for warning in document["warnings"]] == ["L133"]


def test_a_nan_is_a_warning_everywhere(cli, tmp_path):
    net, _ = saved(tmp_path, IMAGE + layer("Log", "x > y"))
    np.save(tmp_path / "x.npy", -np.ones((1, 4, 6, 6)))
    done = cli("forward", net, "--input", tmp_path / "x.npy", "--format", "json")
    (warning,) = json.loads(done.stdout)["warnings"]
    assert f"warning: {warning['message']}" in done.stderr
    with pytest.warns(UserWarning, match="not-finite the first NaN arises in `y`"):
        cc.forward(net, None, {"x": -np.ones((1, 4, 6, 6))})


@pytest.mark.parametrize("command", [["forward"], ["check", "--dialect", "auto"]])
def test_a_piped_net_gets_auto(command):
    def piped(text):
        arguments = [sys.executable, "-m", "caffe_conformance", *command, "/dev/stdin"]
        return subprocess.run(arguments, input=text, capture_output=True, text=True, check=False)

    done = piped(IMAGE + NEAREST)
    assert done.returncode == 0
    assert "chose the dialect caffe-1.0+yolo" in done.stderr
    assert "`--dialect caffe-1.0+hed`" in piped(HED).stderr


def test_each_call_reads_a_pipe_anew():
    for text, dialect in ((IMAGE + NEAREST, "caffe-1.0+yolo"), (IMAGE, "caffe-1.0")):
        reader, writer = os.pipe()
        os.write(writer, text.encode())
        os.close(writer)
        document = cc.check_net(f"/dev/fd/{reader}", dialect="auto").to_dict()
        os.close(reader)
        assert (document["dialect"], document["ok"]) == (dialect, True)
        assert document["layers"]
