"""`cc.Model` does all that the commands do, and says it in Python's terms."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import caffe_conformance as cc
from caffe_conformance.cli.main import root
from caffe_conformance.spec.warning_log import warning_log
from tests.testnet.sets import pixels, png

PHOTO = pixels(0, 6, 8, 3)
NET = """
layer { name: "data" type: "Input" top: "data"
        input_param { shape { dim: 1 dim: 3 dim: 6 dim: 8 } } }
layer { name: "fc" type: "InnerProduct" bottom: "data" top: "fc"
        inner_product_param { num_output: 4 bias_term: false } }
layer { name: "prob" type: "Softmax" bottom: "fc" top: "prob" }
"""
SCORED = """
layer { name: "set" type: "ImageData" top: "data" top: "label"
        image_data_param { source: "list.txt" batch_size: 1 } }
layer { name: "fc" type: "InnerProduct" bottom: "data" top: "fc"
        inner_product_param { num_output: 4 bias_term: false } }
layer { name: "accuracy" type: "Accuracy" bottom: ["fc", "label"] top: "accuracy" }
"""
WEIGHTS = np.random.default_rng(0).normal(0, 0.01, (4, PHOTO.size)).astype(np.float32)
FILES = ("net.prototxt", "--weights", "net.caffemodel")


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("net.prototxt").write_text(NET)
    Path("scored.prototxt").write_text(SCORED)
    Path("net.caffemodel").write_bytes(cc.to_caffemodel({"fc": [WEIGHTS]}))
    Path("photo.png").write_bytes(png(PHOTO))
    Path("list.txt").write_text("photo.png 1\nphoto.png 2\n")
    return cc.Model("net.prototxt", "net.caffemodel")


def printed(*arguments):
    with warning_log():
        done = CliRunner().invoke(root, [*arguments, "--format", "json"], catch_exceptions=False)
    return json.loads(done.stdout)


def port(inputs, factor=1):
    scores = inputs["data"].reshape(len(inputs["data"]), -1) @ WEIGHTS.T * factor
    powers = np.exp(scores - scores.max(1, keepdims=True))
    return {"fc": scores, "prob": powers / powers.sum(1, keepdims=True)}


def test_it_is_loaded_once(model):
    Path("net.prototxt").unlink()
    Path("net.caffemodel").unlink()
    assert model.inputs == {"data": (1, 3, *PHOTO.shape[:2])}
    assert model.outputs == {"prob": (1, 4)}
    inputs = {"data": np.ones((2, 3, *PHOTO.shape[:2]), np.float32)}
    np.testing.assert_allclose(model.forward(inputs)["fc"], port(inputs)["fc"], atol=1e-6)
    assert model.compare(port)["ok"] is True


def test_pictures_and_folders_are_prepared_as_by_the_command(model):
    steps = {"mean": (1, 2, 3), "scale": 0.5, "channel_order": "rgb"}
    flags = ["--mean", "1,2,3", "--scale", "0.5", "--channel-order", "rgb", "-o", "out.npz"]
    document = printed("forward", *FILES, "--input", "photo.png", *flags)
    assert model.predict("photo.png", **steps) == document
    with np.load("out.npz") as saved:
        expected = saved["data"]
    assert np.array_equal(model.forward({"data": "photo.png"}, **steps)["data"], expected)
    Path("photos").mkdir()
    for name in "ab":
        shutil.copy("photo.png", f"photos/{name}.png")
    steps["mean"] = np.ones(expected.shape[1:]) * np.reshape([1, 2, 3], (3, 1, 1))
    batch = cc.forward("net.prototxt", "net.caffemodel", {"data": Path("photos")}, **steps)
    assert np.array_equal(batch["data"], np.concatenate([expected, expected]))


def test_compare_takes_every_kind_of_port(model):
    assert model.compare("reference") == printed("compare", *FILES, "--against", "reference")
    wrong = model.compare(lambda inputs: port(inputs, 2))
    assert (wrong["ok"], wrong["first_divergence"]["layer"]) == (False, "fc")
    assert model.compare(model.forward(seed=0))["ok"] is True


def test_export_gives_the_commands_document(model):
    pytest.importorskip("onnxruntime")
    assert model.export("a.onnx") == printed("export", *FILES, "-o", "a.onnx")
    assert model.compare(Path("a.onnx"))["ok"] is True


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_test_gives_the_commands_document(model):
    scored, command = cc.Model("scored.prototxt", "net.caffemodel"), ["test", "scored.prototxt"]
    assert scored.test() == printed(*command, *FILES[1:])
    against = printed(*command, *FILES[1:], "--against", "reference", "--max-drop", "0.1")
    assert scored.test("reference", max_drop=0.1, sources={"set": "list.txt"}) == against
    assert scored.test(port, max_drop=0)["port"]["changed"] == 0
    Path("solver.prototxt").write_text('net: "scored.prototxt" test_iter: 3 test_interval: 1')
    assert cc.Model("solver.prototxt", "net.caffemodel").test()["nets"][0]["iterations"] == 3


@pytest.mark.parametrize(
    "write",
    [
        lambda model: model.predict(output="net.caffemodel"),
        lambda model: model.predict(save_weights="net.caffemodel"),
        lambda model: model.predict("in.npz", output="in.npz"),
    ],
)
def test_no_output_replaces_an_input(model, write):
    np.savez("in.npz", **model.forward(seed=0))
    before = {path: path.read_bytes() for path in Path().iterdir()}
    with pytest.raises(cc.InputError, match="also uses this file"):
        write(model)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda m: m.forward("photo.png", mean=[0.4, 0.5, 0.2]), "mean=[102, 127.5, 51]"),
        (lambda m: m.forward({"data": np.zeros(3)}, scale=2), "inputs= gives none"),
        (lambda m: m.forward("photo.png", channel_order="gbr"), "channel_order="),
        (lambda m: m.compare(port, rtol=float("nan")), "rtol="),
        (lambda m: m.compare(port, port_names={"x": "y"}), "port_names="),
        (lambda m: m.test(port, max_drop=1), "max_drop="),
        (lambda m: m.test(channels_last=True), "need port="),
        (lambda _: cc.Model("scored.prototxt").test(), "give weights="),
        (lambda _: cc.Model("net.prototxt", input_shapes={"x": [1]}), "input_shapes="),
        (lambda _: cc.check_net("net.prototxt", data_shapes={"x": [1]}), "data_shapes="),
    ],
)
def test_an_error_advises_a_keyword(model, call, advice):
    with pytest.raises(cc.InputError) as raised:
        call(model)
    assert advice in str(raised.value)
    assert "--" not in str(raised.value)


def test_a_refusal_advises_a_keyword_and_keeps_the_users_names(model):
    layer = 'layer { name: "--mean" type: "Normalize" bottom: "prob" top: "n" }'
    Path("net.prototxt").write_text(NET + layer)
    with pytest.raises(cc.Rejected, match=r'`--mean`.*dialect="ssd"'):
        cc.Model("net.prototxt", dialect="caffe-1.0").forward(seed=0)
    assert cc.check_net("net.prototxt").to_dict() == printed("check", "net.prototxt")


def test_seeded_weights_are_a_warning_where_they_explain_a_difference(model):
    with pytest.warns(UserWarning, match="give weights="):
        assert (
            cc.Model("net.prototxt").compare(
                {"data": WEIGHTS[:1].reshape(model.inputs["data"]), "prob": np.eye(1, 4)}
            )["ok"]
            is False
        )
