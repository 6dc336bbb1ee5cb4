"""What the tests of `export` share."""

from contextlib import nullcontext

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.compare.ports import onnx_file
from tests.onnx_runtimes import shared_runtime


@pytest.fixture
def shared_runtimes(monkeypatch):
    """Starting a runtime takes longer than exporting these nets. The command still starts one."""
    monkeypatch.setattr(onnx_file, "RuntimeSession", lambda spec, _: shared_runtime(spec))
    monkeypatch.setattr(onnx_file, "closing", nullcontext)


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


@pytest.fixture(scope="module", params=["onnxruntime", "opencv5", "openvino"])
def runtime(request):
    if request.param == "opencv5":
        request.getfixturevalue("opencv5_python")
    try:
        assert shared_runtime(request.param).version
    except cc.Unavailable as error:
        pytest.skip(str(error))
    return shared_runtime(request.param)
