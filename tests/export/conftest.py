"""What the tests of `export` share."""

import shlex
from contextlib import nullcontext

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.compare.ports.onnx_worker import OnnxFiles
from caffe_conformance.harness.backends.session import session_of


@pytest.fixture
def runtimes_in_this_process(monkeypatch):
    """Starting a worker takes longer than exporting these nets. The command still starts one."""

    def opened(spec, **_):
        return nullcontext(session_of(OnnxFiles(shlex.split(spec)[-1])))

    monkeypatch.setattr("caffe_conformance.compare.ports.onnx_file.open_backend", opened)


@pytest.fixture
def files(tmp_path):
    """Writes a net with random weights, and returns its prototxt, caffemodel and an output."""

    def write(text, dialect="caffe-1.0", without=()):
        net, weights = tmp_path / "net.prototxt", tmp_path / "net.caffemodel"
        net.write_text(text)
        random = np.random.default_rng(0)
        arrays = {
            row["name"]: [
                random.uniform(
                    0.5 if row["type"] == "BatchNorm" else -0.2,
                    0.2 + 0.8 * (len(shape) == 1),
                    shape,
                )
                for shape in row["param_shapes"]
            ]
            for row in cc.check_net(net, dialect=dialect).to_dict()["layers"]
            if row["param_shapes"] and row["name"] not in without
        }
        weights.write_bytes(cc.to_caffemodel(arrays))
        return net, weights, tmp_path / "out" / "model.onnx"

    return write
