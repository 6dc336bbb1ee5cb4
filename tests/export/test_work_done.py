"""An export does each costly step as seldom as it can."""

import hashlib
import sys
from pathlib import Path
from unittest import mock

import pytest

import caffe_conformance as cc
from caffe_conformance.files import caffemodel
from caffe_conformance.net import build

onnx = pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")


def test_lenet_is_built_three_times_and_its_weights_are_read_once(checkout, tmp_path, monkeypatch):
    net, weights = (checkout / f"examples/lenet/lenet.{end}" for end in ("prototxt", "caffemodel"))
    original, builds = build.build_net, mock.Mock(wraps=build.build_net)
    cc.export_onnx(net, weights, tmp_path / "first.onnx", data_shapes={"mnist": (1, 28, 28)})
    for module in list(sys.modules.values()):  # all are imported by now
        if getattr(module, "__dict__", {}).get("build_net") is original:
            monkeypatch.setattr(module, "build_net", builds)
    with (
        mock.patch.object(Path, "open", autospec=True, side_effect=Path.open) as opens,
        mock.patch.object(caffemodel, "_scanned", wraps=caffemodel._scanned) as scans,
    ):
        cc.export_onnx(net, weights, tmp_path / "m.onnx", data_shapes={"mnist": (1, 28, 28)})
    # To choose the dialect, to load the net, and to cut off its loss.
    assert 0 < builds.call_count <= 3
    # Choosing the dialect maps the file to look at its framing, and skips the values.
    assert sum(call.args[0] == weights for call in opens.call_args_list) - scans.call_count == 1
    metadata = {each.key: each.value for each in onnx.load(tmp_path / "m.onnx").metadata_props}
    assert metadata["caffe.weights_sha256"] == hashlib.sha256(weights.read_bytes()).hexdigest()
