"""`--pixels`: the steps inside the file, and judging a file that has such steps."""

from pathlib import Path

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.files.schema import message_class
from caffe_conformance.spec.dialects import CAFFE_1_0
from tests.testnet.sets import datum, write_database

onnx = pytest.importorskip("onnx")
onnxruntime = pytest.importorskip("onnxruntime")
pytestmark = pytest.mark.usefixtures("shared_runtimes")

INPUT = 'input: "data" input_shape { dim: 1 dim: 3 dim: 8 dim: 10 }\n'
BODY = """layer { name: "conv" type: "Convolution" bottom: "data" top: "conv"
        convolution_param { num_output: 4 kernel_size: 3 } }
"""
DATA = """layer { name: "set" type: "Data" top: "data" top: "label"
        data_param { source: "db" batch_size: 4 backend: LMDB }
        transform_param { scale: 0.02 crop_size: 8 mean_file: "mean.binaryproto" } }
"""
HEAD = """layer { name: "fc" type: "InnerProduct" bottom: "conv" top: "fc"
        inner_product_param { num_output: 5 } }
layer { name: "accuracy" type: "Accuracy" bottom: "fc" bottom: "label" top: "accuracy" }
"""
STEPS = {"mean": (104, 117, 123), "scale": 1 / 64, "channel_order": "rgb"}


def pictures(*shape):
    return np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8)


def run(path, given):
    return onnxruntime.InferenceSession(path).run(None, {"data": given})[0]


def prepared(given, mean=STEPS["mean"], scale=STEPS["scale"], **_):
    return (np.float32(given[..., ::-1]) - np.float32(mean)).transpose(0, 3, 1, 2) * scale


@pytest.mark.parametrize(
    ("form", "error"),
    [
        ({}, 1e-5),
        ({"static": True, "opset": 11}, 1e-5),
        ({"precision": "float16"}, 0.01),
        ({"precision": "int8", "inputs": {"data": prepared(pictures(8, 8, 10, 3))}}, 0.05),
    ],
)
def test_the_file_takes_bgr_pictures_with_their_channels_last(files, form, error):
    net, weights, output = files(INPUT + BODY)
    document = cc.export_onnx(net, weights, output, pixels=True, **STEPS, **form)
    sizes = [1, 8, 10, 3] if "static" in form else ["batch", "height", "width", 3]
    assert (document["ok"], document["inputs"]) == (True, {"data": sizes})
    given = pictures(1, 8, 10, 3)
    expected = cc.forward(net, weights, {"data": prepared(given)})["conv"]
    np.testing.assert_allclose(run(output, given), expected, atol=error)


@pytest.mark.parametrize(
    "wrong", [{"mean": (104, 117, 124)}, {"scale": 1 / 63}, {"channel_order": "bgr"}]
)
def test_compare_fails_a_file_with_other_steps(files, wrong):
    net, weights, output = files(INPUT + BODY)
    model = cc.Model(net, weights)
    model.export(output, pixels=True, **STEPS | wrong)
    assert model.compare(output, **STEPS | wrong)["ok"] is True
    with pytest.warns(UserWarning, match="made from them with a swap of red and blue, the mean"):
        assert model.compare(output, **STEPS)["ok"] is False


@pytest.mark.parametrize("precision", ["float16", "int8"])
def test_a_narrow_type_does_not_hide_other_steps(files, precision):
    net, weights, output = files(INPUT + BODY)
    model, samples = cc.Model(net, weights), {"data": prepared(pictures(8, 8, 10, 3))}
    model.export(output, samples, pixels=True, precision=precision, **STEPS)
    assert model.compare(output, **STEPS)["ok"] is True
    for wrong in ({"mean": (123, 117, 104)}, {"mean": (117,)}, {"scale": 1 / 58}):
        own = {"data": prepared(pictures(8, 8, 10, 3), **STEPS | wrong)}
        model.export(output, own, pixels=True, precision=precision, **STEPS | wrong)
        with pytest.warns(UserWarning, match="raw pixels"):
            assert model.compare(output, samples, **STEPS)["ok"] is False


def test_a_port_may_take_rgb_pictures(files):
    net, weights, output = files(INPUT + BODY)
    model = cc.Model(net, weights)
    model.export(output, pixels=True, mean=STEPS["mean"], scale=STEPS["scale"])
    assert model.compare(output, **STEPS, pixel_order="rgb")["ok"] is True
    model.export(output)
    with pytest.raises(cc.InputError, match="needs a port that takes uint8 pictures"):
        model.compare(output, pixel_order="rgb")


