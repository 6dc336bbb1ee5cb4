"""Warnings for nets that load but are wrong, and notes for ports."""

import numpy as np
import pytest

from caffe_conformance.spec.contract import ForwardRequest, Rejected
from caffe_conformance.spec.findings.codes import hazards, mistakes
from caffe_conformance.spec.findings.finding import Code
from tests.shapes.writing import (
    IMAGE,
    SCORES,
    built,
    constant,
    conv,
    dense,
    given,
    layer,
    pool,
    warnings,
    words,
)

ACCURACY = layer("Accuracy", "x t > hits")
LOSS = layer("SoftmaxWithLoss", "x t > loss")
IGNORING_LOSS = layer("SoftmaxWithLoss", "x t > loss", "loss_param { ignore_label: 255 }")
BILINEAR = 'num_output: 4 kernel_size: 4 stride: 2 weight_filler { type: "bilinear" }'


def data(phase, transform, settings=""):
    settings = f"transform_param {{ {transform} }} data_param {{ batch_size: 1 {settings} }}"
    return layer("Data", "> d", f"include {{ phase: {phase} }} {settings}")


def accuracy(settings):
    return layer("Accuracy", "x t > hits", f"accuracy_param {{ {settings} }}")


# By what is wrong: the code, the net, and words of the message or the help.
WARNINGS = {
    "sum in place": (
        "L101",
        IMAGE + given("z", 2, 4, 8, 8) + layer("Eltwise", "x z > x"),
        "overwrites",
    ),
    "RNN in place": (
        "L101",
        given("x", 2, 1, 3)
        + given("go", 2, 1)
        + layer("RNN", "x go > x", "recurrent_param { num_output: 3 }"),
        "RNN overwrites its input",
    ),
    "wide convolution in place": (
        "L101",
        IMAGE
        + conv("x > x", "num_output: 4 kernel_size: 3 pad: 1 weight_filler { type: 'xavier' }"),
        "only its forward pass is right",
    ),
    "tile in place": (
        "L101",
        IMAGE + layer("Tile", "x > x", "tile_param { tiles: 2 }"),
        "into 2x8x8x8",
    ),
    "softmax of one": ("L102", given("x", 4, 1) + layer("Softmax", "x > y"), "always 1"),
    "top-0": ("L103", SCORES + accuracy("top_k: 0"), "always 0"),
    "only accuracy ignores": (
        "L104",
        SCORES + LOSS + accuracy("ignore_label: 255"),
        "`loss_param` of `loss`",
    ),
    "they ignore different labels": (
        "L104",
        SCORES + IGNORING_LOSS + accuracy("ignore_label: -1"),
        "ignores -1",
    ),
    "weighted accuracy": (
        "L105",
        SCORES + layer("Accuracy", "x t > y", "loss_weight: 1"),
        "no gradient",
    ),
    "batch statistics": (
        "L106",
        IMAGE + layer("BatchNorm", "x > y", "batch_norm_param { use_global_stats: false }"),
        "other samples",
    ),
    "phase for include": (
        "L107",
        IMAGE + layer("Dropout", "x > y", "phase: TRAIN"),
        "include { phase: TRAIN }",
    ),
    "label past the loss": ("L108", given("x", 4, 3) + constant("t", 3, 4) + LOSS, "reads past"),
    "all ignored": (
        "L109",
        given("x", 4, 3) + constant("t", 2, 4) + accuracy("ignore_label: 2"),
        "NaN",
    ),
    "constant scores": (
        "L110",
        constant("x", 1, 4, 3) + given("t", 4) + ACCURACY,
        "highest class index",
    ),
    "NaN scores": ("L111", constant("x", "nan", 4, 3) + given("t", 4) + ACCURACY, "void"),
    "more classes than samples": (
        "L112",
        given("x", 2, 3) + given("t", 2) + layer("Accuracy", "x t > y each"),
        "cannot hold all 3",
    ),
    "past 2^24": (
        "L113",
        given("x", 10, 2, 1024, 2048) + given("t", 10, 1024, 2048) + ACCURACY,
        "20,971,520",
    ),
    "stochastic": ("L115", IMAGE + pool("x > y", "pool: STOCHASTIC kernel_size: 2"), "no CPU code"),
    "five-axis loss": (
        "L115",
        given("x", 1, 1, 2, 2, 2) + layer("EuclideanLoss", "x x > y"),
        "more than 4",
    ),
    "late filler": (
        "L115",
        layer(
            "DummyData",
            "> y",
            'dummy_data_param { shape { dim: 2 } data_filler { type: "gaussian" std: 0 } }',
        ),
        "`std: 0`",
    ),
    "unequal batches saved": (
        "L115",
        IMAGE
        + given("t", 3)
        + layer("HDF5Output", "x t >", 'hdf5_output_param { file_name: "o.h5" }'),
        "3 labels",
    ),
    "means for other channels": ("L115", data("TEST", "mean_value: [1, 2]"), "2 mean values"),
    "empty map": (
        "L116",
        IMAGE + pool("x > y", "kernel_size: 9") + layer("ReLU", "y > z"),
        "9x9 window",
    ),
    "softmax twice": (
        "L117",
        SCORES + layer("Softmax", "x > p") + layer("SoftmaxWithLoss", "p t > y"),
        "raw scores",
    ),
    "no softmax": (
        "L117",
        SCORES + dense("x > s", 3) + layer("MultinomialLogisticLoss", "s t > y"),
        "put a Softmax",
    ),
    "clipped scores": ("L118", SCORES + layer("ReLU", "x > x") + LOSS, "delete `relu`"),
    "copied name": (
        "L119",
        IMAGE + dense("x > a", 2, name="fc") + dense("a > b", 2, name="fc"),
        "on line 2",
    ),
    "ignore_label in the wrong block": (
        "L120",
        SCORES + layer("Accuracy", "x t > y", "loss_param { ignore_label: 9 }"),
        "into `accuracy_param`",
    ),
    "scale in the old place": ("L120", data("TEST", "", "scale: 0.5"), "into `transform_param`"),
    "coefficients of a maximum": (
        "L120",
        IMAGE + layer("Eltwise", "x x > y", "eltwise_param { operation: MAX coeff: [1, -1] }"),
        "only to SUM",
    ),
    "filler with no type": (
        "L120",
        IMAGE + conv("x > y", "num_output: 1 kernel_size: 1 weight_filler { std: 0.01 }"),
        'add `type: "gaussian"`',
    ),
    "convolution after a dense layer": (
        "L120",
        SCORES + conv("x > y", "num_output: 1 kernel_size: 3"),
        "no spatial axes",
    ),
    "ratio in percent": (
        "L121",
        IMAGE + layer("Dropout", "x > y", "dropout_param { dropout_ratio: 50 }"),
        "such as 0.5",
    ),
    "skipped activation": (
        "L122",
        IMAGE + layer("ReLU", "x > r") + dense("x > y", 2),
        "make `y` read `r`",
    ),
    "stride past the edge": ("L123", IMAGE + pool("x > y", "kernel_size: 1 stride: 2"), "-FLT_MAX"),
    "ungrouped upsampling": (
        "L125",
        IMAGE + conv("x > y", BILINEAR, kind="Deconvolution"),
        "`num_output` to 4",
    ),
    "weighted loss read again": (
        "L126",
        SCORES + layer("HingeLoss", "x t > y", "loss_weight: 3") + layer("Silence", "y >"),
        "becomes 4",
    ),
    "NHWC": (
        "L127",
        given("x", 1, 32, 32, 3) + conv("x > y", "num_output: 1 kernel_size: 3"),
        "1x3x32x32",
    ),
    "unscaled test data": (
        "L128",
        data("TRAIN", "scale: 0.00390625") + data("TEST", ""),
        "TRAIN uses scale 0.0039",
    ),
    "one-hot hinge": ("L129", SCORES + layer("HingeLoss", "x x > y"), "holds 12"),
    "half a stride": (
        "L130",
        IMAGE + conv("x > y", "num_output: 1 kernel_size: 2 stride_h: 2", kind="Deconvolution"),
        "`stride_w` of 0",
    ),
    "short inline weights": (
        "L131",
        SCORES + dense("x > y", 2, "blobs { shape { dim: 1 } data: 1 }"),
        "2x3 and 2",
    ),
}
NOTES = {
    "output named like a layer": (
        "H114",
        IMAGE + layer("TanH", "x > y") + layer("ReLU", "y > y"),
        "ask OpenCV for `relu`",
    ),
    "flatten before concat": (
        "H115",
        IMAGE + layer("Flatten", "x > y") + layer("Concat", "y y > z"),
        "reported by users, not measured",
    ),
    "accuracy in TRAIN": ("L114", SCORES + LOSS + ACCURACY, "include { phase: TEST }"),
    "no filler": ("L124", IMAGE + dense("x > a", 2) + dense("a > b", 2), "and 1 other layer"),
    "per-class top": ("L132", SCORES + layer("Accuracy", "x t > y each"), "may lack a class"),
    "ceil": (
        "H101",
        IMAGE + pool("x > y", "kernel_size: 3 stride: 2"),
        "4x4, where runtimes that round down give 3x3",
    ),
    "clipped window": (
        "H102",
        given("x", 1, 1, 5, 5) + pool("x > y", "kernel_size: 2 stride: 2 pad: 1"),
        "3x3, where MNN and caffe2onnx give 4x4",
    ),
    "padded average": ("H103", IMAGE + pool("x > y", "pool: AVE kernel_size: 3 pad: 1"), "4/9"),
    "overhang": (
        "H104",
        IMAGE + pool("x > y", "pool: AVE kernel_size: 3 stride: 2"),
        "clipped size",
    ),
    "whole window": ("H105", IMAGE + pool("x > y", "kernel_size: 8 stride: 8"), "global_pooling"),
    "k": ("H106", IMAGE + layer("LRN", "x > y", "lrn_param { k: 2 }"), "`k: 2`"),
    "within": (
        "H107",
        IMAGE + layer("LRN", "x > y", "lrn_param { norm_region: WITHIN_CHANNEL }"),
        "over space",
    ),
    "input overwritten": ("H108", IMAGE + layer("ReLU", "x > x"), "TensorRT"),
    "max feature map": (
        "H109",
        IMAGE
        + layer("Slice", "x > a b")
        + layer("Eltwise", "a b > y", "eltwise_param { operation: MAX }"),
        "OpenCV 4.1",
    ),
    "loss left in": ("H110", SCORES + LOSS, "deploy net"),
    "TRAIN-only layer": (
        "H111",
        IMAGE + layer("Power", "x > x", "include { phase: TRAIN }"),
        "run it anyway",
    ),
    "concat_dim": (
        "H112",
        IMAGE + layer("Concat", "x x > y", "concat_param { concat_dim: 2 }"),
        "write `axis`",
    ),
    "tile": ("H113", IMAGE + layer("Tile", "x > y", "tile_param { tiles: 2 }"), "refuse"),
}
SOUND = {
    "activations in place": IMAGE
    + "".join(
        layer(kind, "x > x") for kind in ("BatchNorm", "Scale", "ReLU", "Dropout", "Softmax")
    ),
    "both ignore the label": SCORES + IGNORING_LOSS + accuracy("ignore_label: 255"),
    "side output": IMAGE + dense("x > y", 2) + layer("ReLU", "x > features"),
    "grouped upsampling": IMAGE + conv("x > y", f"{BILINEAR} group: 4", kind="Deconvolution"),
    "one name for shared weights": IMAGE
    + "".join(
        dense(f"x > {top}", 2, 'param { name: "w" } param { name: "b" }', "fc") for top in "ab"
    ),
    "one name for activations": IMAGE + layer("ReLU", "x > x") * 2,
    "mirrored only in TRAIN": data("TRAIN", "mirror: true mean_value: 9")
    + data("TEST", 'mean_file: "m"'),
}


