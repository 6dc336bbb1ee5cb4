"""Each refusal: its code, its layer, the field that it points at, and the words that help."""

import re

import pytest

from caffe_conformance.spec.contract import Rejected, ShapesRequest
from caffe_conformance.spec.findings.codes import shapes, wiring
from caffe_conformance.spec.findings.finding import Code
from tests.shapes.writing import (
    IMAGE,
    SCORES,
    built,
    conv,
    dense,
    errors,
    given,
    layer,
    pointed_at,
    pool,
    words,
)

RELU = layer("ReLU", "x > r")
SHARED = 'param { name: "w" lr_mult: 1 }'

# By what is wrong: the code, the net, the text at the span, and words of the message or the help.
REFUSALS = {
    "include with exclude": (
        "N101",
        IMAGE + layer("ReLU", "x > y", "include { phase: TRAIN } exclude { phase: TEST }"),
        "exclude",
        "`y` has both",
    ),
    "misspelt bottom": (
        "N102",
        given("pixels", 1, 2) + layer("ReLU", "pixles > y"),
        "bottom",
        "did you mean `pixels`",
    ),
    "layers out of order": ("N102", layer("ReLU", "x > y") + IMAGE, "bottom", "only later"),
    "layer name as bottom": (
        "N102",
        IMAGE + layer("ReLU", "x > x", name="act") + layer("TanH", "act > y"),
        "bottom",
        "read its top, `x`",
    ),
    "producer in a stage": (
        "N102",
        layer("Input", "> x t", 'include { stage: "val" }') + layer("Accuracy", "x t > y"),
        "bottom",
        "`--stage val`",
    ),
    "producer in TRAIN": (
        "N102",
        layer("Input", "> x", "exclude { phase: TEST }") + RELU,
        "bottom",
        "`--phase TRAIN`",
    ),
    "input with no dims": ("N102", 'input: "x"\n' + RELU, "bottom", "`input_shape"),
    "no input at all": ("N102", RELU, "bottom", 'type: "Input"'),
    "top listed twice": ("N103", IMAGE + layer("Split", "x > y y"), "top", "twice"),
    "in place at another index": (
        "N103",
        IMAGE + given("z", 2, 4, 8, 8) + layer("Eltwise", "x z > z"),
        "top",
        "as bottom 1",
    ),
    "in place after a reader": (
        "N104",
        IMAGE + RELU + layer("TanH", "x > x"),
        "top",
        "`r` reads too",
    ),
    "in place on a weighted top": (
        "N104",
        IMAGE + layer("ReLU", "x > r", "loss_weight: 1") + layer("TanH", "r > r"),
        "top",
        "has a loss weight",
    ),
    "type in the old spelling": (
        "N105",
        IMAGE + layer("INNER_PRODUCT", "x > y"),
        "type",
        "did you mean `InnerProduct`",
    ),
    "misspelt type": (
        "N105",
        IMAGE + layer("Convolutoin", "x > y"),
        "type",
        "did you mean `Convolution`",
    ),
    "type of master": ("N105", IMAGE + layer("Swish", "x > y"), "type", "--dialect caffe-master"),
    "type of a known fork": (
        "N105",
        IMAGE + layer("MultiStageMeanfield", "x > y"),
        "type",
        "CRF-as-RNN",
    ),
    "no type": ("N105", IMAGE + 'layer { name: "y" bottom: "x" top: "y" }', "layer", "no `type`"),
    "softmax with labels": (
        "N106",
        SCORES + layer("Softmax", "x t > y"),
        'bottom: "t"',
        "SoftmaxWithLoss",
    ),
    "accuracy with no top": ("N106", SCORES + layer("Accuracy", "x t >"), "layer", "takes 1 or 2"),
    "mask of an average": (
        "N106",
        IMAGE + pool("x > y mask", "pool: AVE kernel_size: 2"),
        'top: "mask"',
        "only MAX",
    ),
    "flatten in place": ("N107", IMAGE + layer("Flatten", "x > x"), "top", "cannot run in place"),
    "two weights for one top": (
        "N108",
        IMAGE + layer("ReLU", "x > y", "loss_weight: 1 loss_weight: 1"),
        "loss_weight",
        "2 loss weights for 1 top",
    ),
    "second top of softmax loss": (
        "N108",
        SCORES + layer("SoftmaxWithLoss", "x t > y p", "loss_weight: [1, 0]"),
        'top: "p"',
        "add a Softmax",
    ),
    "one propagate_down of two": (
        "N109",
        SCORES + layer("HingeLoss", "x t > y", "propagate_down: true"),
        "propagate_down",
        "for 2 bottoms",
    ),
    "param for an absent bias": (
        "N110",
        IMAGE
        + conv(
            "x > y",
            "num_output: 1 kernel_size: 1 bias_term: false",
            "param { } param { lr_mult: 2 }",
        ),
        "param { lr_mult",
        "second `param`",
    ),
    "shared with another shape": (
        "N111",
        IMAGE + dense("x > a", 2, SHARED) + dense("a > y", 2, SHARED),
        "name",
        "2x2 where that layer has 2x256",
    ),
    "shared with another rate": (
        "N112",
        IMAGE + dense("x > a", 2, SHARED) + dense("x > y", 2, 'param { name: "w" lr_mult: 2 }'),
        "lr_mult: 2",
        "earlier layer gives 1",
    ),
    "no kernel": (
        "S101",
        IMAGE + conv("x > y", "num_output: 1"),
        "convolution_param",
        "no `kernel_size`",
    ),
    "half a stride": (
        "S101",
        IMAGE + conv("x > y", "num_output: 1 kernel_size: 1 stride_h: 2"),
        "convolution_param",
        "no `stride_w`",
    ),
    "global with a kernel": (
        "S102",
        IMAGE + pool("x > y", "global_pooling: true kernel_size: 8"),
        "kernel_size",
        "both",
    ),
    "one file for two writers": (
        "S102",
        SCORES + layer("HDF5Output", "x t >", 'hdf5_output_param { file_name: "o.h5" }') * 2,
        "file_name",
        "its own file",
    ),
    "empty sigmoid loss": (
        "S111",
        given("x", 0, 3) + layer("SigmoidCrossEntropyLoss", "x x > y", "loss_weight: 1"),
        "bottom",
        "axis 0 a size of 0",
    ),
    "mask first": (
        "S107",
        given("t", 2, 1, 8, 8) + IMAGE + layer("SoftmaxWithLoss", "t x > y"),
        "bottom",
        "look swapped",
    ),
    "setting in another type's block": (
        "S101",
        IMAGE + layer("InnerProduct", "x > y", "convolution_param { num_output: 3 }"),
        "layer",
        "the one in `convolution_param`",
    ),
    "input with no batch axis": (
        "S105",
        given("x", 3, 8, 8) + pool("x > y", "kernel_size: 2"),
        "bottom",
        "put a batch size in front",
    ),
    "reshape to 5,000 axes": (
        "S112",
        IMAGE + layer("Reshape", "x > y", f"reshape_param {{ shape {{ dim: {[9] * 5000} }} }}"),
        "top",
        "5000 axes",
    ),
    "many unpadded convolutions": (
        "S106",
        given("c0", 1, 1, 20, 20)
        + "".join(conv(f"c{i} > c{i + 1}", "num_output: 1 kernel_size: 3") for i in range(5))
        + layer("EuclideanLoss", "c5 c0 > y"),
        'bottom: "c0"',
        "5 layers from `c1` to `c5` take 20 to 10",
    ),
    "group of 0": (
        "S103",
        IMAGE + conv("x > y", "num_output: 1 kernel_size: 1 group: 0"),
        "group",
        "at least 1",
    ),
    "batch of -1": ("S103", given("y", -1, 3), "top", "no placeholder"),
    "axis after a dense layer": (
        "S104",
        IMAGE + dense("x > a", 2) + layer("Softmax", "a > y", "softmax_param { axis: 2 }"),
        "axis",
        "InnerProduct layer `a`",
    ),
    "3-D pooling": (
        "S105",
        given("x", 1, 1, 4, 4, 4) + pool("x > y", "kernel_size: 2"),
        "bottom",
        "exactly 4 axes",
    ),
    "channels of a sum": (
        "S106",
        IMAGE + conv("x > a", "num_output: 6 kernel_size: 1") + layer("Eltwise", "x a > y"),
        'bottom: "a"',
        "`a` takes 4 to 6, while the other branch keeps 4",
    ),
    "pooling against convolution": (
        "S106",
        given("x", 1, 1, 7, 7)
        + pool("x > pool1", "kernel_size: 2 stride: 2")
        + conv("x > conv1b", "num_output: 1 kernel_size: 2 stride: 2")
        + layer("ReLU", "conv1b > conv1b")
        + layer("Concat", "pool1 conv1b > y"),
        'bottom: "conv1b"',
        "`pool1` rounds 7 up to 4, `conv1b` rounds it down to 3",
    ),
    "skip connection": (
        "S106",
        given("x", 1, 1, 25, 25)
        + pool("x > down", "kernel_size: 2 stride: 2")
        + conv("down > up", "num_output: 1 kernel_size: 2 stride: 2", kind="Deconvolution")
        + layer("Concat", "up x > y"),
        'bottom: "x"',
        "`down` rounds 25 up to 13 and `up` takes 13 to 26",
    ),
    "squeeze and excite": (
        "S106",
        IMAGE + given("s", 2, 4, 1, 1) + layer("Scale", "x s > y"),
        'bottom: "s"',
        "Flatten the second bottom to 2x4",
    ),
    "label for a whole map": (
        "S107",
        IMAGE + given("t", 2) + layer("SoftmaxWithLoss", "x t > y"),
        'bottom: "t"',
        "global pooling",
    ),
    "labels first": ("S107", SCORES + layer("Accuracy", "t x > y"), "bottom", "scores first"),
    "top-5 of 3": (
        "S108",
        SCORES + layer("Accuracy", "x t > y", "accuracy_param { top_k: 5 }"),
        "top_k",
        "only 3 classes",
    ),
    "outputs not in groups": (
        "S109",
        IMAGE + conv("x > y", "num_output: 3 kernel_size: 1 group: 2"),
        "group",
        "multiple of 2",
    ),
    "window far too large": (
        "S110",
        IMAGE
        + pool("x > a", "kernel_size: 2 stride: 2")
        + conv("a > y", "num_output: 1 kernel_size: 7"),
        "kernel_size",
        "`a` takes 8 to 4",
    ),
    "emptied two layers back": (
        "S111",
        IMAGE
        + pool("x > a", "kernel_size: 9")
        + layer("Flatten", "a > b")
        + dense("b > y", 2)
        + dense("b > z", 2),
        "bottom",
        "9x9 window of `a`",
    ),
    "weights past INT_MAX": (
        "S112",
        given("x", 1, 65536) + dense("x > y", 32768),
        "layer",
        "32768x65536",
    ),
    "33 axes": ("S112", given("y", *[1] * 33), "top", "33 axes"),
    "im2col past INT_MAX": (
        "S113",
        given("x", 1, 64, 2000, 2000) + conv("x > y", "num_output: 1 kernel_size: 3"),
        "kernel_size",
        "64x3x3 by 1998x1998",
    ),
    "buffer of a deconvolution": (
        "S113",
        given("x", 1, 1, 2000, 2000)
        + conv("x > y", "num_output: 1 kernel_size: 24", kind="Deconvolution"),
        "kernel_size",
        "1x24x24 by 2000x2000",
    ),
    "fixed batch in a reshape": (
        "S114",
        IMAGE + layer("Reshape", "x > y", "reshape_param { shape { dim: [1, 256] } }"),
        "shape",
        "512 values",
    ),
    "slice lengths for points": (
        "S115",
        IMAGE + layer("Slice", "x > y b c", "slice_param { slice_point: 2 slice_point: 1 }"),
        "slice_point: 1",
        "not the lengths",
    ),
    "crop to a larger blob": (
        "S116",
        IMAGE + given("m", 2, 4, 9, 9) + layer("Crop", "x m > y"),
        'bottom: "m"',
        "never pads",
    ),
    "filler in upper case": (
        "S117",
        IMAGE + conv("x > y", 'num_output: 1 kernel_size: 1 weight_filler { type: "Xavier" }'),
        "type",
        "did you mean `xavier`",
    ),
    "xavier in 3-D": (
        "S118",
        given("x", 1, 1, 4, 4, 4)
        + conv("x > y", 'num_output: 1 kernel_size: 1 weight_filler { type: "xavier" }'),
        "type",
        "at most 4 axes",
    ),
    "cuDNN": (
        "S119",
        IMAGE + layer("ReLU", "x > y", "relu_param { engine: CUDNN }"),
        "engine",
        "delete the setting",
    ),
    "short inline blob": (
        "S120",
        IMAGE + layer("Bias", "x > y", "blobs { shape { dim: 4 } data: 1 }"),
        "blobs",
        "holds 1 value",
    ),
    "learned statistics": (
        "S121",
        IMAGE + layer("BatchNorm", "x > y", "param { }"),
        "param",
        "Scale layer",
    ),
    "shapeless input read twice": (
        "S122",
        layer("Input", "> x") + RELU + layer("TanH", "x > y"),
        "layer",
        "without a shape",
    ),
    "shapeless input further on": (
        "S122",
        layer("Input", "> x") + RELU + dense("r > y", 2),
        "layer",
        "input `x`",
    ),
    "pad equal to the kernel": (
        "S124",
        IMAGE + pool("x > y", "kernel_size: 2 pad: 2"),
        "pad",
        "at most 1",
    ),
    "pyramid too high": (
        "S124",
        given("x", 1, 1, 5, 5) + layer("SPP", "x > y", "spp_param { pyramid_height: 3 }"),
        "pyramid_height",
        "to 2",
    ),
}


