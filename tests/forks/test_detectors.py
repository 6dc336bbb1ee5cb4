"""Proving and judging ports of YOLO's and RefineDet's detection stages."""

import numpy as np
import pytest

import caffe_conformance as cc
from tests.shapes.writing import conv, given, layer

pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")

PICTURE = given("x", 1, 5, 4, 4)  # not three channels, which `export` would try at a real size
LIMITS = "confidence_threshold: 0.2 nms_threshold: 0.45"
ANCHORS = f"num_classes: 2 num_box: 2 biases: [1, 2, 2, 1] {LIMITS}"
MAP = conv("x > map", "num_output: 14 kernel_size: 1")
V2 = (
    PICTURE
    + MAP
    + layer("YoloDetectionOutput", "map > y", f"yolo_detection_output_param {{ {ANCHORS} }}")
)
V3 = (
    PICTURE
    + MAP
    + conv("x > coarse", "num_output: 14 kernel_size: 2 stride: 2")
    + layer(
        "Yolov3DetectionOutput",
        "map coarse > y",
        f"yolov3_detection_output_param {{ {ANCHORS} mask: [0, 1, 1, 0] anchors_scale: [1, 2] }}",
    )
)
REFINED = (
    PICTURE
    + layer("PriorBox", "x x > priors", "prior_box_param { min_size: 2 }")
    + "".join(
        conv(f"x > {name}_map", f"num_output: {values} kernel_size: 1")
        + layer("Flatten", f"{name}_map > {name}")
        for name, values in (("loc", 4), ("conf", 3), ("arm", 2), ("moves", 4))
    )
    + layer(
        "DetectionOutput",
        "loc conf priors arm moves > y",
        "detection_output_param { num_classes: 3 code_type: CENTER_SIZE objectness_score: 0.3 "
        "confidence_threshold: 0.2 nms_param { nms_threshold: 0.45 top_k: 9 } }",
    )
)


@pytest.mark.parametrize(
    ("text", "setting"),
    [
        (V2, "confidence_threshold: 0.2"),
        (V3, "nms_threshold: 0.45"),
        (REFINED, "objectness_score: 0.3"),
    ],
    ids=["v2", "v3", "refinedet"],
)
def test_an_export_is_proven_and_a_slightly_other_limit_is_caught(tmp_path, text, setting):
    net, other, weights = (tmp_path / name for name in ("a.prototxt", "b.prototxt", "a.caffemodel"))
    net.write_text(text)
    other.write_text(text.replace(setting, f"{setting}5"))
    weights.write_bytes(cc.to_caffemodel(weights_of(net)))
    for source, agrees in ((net, True), (other, False)):
        port = source.with_suffix(".onnx")
        document = cc.export_onnx(source, weights, port, runtimes=["onnxruntime"])
        assert all(check["ok"] for check in document["checks"])
        assert cc.Model(net, weights).compare(port)["ok"] is agrees


def test_a_net_with_thousands_of_small_priors_and_no_top_k_is_proven(tmp_path):
    text = REFINED.replace(" top_k: 9", "").replace(PICTURE, given("x", 1, 5, 72, 104))
    (net := tmp_path / "a.prototxt").write_text(text)
    (weights := tmp_path / "a.caffemodel").write_bytes(cc.to_caffemodel(weights_of(net)))
    document = cc.export_onnx(net, weights, tmp_path / "a.onnx", runtimes=["onnxruntime"])
    assert all(check["ok"] for check in document["checks"])


def weights_of(net):
    random = np.random.default_rng(0)
    layers = cc.check_net(net, dialect="auto").to_dict()["layers"]
    return {
        row["name"]: [random.normal(0, 0.3, shape) for shape in row["param_shapes"]]
        for row in layers
        if row["param_shapes"]
    }
