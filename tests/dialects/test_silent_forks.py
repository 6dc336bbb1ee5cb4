"""Forks that change a layer and add no field: what `auto` makes of them, and their ONNX forms."""

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.check.auto import RivalsFit
from tests.dialects.support import IMAGE, NEAREST, checked, found, saved
from tests.shapes.writing import conv, given, layer, pool

WIDE = given("x", 1, 1, 6, 6) + conv("x > wide", "num_output: 1 kernel_size: 1 pad: 3")
HED = WIDE + layer("Crop", "wide x > y")
DOUBLING = {"wide": [np.full((1, 1, 1, 1), 2), [0]]}
DARKNET = IMAGE + pool("x > layer1-maxpool", "kernel_size: 2 stride: 1")


def priors(predicted):
    return (
        given("x", 1, 3, 64, 64)
        + pool("x > map", "kernel_size: 32 stride: 32")
        + conv("map > where", f"num_output: {4 * predicted} kernel_size: 1")
        + layer("PriorBox", "map x > y", "prior_box_param { min_size: [32, 64, 128] }")
    )


@pytest.mark.parametrize(
    ("text", "usual", "fork", "place"),
    [
        (HED, "caffe-1.0", "hed", "`y` (Crop)"),
        (DARKNET, "caffe-1.0", "darknet-pooling", "`layer1-maxpool` (Pooling)"),
        (priors(21), "ssd", "faceboxes", "`y` (PriorBox)"),
    ],
)
def test_auto_stops_where_both_meanings_fit(tmp_path, text, usual, fork, place):
    with pytest.raises(RivalsFit) as raised:
        checked(tmp_path, text, dialect="auto")
    assert place in raised.value.message
    assert raised.value.hint.endswith(f'`dialect="{usual}"` or `dialect="{usual}+{fork}"`')
    (warning,) = found(checked(tmp_path, text, dialect=usual), "warning")
    assert f"`--dialect {usual}+{fork}`" in warning
    chosen = checked(tmp_path, text, dialect=f"auto+{fork}")
    assert chosen["ok"]
    assert not found(chosen, "warning")


@pytest.mark.parametrize(
    ("text", "dialect"),
    [
        (IMAGE + pool("x > y", "kernel_size: 3 stride: 2"), "caffe-1.0"),
        (IMAGE + pool("x > y", "kernel_size: 2 stride: 1"), "caffe-1.0"),
        (IMAGE + layer("ReLU", "x > r") + layer("Crop", "r x > y"), "caffe-1.0"),
        (HED + layer("Crop", "wide x > z", "crop_param { offset: 1 }"), "caffe-1.0"),
        (HED + given("other", 1, 1, 2, 2) + layer("Crop", "wide other > z"), "caffe-1.0"),
        (priors(3), "ssd"),
        (DARKNET + layer("Concat", "layer1-maxpool x > y"), "caffe-1.0+darknet-pooling"),
        (
            DARKNET + NEAREST + layer("Eltwise", "layer1-maxpool x > y"),
            "caffe-1.0+darknet-pooling+yolo",
        ),
    ],
)
def test_auto_chooses_where_the_net_tells(tmp_path, text, dialect):
    assert checked(tmp_path, text, dialect="auto")["dialect"] == dialect


@pytest.mark.parametrize(("side", "dialect"), [(5, "caffe-1.0"), (6, "caffe-1.0+darknet-pooling")])
def test_auto_chooses_where_the_weights_tell(tmp_path, side, dialect):
    text = DARKNET + layer(
        "InnerProduct", "layer1-maxpool > y", "inner_product_param { num_output: 1 }"
    )
    weights = {"y": [np.ones((1, 4 * side * side)), [0]]}
    assert checked(tmp_path, text, weights, dialect="auto")["dialect"] == dialect


def test_the_old_form_of_crop_exists_only_in_the_fork(tmp_path):
    text = """
        input: "x" input_dim: [1, 1, 6, 6]
        layers { name: "wide" type: CONVOLUTION bottom: "x" top: "wide"
                 convolution_param { num_output: 1 kernel_size: 1 pad: 3 } }
        layers { name: "y" type: CROP bottom: "wide" bottom: "x" top: "y" }
    """
    x = np.arange(36).reshape(1, 1, 6, 6)
    np.testing.assert_array_equal(
        cc.forward(*saved(tmp_path, text, DOUBLING), {"x": x})["y"], 2 * x
    )


def test_a_part_of_the_net_keeps_the_offsets_of_the_whole(tmp_path):
    wide = np.arange(144, dtype=np.float32).reshape(1, 1, 12, 12)
    inputs = {"wide": wide, "x": np.zeros((1, 1, 6, 6))}
    blobs = cc.forward(*saved(tmp_path, HED, DOUBLING), inputs, "caffe-1.0+hed", outputs=["y"])
    np.testing.assert_array_equal(blobs["y"], wide[..., 3:9, 3:9])


def test_priors_that_overrun_their_top_are_not_computed(tmp_path):
    text = IMAGE + layer("PriorBox", "x x > y", "prior_box_param { min_size: 32 }")
    with pytest.raises(cc.Unsupported, match=r"writes 16 priors .* room for 1"):
        cc.forward(*saved(tmp_path, text), {"x": np.zeros((1, 4, 6, 6))}, "ssd+faceboxes")


@pytest.mark.parametrize(
    ("text", "weights", "dialect"),
    [
        (HED, DOUBLING, "caffe-1.0+hed"),
        (priors(21), {"where": [np.ones((84, 3, 1, 1)), np.ones(84)]}, "ssd+faceboxes"),
        *(
            (IMAGE + pool("x > y", settings), None, "caffe-1.0+ceil-mode+darknet-pooling")
            for settings in (
                "kernel_size: 2 stride: 1",
                "kernel_size: 2 stride: 1 pool: AVE",
                "kernel_size: 3 stride: 2",
                "kernel_size: 3 stride: 2 pad: 1",
                "kernel_size: 3 stride: 2 pad: 1 ceil_mode: false pool: AVE",
            )
        ),
    ],
)
def test_the_onnx_form_takes_other_sizes(tmp_path, text, weights, dialect):
    runtime = pytest.importorskip("onnxruntime")
    files, model = saved(tmp_path, text, weights), tmp_path / "net.onnx"
    cc.export_onnx(*files, model, dialect, outputs=["y"], dynamic_size=True)
    session = runtime.InferenceSession(model)
    channels = session.get_inputs()[0].shape[1]
    for plane in ((64, 97), (71, 40)):
        x = np.random.default_rng(0).normal(size=(1, channels, *plane)).astype(np.float32)
        expected = cc.forward(*files, {"x": x}, dialect)["y"]
        np.testing.assert_allclose(session.run(["y"], {"x": x})[0], expected, atol=1e-5)


def test_published_nets_are_stopped_only_if_they_come_from_such_a_fork(recordings):
    stopped = []
    for net in sorted((recordings / "public-nets/nets").glob("*.prototxt")):
        if "Crop" in (text := net.read_text(errors="replace")) or "-maxpool" in text:
            try:
                cc.check_net(net, dialect="auto")
            except RivalsFit:
                stopped.append(net.name)
    assert [name.split("--")[1] for name in stopped] == ["hed", "hed", "crfasrnn"]