@pytest.mark.parametrize(("code", "prototxt", "text", "phrase"), REFUSALS.values(), ids=REFUSALS)
def test_one_fault_gives_one_error(code, prototxt, text, phrase):
    net = built(prototxt)
    (finding,) = errors(net)
    assert net.ok is False
    assert finding.code.id == code
    assert phrase in words(finding)
    assert pointed_at(prototxt, finding).startswith(text)


def test_real_caffe_refuses_them_all(caffe):
    for _, prototxt, _, _ in REFUSALS.values():
        with pytest.raises(Rejected):
            caffe.shapes(ShapesRequest(prototxt=prototxt))


def test_every_code_has_an_example():
    known = {
        c.id for module in (shapes, wiring) for c in vars(module).values() if isinstance(c, Code)
    }
    not_in_1_0 = {shapes.PRIOR_COUNT.id, shapes.USER_LAYER_FAILED.id}
    assert {code for code, *_ in REFUSALS.values()} == known - not_in_1_0


def test_independent_faults_come_in_the_order_in_which_caffe_meets_them():
    net = built(
        IMAGE
        + conv("x > a", "num_output: 2 kernel_size: 1 group: 3")
        + pool("a > b", "kernel_size: 2")
        + layer("LRN", "b > c", "lrn_param { local_size: 4 }")
        + layer("ReLU", "absent > d")
        + layer("ReLU", "absent > e")
    )
    found = [(finding.code.id, finding.layer) for finding in errors(net)]
    assert found == [("N102", "d"), ("S109", "a"), ("S103", "c")]


