"""Forks that give one type name to different layers, and the evidence by which `auto` chooses."""

import json

import numpy as np
import pytest

import caffe_conformance as cc
from tests.dialects.support import IMAGE, checked, found, saved
from tests.shapes.writing import given, layer

FILLED = layer("BatchNorm", "x > y", "batch_norm_param { scale_filler { value: 1 } }")
TILING = layer("GSTiling", "x > tiles", "gs_tiling_param { stride: 2 }")
PERMUTE = layer("Permute", "x > turned", "permute_param { order: [0, 2, 3, 1] }")
LSTM = given("s", 5, 2, 3) + layer("Lstm", "s > h", "lstm_param { num_output: 2 }")
HEADS = given("loc", 1, 8) + given("conf", 1, 4) + given("priors", 1, 2, 8) + given("arm", 1, 4)
XILINX = [np.full(4, 2), np.full(4, 1), np.full(4, 3), np.full(4, 4), np.full(1, 7)]


def detector(fourth, settings=""):
    block = f"detection_output_param {{ num_classes: 2 {settings} }}"
    return HEADS + layer("DetectionOutput", f"loc conf priors {fourth} > boxes", block)


CHOICES = {
    "a tiling beside a BatchNorm": (FILLED + TILING, "caffe-1.0+xilinx"),
    "scale_bias": (
        FILLED.replace("scale_filler", "scale_bias: true scale_filler"),
        "caffe-1.0+nvcaffe-bn",
    ),
    "norm_param": (layer("Normalize", "x > y", "norm_param { }"), "ssd"),
    "normalize_param": (
        layer("Normalize", "x > y", "normalize_param { }"),
        "caffe-1.0+caffe-windows",
    ),
    "Normalize beside Flip": (
        layer("Flip", "x > z") + layer("Normalize", "z > y"),
        "caffe-1.0+caffe-windows",
    ),
    "Normalize beside Permute": (PERMUTE + layer("Normalize", "x > y"), "ssd"),
    "Lstm": (LSTM, "caffe-1.0+ctpn"),
    "Lstm beside a decoder": (LSTM + layer("CTCGreedyDecoder", "h > text"), "caffe-1.0+ocr"),
    "a picture as the fourth bottom": (detector("x"), "ssd"),
    "scores as the fourth bottom": (PERMUTE + detector("arm"), "ssd+refinedet"),
    "RefineDet with SSD's Normalize": (
        layer("Normalize", "x > y", "norm_param { }")
        + detector("arm loc", "objectness_score: 0.1"),
        "ssd+refinedet",
    ),
}


@pytest.mark.parametrize(("layers", "dialect"), CHOICES.values(), ids=CHOICES)
def test_the_net_settles_between_rivals(tmp_path, layers, dialect):
    document = checked(tmp_path, IMAGE + layers, dialect="auto")
    assert (document["dialect"], document["ok"]) == (dialect, True)


@pytest.mark.parametrize(
    ("net", "weights", "rivals"),
    [
        (IMAGE + FILLED, None, "xilinx.*nvcaffe-bn"),
        (given("x", 2, 1, 3, 3) + FILLED, {"y": [np.ones(1)] * 5}, "xilinx.*nvcaffe-bn"),
        (IMAGE + layer("Normalize", "x > y"), None, "ssd.*caffe-windows"),
    ],
)
def test_without_evidence_auto_stops(tmp_path, net, weights, rivals):
    with pytest.raises(cc.InputError, match=f"{rivals} fit this net equally well"):
        checked(tmp_path, net, weights, "auto")


@pytest.mark.parametrize(
    "blobs",
    [
        XILINX,
        XILINX[:4],
        [blob.reshape(1, -1, 1, 1) for blob in XILINX],
        [XILINX[index] for index in (2, 3, 4, 0, 1)],
    ],
    ids=["Xilinx", "Xilinx, four blobs", "Xilinx with cuDNN", "NVCaffe"],
)
def test_the_order_of_a_batch_norms_blobs_is_read_from_the_weights(tmp_path, blobs):
    net, weights = saved(tmp_path, given("x", 1, 4) + FILLED, {"y": blobs})
    y = cc.forward(net, weights, {"x": np.full((1, 4), 9.0)})["y"]
    np.testing.assert_allclose(y, (9 - 3) / 2 * 2 + 1, rtol=1e-5)


def test_the_weights_alone_can_point_to_xilinx(tmp_path):
    net = IMAGE + layer("BatchNorm", "x > y")
    assert checked(tmp_path, net, {"y": XILINX}, "auto")["dialect"] == "caffe-1.0+xilinx"
    document = checked(tmp_path, net, {"y": XILINX[2:] + XILINX[:2]}, "auto")
    assert (document["dialect"], document["ok"]) == ("caffe-1.0", False)


def test_several_sequences_in_an_lstm_get_a_warning(tmp_path):
    def codes(net):
        return [each["code"] for each in checked(tmp_path, net, dialect="auto")["findings"]]

    assert "L143" in codes(LSTM)
    assert "L143" not in codes(given("s", 5, 1, 3) + LSTM[LSTM.rindex("layer") :])


@pytest.mark.parametrize(
    "layers",
    [
        layer("Normalize", "m > y", 'normalize_param { normalize_type: "l2" }'),
        layer("YoloDetectionOutput", "m > y", "yolo_detection_output_param { num_classes: 1 }"),
    ],
)
def test_a_layer_that_loads_and_then_aborts_gets_a_warning(tmp_path, layers):
    document = checked(tmp_path, given("m", 1, 30, 2, 3) + layers, dialect="auto")
    assert not found(document)
    assert "L115" in json.dumps(document["findings"])