def check(prototxt):
    return built(prototxt, data_shapes={"d": [3, 8, 8]} if '"Data"' in prototxt else {})


@pytest.mark.parametrize(("code", "prototxt", "phrase"), WARNINGS.values(), ids=WARNINGS)
def test_one_mistake_gives_one_warning(code, prototxt, phrase):
    net = check(prototxt)
    (finding,) = warnings(net)
    assert net.ok is True
    assert finding.code.id == code
    assert phrase in words(finding)


@pytest.mark.parametrize(("code", "prototxt", "phrase"), NOTES.values(), ids=NOTES)
def test_notes_come_without_warnings(code, prototxt, phrase):
    net = check(prototxt)
    (finding,) = (finding for finding in net.findings if finding.code.id == code)
    assert warnings(net) == []
    assert phrase in words(finding)


@pytest.mark.parametrize("prototxt", SOUND.values(), ids=SOUND)
def test_sound_nets_give_no_warning(prototxt):
    net = check(prototxt)
    assert net.ok is True
    assert warnings(net) == []


def test_every_code_has_an_example(checkout):
    known = {
        c.id for module in (mistakes, hazards) for c in vars(module).values() if isinstance(c, Code)
    }
    # Codes that need a fork or a file on disk have their examples in other test files.
    tests = "".join(path.read_text() for path in checkout.glob("tests/*/test_*.py"))
    assert {code for code in known if f'"{code}"' not in tests} == set()