def test_a_bad_filler_or_engine_leaves_the_shapes_known():
    settings = 'num_output: 2 kernel_size: 3 engine: CUDNN weight_filler { type: "gabor" }'
    net = built(IMAGE + conv("x > a", settings) + dense("a > b", 5))
    assert [finding.code.id for finding in errors(net)] == ["S119", "S117"]
    assert net.layers[-1].param_shapes == ((5, 72), (5,))


def test_the_input_sizes_that_a_fix_suggests_do_load():
    down, up = "kernel_size: 2 stride: 2", "num_output: 1 kernel_size: 4 stride: 4"
    prototxt = (
        given("x", 1, 1, 25, 25)
        + pool("x > a", down)
        + pool("a > b", down)
        + conv("b > c", up, kind="Deconvolution")
        + layer("Eltwise", "c x > y")
    )
    assert "such as 24 or 28 in place of 25" in errors(built(prototxt))[0].help
    assert all(built(prototxt, input_shapes={"x": [1, 1, side, side]}).ok for side in (24, 28))


@pytest.mark.parametrize(
    "prototxt",
    [
        IMAGE + 'layer { name: "a" type: "ReLU" bottom: "x" tpo: "a" }' + layer("ReLU", "a > y"),
        layer("Input", "> x", "inclde { phase: TRAIN }") + IMAGE,
    ],
)
def test_a_misspelt_field_causes_no_wiring_error(prototxt):
    assert [finding.code.name for finding in errors(built(prototxt))] == ["unknown-field"]


@pytest.mark.parametrize(("kernel", "suggested"), [(3, ["3 or 5"]), (4, [])])
def test_an_input_size_is_suggested_only_if_the_windows_fit_it(kernel, suggested):
    net = built(
        given("x", 1, 1, 4, 4)
        + pool("x > a", "kernel_size: 3 stride: 2")
        + conv("x > b", f"num_output: 1 kernel_size: {kernel} stride: 2")
        + layer("Eltwise", "a b > sum")
    )
    (finding,) = errors(net)
    assert re.findall("input size such as (.*) in place", finding.help) == suggested
