"""SSD's layers and the other forks' layers, against what each fork's own code answered."""

import base64
import io
import json

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.check.auto import RivalsFit
from caffe_conformance.spec.extensions import EXTENSIONS

ROUNDING = {"rtol": 2e-5, "atol": 2e-5}
TABLE_KEYS = ("name", "type", "bottoms", "tops", "top_shapes", "param_shapes")
# OpenCV's answers are in the case library, and tests/dialects/test_opencv_nets.py runs it.
RECORDED = [name for name, each in EXTENSIONS.items() if not each.derived and name != "opencv"]
MODELS = ("mtcnn_det4", "res10_ssd", "ultraface_slim", "yolov3_nano", "yunet_v1")


def arrays(encoded):
    with np.load(io.BytesIO(base64.b64decode(encoded))) as archive:
        return dict(archive)


def assert_same_set_up(record, net, dialect):
    document = cc.check_net(net, dialect=dialect).to_dict()
    assert document["ok"] is record["ok"], record["id"]
    if record["ok"]:
        table = [{key: layer[key] for key in TABLE_KEYS} for layer in document["layers"]]
        assert table == record["layers"], record["id"]
        assert document["outputs"] == record["outputs"], record["id"]
        assert document["memory_bytes"] == record["memory_bytes"], record["id"]
    elif record["layer"]:
        errors = [finding for finding in document["findings"] if finding["severity"] == "error"]
        assert errors[0]["layer"] == record["layer"], record["id"]


def assert_same_forward_pass(record, net, dialect):
    """Returns whether values were compared."""
    files = record.get("forward") or record.get("forward_refused") or record.get("forward_error")
    if not files:
        return False
    weights = net.with_suffix(".caffemodel")
    weights.write_bytes(base64.b64decode(files["weights"]))
    if "outputs" not in files or "MultiBoxLoss" in record["prototxt"]:
        with pytest.raises(cc.Unsupported if "outputs" in files else cc.Rejected):
            cc.forward(net, weights, arrays(files["inputs"]), dialect=dialect)
        return False
    blobs = cc.forward(net, weights, arrays(files["inputs"]), dialect=dialect)
    for name, expected in arrays(files["outputs"]).items():
        np.testing.assert_allclose(
            blobs[name], expected, **ROUNDING, err_msg=record["id"], strict=True
        )
    return True


@pytest.mark.parametrize("fork", ["ssd", *RECORDED])
def test_recorded_nets(recordings, tmp_path, fork):
    files = ["ssd-nets"] if fork == "ssd" else ["fork-nets", "more-fork-nets"]
    dialect = {"ssd": "ssd", "refinedet": "ssd+refinedet"}.get(fork, f"caffe-1.0+{fork}")
    lines = "".join((recordings / f"{file}.jsonl").read_text() for file in files).splitlines()
    records = [
        record for record in map(json.loads, lines) if record.get("extension", "ssd") == fork
    ]
    compared = 0
    for record in records:
        net = tmp_path / f"{record['id']}.prototxt"
        net.write_text(record["prototxt"])
        assert_same_set_up(record, net, dialect)
        compared += assert_same_forward_pass(record, net, dialect)
    assert compared > len(records) / 2


def test_auto_finds_each_recorded_fork_or_stops(recordings, tmp_path):
    stopped = []
    for record in map(json.loads, (recordings / "more-fork-nets.jsonl").read_text().splitlines()):
        net = tmp_path / f"{record['id']}.prototxt"
        net.write_text(record["prototxt"])
        try:
            assert_same_forward_pass(record, net, "auto")
        except RivalsFit:
            stopped.append(record["id"])
    assert stopped == []


@pytest.mark.parametrize("model", MODELS)
def test_trained_models(recordings, model):
    folder = recordings / "models" / model
    with np.load(folder / "expected.npz") as archive:
        inputs, outputs = (
            {key.removeprefix(role): archive[key] for key in archive if key.startswith(role)}
            for role in ("input:", "output:")
        )
    blobs = cc.forward(
        folder / "deploy.prototxt",
        folder / "weights.caffemodel",
        inputs,
        dialect="auto",
        outputs=list(outputs),
    )
    assert outputs
    for name, expected in outputs.items():
        np.testing.assert_allclose(blobs[name], expected, rtol=1e-4, atol=1e-4, strict=True)