def test_the_tie_rule_in_the_message_is_the_dialects():
    (finding,) = warnings(built(WARNINGS["constant scores"][1], "caffe-master"))
    assert "counts a tie as a miss" in finding.message


def test_real_caffe_aborts_where_we_say_that_it_will(caffe):
    for name in (
        "stochastic",
        "five-axis loss",
        "late filler",
        "unequal batches saved",
        "empty map",
    ):
        with pytest.raises(Rejected):
            caffe.forward(ForwardRequest(prototxt=WARNINGS[name][1]))


def test_in_place_values_are_called_wrong_exactly_where_real_caffe_changes_them(caffe):
    rng = np.random.default_rng(0)
    # With AVX-512, OpenBLAS has another routine for small products, which may spare its input.
    shape = (2, 64, 32, 32)
    inputs = {name: rng.uniform(1, 2, shape) for name in "xz"}
    ones = "weight_filler { value: 1 }"
    wide = f"num_output: 64 kernel_size: 3 pad: 1 {ones}"
    kinds = [
        *[(kind, "x", "") for kind in ("BNLL", "ELU", "Exp", "Log", "MVN", "PReLU", "Softmax")],
        *[("LRN", "x", f"lrn_param {{ norm_region: {region} }}") for region in (0, 1)],
        *[("Eltwise", "x z", f"eltwise_param {{ operation: {op} }}") for op in (0, 1, 2)],
        ("Pooling", "x", "pooling_param { kernel_size: 3 pad: 1 }"),
        ("Convolution", "x", f"convolution_param {{ num_output: 64 kernel_size: 1 {ones} }}"),
        *[
            (kind, "x", f"convolution_param {{ {wide} }}")
            for kind in ("Convolution", "Deconvolution")
        ],
        ("InnerProduct", "x", f"inner_product_param {{ num_output: 32 axis: 3 {ones} }}"),
        ("Scale", "x z", "scale_param { axis: 0 }"),
    ]
    for kind, bottoms, settings in kinds:
        apart, in_place = (
            given("x", *shape) + given("z", *shape) + layer(kind, f"{bottoms} > {top}", settings)
            for top in "yx"
        )
        expected = caffe.forward(ForwardRequest(prototxt=apart, inputs=inputs))["y"]
        actual = caffe.forward(ForwardRequest(prototxt=in_place, inputs=inputs))["x"]
        warned, changed = warnings(built(in_place)), not np.allclose(expected, actual)
        assert any("values are wrong" in each.message for each in warned) == changed, in_place
        # A wide convolution is warned of for its gradients.
        assert bool(warned) == (changed or wide in settings), in_place
