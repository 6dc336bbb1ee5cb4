"""What master and the SSD fork set up differently from 1.0."""

import pytest

from tests.shapes.writing import IMAGE, built, conv, errors, given, layer, pool, tops, words

PRIORS = layer(
    "PriorBox",
    "x image > priors",
    "prior_box_param { min_size: 30 max_size: 60 aspect_ratio: [2, 0.5, 3] }",
)
# 8 x 8 positions with 6 boxes each: the ratios 1, 2, 1/2, 3 and 1/3, and one for `max_size`.
DETECTOR = (
    IMAGE + given("image", 2, 3, 64, 64) + PRIORS + given("loc", 2, 1536) + given("conf", 2, 1152)
)


def detect(classes):
    settings = f"detection_output_param {{ num_classes: {classes} }}"
    return layer("DetectionOutput", "loc conf priors > found", settings)


def test_master_can_round_pooling_down():
    net = built(IMAGE + pool("x > y", "kernel_size: 3 stride: 2 round_mode: FLOOR"), "caffe-master")
    assert tops(net)["y"] == ((2, 4, 3, 3),)
    assert net.findings == ()


@pytest.mark.parametrize(
    ("prototxt", "loads_in"),
    [
        (IMAGE + layer("Clip", "x > y"), ["caffe-master"]),
        (IMAGE + layer("Normalize", "x > y"), ["ssd"]),
        (
            given("x", 1, 1, 2, 2, 2)
            + conv("x > y", 'num_output: 1 kernel_size: 1 weight_filler { type: "msra" }'),
            ["caffe-master"],
        ),
        (
            IMAGE
            + layer(
                "PReLU", "x > y", 'prelu_param { channel_shared: true filler { type: "xavier" } }'
            ),
            ["caffe-1.0", "ssd"],
        ),
        (
            IMAGE
            + conv("x > y", "num_output: 1 kernel_size: 1 engine: CUDNN", kind="Deconvolution"),
            ["caffe-1.0", "ssd"],
        ),
        (
            given("x", 2, 3)
            + given("t", 2)
            + given("h", 3, 3)
            + layer("InfogainLoss", "x t h > y"),
            ["caffe-1.0", "caffe-master"],
        ),
    ],
)
def test_which_dialects_load(prototxt, loads_in):
    names = ("caffe-1.0", "caffe-master", "ssd")
    assert [name for name in names if built(prototxt, name).ok] == loads_in


def test_a_detector_from_priors_to_evaluation():
    evaluate = "detection_evaluate_param { num_classes: 3 }"
    net = built(
        DETECTOR
        + detect(3)
        + given("truth", 1, 1, 5, 8)
        + layer("DetectionEvaluate", "found truth > marks", evaluate)
        + layer(
            "MultiBoxLoss", "loc conf priors truth > loss", "multibox_loss_param { num_classes: 3 }"
        )
        + layer("Permute", "x > turned", "permute_param { order: [0, 3] }"),
        "ssd",
    )
    shapes = [tops(net)[name][0] for name in ("priors", "found", "marks", "loss", "turned")]
    assert net.ok is True
    assert shapes == [(1, 2, 1536), (1, 1, 1, 7), (1, 1, 3, 5), (), (2, 8, 4, 8)]


@pytest.mark.parametrize(
    ("prototxt", "code", "phrase"),
    [
        (DETECTOR + detect(21), "S123", "set `num_classes: 3`"),
        (DETECTOR.replace("1536", "1024") + detect(3), "S123", "1,536 location values"),
        (DETECTOR + layer("DetectionOutput", "loc conf priors > y"), "S101", "`num_classes`"),
        (DETECTOR.replace("max_size: 60", "max_size: 30"), "S103", "above its `min_size`"),
        (DETECTOR.replace("max_size: 60", "variance: [1, 1]"), "S103", "once or four times"),
        (IMAGE + layer("Permute", "x > y", "permute_param { order: [1, 1] }"), "S103", "only once"),
        (IMAGE + layer("Permute", "x > y", "permute_param { order: 4 }"), "S104", "axis 4"),
        (IMAGE + layer("SmoothL1Loss", "x x x > y"), "N106", "exactly 2"),
        (given("x", 3) + layer("Normalize", "x > y"), "S105", "at least 2 axes"),
    ],
)
def test_refusals_of_the_ssd_layers(prototxt, code, phrase):
    (finding,) = errors(built(prototxt, "ssd"))
    assert finding.code.id == code
    assert phrase in words(finding)


@pytest.mark.parametrize(
    ("transform", "image"),
    [
        ("resize_param { height: 300 width: 200 }", (1, 3, 300, 200)),
        ("resize_param { height: 300 width: 300 resize_mode: FIT_SMALL_SIZE }", (1, 3, 300, 600)),
        ("crop_h: 20 crop_w: 30", (1, 3, 20, 30)),
    ],
)
def test_annotated_data_resizes_and_crops(transform, image):
    settings = f"data_param {{ batch_size: 1 }} transform_param {{ {transform} }}"
    net = built(
        layer("AnnotatedData", "> data label", settings),
        "ssd",
        data_shapes={"data": [3, 100, 200]},
        input_shapes={"label": [1, 1, 4, 8]},
    )
    assert net.ok is True
    assert tops(net)["data"] == (image, (1, 1, 4, 8))
