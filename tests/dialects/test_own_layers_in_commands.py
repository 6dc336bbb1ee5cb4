"""`--layers` in each command that takes it, and in a worker process."""

import json

import numpy as np
import pytest

from tests.dialects.support import saved
from tests.dialects.test_own_layers import (
    GAIN,
    GAIN_NET,
    GAIN_WEIGHTS,
    HEADER,
    PYCAFFE,
    code_in,
    python,
)
from tests.shapes.writing import layer

WORKER = "caffe_backends.reference:Reference"


@pytest.fixture
def run(tmp_path, cli):
    code_in(tmp_path, GAIN, "c++/gain.py")
    code_in(tmp_path, PYCAFFE)

    def command(name, layers, *more, status=0):
        net, weights = saved(tmp_path, layers, GAIN_WEIGHTS)
        files = ("--weights", weights, "--layers", "c++/gain.py", "--layers", "mine.py")
        done = cli(name, net, *files, *more, cwd=tmp_path)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return command


def test_check_and_a_worker_use_the_files(run):
    net = GAIN_NET + layer("Mish", "y > z") + python("Keep", "z > kept", "0.1")
    run("check", net, "--dialect", "auto", "--ignore", "W")
    document = json.loads(run("compare", net, "--against", WORKER, "--format", "json").stdout)
    assert document["dialect"] == "caffe-1.0+yolo+c%2B%2B/gain.py+mine.py"


def test_test_averages_the_layers_output(run):
    ones = "dummy_data_param { shape { dim: [2, 3] } data_filler { value: 2 } }"
    net = GAIN_NET.replace(HEADER, layer("DummyData", "> x", ones))
    document = json.loads(run("test", net, "--iterations", 2, "--format", "json").stdout)
    np.testing.assert_allclose(document["outputs"]["y"], [0.5, 1, 1.5] * 2)


def test_export_writes_the_layers_onnx_form_and_checks_it(run, tmp_path):
    pytest.importorskip("onnx")
    pytest.importorskip("onnxruntime")
    run("export", GAIN_NET, "-o", "right.onnx")
    run("compare", GAIN_NET, "--against", "right.onnx")
    refused = run("export", GAIN_NET + python("Double", "y > z"), "-o", "none.onnx", status=2)
    assert "`z`" in refused.stderr
    code_in(tmp_path, GAIN.replace('node("Abs"', 'node("Relu"'), "c++/gain.py")
    run("export", GAIN_NET, "-o", "wrong.onnx", status=1)