@pytest.fixture
def trained(files, tmp_path, monkeypatch):
    """A test net with a mean file and a crop, whose labels are its own answers."""
    pytest.importorskip("lmdb")
    monkeypatch.chdir(tmp_path)
    mean = np.random.default_rng(1).uniform(0, 255, (1, 3, 11, 12)).astype("f")
    blob = message_class("BlobProto", CAFFE_1_0)(shape={"dim": mean.shape}, data=mean.flat)
    Path("mean.binaryproto").write_bytes(blob.SerializeToString())
    net, weights, output = files(INPUT.replace("10", "8") + BODY + HEAD.rpartition("layer")[0])
    stored = pictures(40, 3, 11, 12)
    scores = cc.forward(net, weights, {"data": (stored - mean)[..., 1:9, 2:10] * 0.02})["fc"]
    write_database("db", list(map(datum, stored, scores.argmax(1).tolist())))
    net.write_text(DATA + BODY + HEAD)
    return cc.Model(net, weights), output, stored[..., 1:9, 2:10].transpose(0, 2, 3, 1), scores


def test_the_steps_are_the_data_layers_own_with_the_centre_of_its_mean(trained):
    model, output, crops, scores = trained
    document = model.export(output, pixels=True)
    assert document["ok"]
    assert any("does not apply its `crop_size`, so" in note for note in document["notes"])
    np.testing.assert_allclose(run(output, np.ascontiguousarray(crops)), scores, atol=1e-4)
    assert model.test(output)["port"]["ok"] is True


def test_a_test_set_fails_a_file_with_other_steps(trained):
    model, output, *_ = trained
    model.export(output, pixels=True, channel_order="rgb")
    assert model.test(output)["port"]["ok"] is False


def test_a_mean_image_fixes_the_size(files):
    net, weights, output = files(INPUT + BODY)
    document = cc.export_onnx(net, weights, output, pixels=True, mean=pictures(3, 12, 12))
    assert (document["ok"], document["inputs"]) == (True, {"data": ["batch", 8, 10, 3]})


def test_opencv_5_runs_the_file_and_refuses_a_size_that_would_broadcast(files, opencv5_python):
    from caffe_conformance.harness.onnx_runtimes.session import RunFailed
    from tests.onnx_runtimes import shared_runtime

    net, weights, output = files(INPUT + BODY)
    runtime, steps = f"opencv5@{opencv5_python}", STEPS | {"mean": pictures(3, 8, 10)}
    assert cc.export_onnx(net, weights, output, pixels=True, runtimes=runtime, **steps)["ok"]
    for shape in ((1, 8, 10, 1), (1, 8, 10, 4), (1, 1, 10, 3), (1, 8, 1, 3), (1, 10, 8, 3)):
        with pytest.raises(RunFailed):
            shared_runtime(runtime).model(output)({"data": pictures(*shape)})


@pytest.mark.parametrize(
    ("shape", "keywords", "words"),
    [
        ("dim: 1 dim: 4 dim: 8 dim: 8", {}, "needs a picture input .* `data` is 1x4x8x8"),
        ("dim: 1 dim: 1 dim: 8 dim: 8", {"channel_order": "rgb"}, "is grey"),
        ("dim: 1 dim: 1 dim: 8 dim: 8", {"mean": (1, 2, 3)}, "there are 3 mean values"),
        ("dim: 1 dim: 3 dim: 8 dim: 8", {"mean": pictures(3, 8, 7)}, "the mean is 3x8x7"),
        ("dim: 1 dim: 3 dim: 8 dim: 8", {"mean": pictures(3, 8, 8), "dynamic_size": True}, "fixes"),
        ("dim: 1 dim: 3 dim: 8 dim: 8", {"scale": 0}, "a scale of 0"),
        ("dim: 1 dim: 3 dim: 8 dim: 8", {"inputs": {"data": -np.ones((1, 3, 8, 8))}}, "no picture"),
    ],
)
def test_a_bad_combination_writes_nothing(files, shape, keywords, words):
    net, weights, output = files(f'input: "data" input_shape {{ {shape} }}\n{BODY}')
    with pytest.raises(cc.InputError, match=words):
        cc.export_onnx(net, weights, output, pixels=True, **keywords)
    assert not output.parent.exists()
