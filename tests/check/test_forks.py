"""Forks' layers that load, and then abort or give other values than were meant."""

import json

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_backends.reference import Reference
from tests.shapes.writing import built, conv, given, layer, warnings, words


def detector(priors="min_size: 4", detection="code_type: CENTER_SIZE"):
    return (
        "".join(given(*each) for each in (("map", 1, 1, 2, 2), ("image", 1, 3, 8, 8)))
        + given("where", 1, 16)
        + given("what", 1, 8)
        + layer("PriorBox", "map image > boxes", f"prior_box_param {{ {priors} }}")
        + layer("Concat", "boxes > priors", "concat_param { axis: 2 }")
        + layer(
            "DetectionOutput",
            "where what priors > found",
            f"detection_output_param {{ num_classes: 2 {detection} }}",
        )
    )


def unpooling(size, settings):
    pooling = layer("Pooling", "x > y mask", "pooling_param { kernel_size: 2 stride: 2 }")
    up = layer("Upsample", "y mask > z", f"upsample_param {{ {settings} }}")
    return given("x", 1, 1, size, size) + pooling + up


IMAGE = given("x", 1, 4, 4, 4)
SHUFFLE = layer("ShuffleChannel", "x > y", "shuffle_channel_param { group: 3 }")
DEPTHWISE = conv("x > y", "num_output: 4 kernel_size: 3", kind="DepthwiseConvolution")
WARNINGS = {
    "no background": ("ssd", "L115", detector(detection="background_label_id: -1"), "id: 2`"),
    "size in fractions": ("ssd", "L115", detector("min_size: 0.5"), "down to 0"),
    "clipped flat": ("ssd", "L115", detector("min_size: 4 step: 8 clip: true"), "from 4 to 12"),
    "three axes": ("caffe-1.0+yolo", "L115", given("x", 2, 2, 2) + layer("Upsample", "x > y"), "4"),
    "uneven groups": ("caffe-1.0+shufflenet", "L115", IMAGE + SHUFFLE, "4 channels into 3"),
    "odd side": ("caffe-1.0+segnet", "L142", unpooling(5, "scale: 2"), "upsample_w: 5"),
    "learning": ("caffe-1.0+segnet", "L106", IMAGE + layer("BN", "x > y"), "INFERENCE"),
    "no group": ("caffe-1.0+mobilenet", "L143", IMAGE + DEPTHWISE, "GPU"),
    "GPU only": ("caffe-1.0+fast-rcnn", "L115", IMAGE + layer("SmoothL1Loss", "x x > y"), "GPU"),
}


@pytest.mark.parametrize(("dialect", "code", "text", "phrase"), WARNINGS.values(), ids=WARNINGS)
def test_the_net_loads_with_one_warning(dialect, code, text, phrase):
    net = built(text, dialect)
    (finding,) = warnings(net)
    assert (net.ok, finding.code.id) == (True, code)
    assert phrase in words(finding)


def test_the_advised_settings_end_the_warnings():
    assert not warnings(built(detector(detection="background_label_id: 2"), "ssd"))
    assert not warnings(built(unpooling(5, "upsample_h: 5 upsample_w: 5"), "caffe-1.0+segnet"))


@pytest.mark.parametrize("coding", ["CORNER", "CENTER_SIZE"])
@pytest.mark.parametrize("clip", ["true", "false"])
def test_flat_priors_are_warned_of_exactly_where_the_forward_pass_stops(coding, clip):
    shapes = {"map": (1, 1, 2, 2), "image": (1, 3, 8, 8), "where": (1, 16), "what": (1, 8)}
    inputs = {name: np.zeros(shape) for name, shape in shapes.items()}
    for place in ("", "step: 6.6", "step: 6.7", "step_h: 2 step_w: 7", "offset: -0.5"):
        text = detector(f"min_size: 4.9 clip: {clip} {place}", f"code_type: {coding}")
        try:
            Reference().forward(cc.ForwardRequest(prototxt=text, dialect="ssd", inputs=inputs))
            stops = False
        except cc.Rejected:
            stops = True
        assert bool(warnings(built(text, "ssd"))) == stops, place


def test_recorded_nets_are_said_to_abort_only_if_they_did(recordings):
    foreseen = set()
    for name in ("ssd-nets.jsonl", "fork-nets.jsonl"):
        for record in map(json.loads, (recordings / name).read_text().splitlines()):
            if {"forward", "forward_refused", "forward_error"}.isdisjoint(record):
                continue
            extension = record.get("extension")
            net = built(record["prototxt"], f"caffe-1.0+{extension}" if extension else "ssd")
            if any(finding.code.id == "L115" for finding in net.findings):
                assert "forward" not in record, record["id"]
                foreseen.add(record["id"])
    # The other four abort because of their inputs' values.
    assert foreseen == {"21-0178", "21-0196", "21-nearest-14", "21-shuffle_channel-14"}


def test_a_label_map_is_looked_for_from_the_current_folder_and_near_the_net(tmp_path):
    net = tmp_path / "models" / "deploy.prototxt"
    net.parent.mkdir()
    net.write_text(detector(detection='save_output_param { label_map_file: "labels.txt" }'))
    document = cc.check_net(net, dialect="ssd").to_dict()
    assert (document["ok"], [each["code"] for each in document["findings"]]) == (True, ["L140"])
    (tmp_path / "labels.txt").touch()
    assert cc.check_net(net, dialect="ssd").to_dict()["findings"] == []
