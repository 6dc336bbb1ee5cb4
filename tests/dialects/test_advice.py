"""The advice on forks' layers and fields. Every rewrite that we offer is carried out here."""

import re

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.net.layers.registry import extension_types
from caffe_conformance.spec.extensions import EXTENSIONS
from tests.dialects.support import IMAGE, ROIS, checked, found, saved
from tests.shapes.writing import conv, given, layer, pool

RANDOM = np.random.default_rng(0)
A, B, MEAN, VARIANCE = RANDOM.uniform(0.5, 2, (4, 4))
KERNELS = RANDOM.normal(size=(4, 1, 3, 3))
INPUTS = {"x": RANDOM.normal(0, 5, (2, 4, 6, 6)), "a": RANDOM.normal(size=(2, 4, 1, 1))}
HEADER = "".join(given(name, *values.shape) for name, values in INPUTS.items())
AFFINE = "scale_param { bias_term: true }"
STOCK_BN = layer("BatchNorm", "x > normal") + layer("Scale", "normal > y", AFFINE)
STOCK_BN_WEIGHTS = {"normal": [MEAN, VARIANCE, np.ones(1)], "y": [A, B]}
WINDOW = "kernel_size: 3 stride: 2 pad: 1"


def as_nchw(*vectors):
    return {"y": [vector.reshape(1, -1, 1, 1) for vector in vectors]}


# By the type or field: words of the advice, then the fork's layers and weights, then the rewrite's.
ADVICE = {
    "Axpy": (
        "Reshape the first bottom to N x C",
        (layer("Axpy", "a x x > y"), {}),
        (
            layer("Reshape", "a > flat", "reshape_param { shape { dim: [0, 0] } }")
            + layer("Scale", "x flat > scaled", "scale_param { axis: 0 }")
            + layer("Eltwise", "scaled x > y"),
            {},
        ),
    ),
    "BN": (
        "INFERENCE` to a Scale with `bias_term: true`",
        (layer("BN", "x > y", "bn_param { bn_mode: INFERENCE }"), as_nchw(A, B)),
        (layer("Scale", "x > y", AFFINE), {"y": [A, B]}),
    ),
    "BN of four blobs": (
        "a BatchNorm followed by a Scale with `bias_term: true`",
        (layer("BN", "x > y"), as_nchw(A, B, MEAN, VARIANCE)),
        (STOCK_BN, STOCK_BN_WEIGHTS),
    ),
    "ConvolutionDepthwise": (
        "both `group` and `num_output`",
        (conv("x > y", WINDOW, kind="ConvolutionDepthwise"), {"y": [KERNELS, B]}),
        (conv("x > y", f"{WINDOW} group: 4 num_output: 4"), {"y": [KERNELS, B]}),
    ),
    "DepthwiseConvolution": (
        "change the type to Convolution",
        (
            conv("x > y", f"{WINDOW} group: 4 num_output: 4", kind="DepthwiseConvolution"),
            {"y": [KERNELS, B]},
        ),
        (conv("x > y", f"{WINDOW} group: 4 num_output: 4"), {"y": [KERNELS, B]}),
    ),
    "Mish": (
        "TanH of its BNLL",
        (layer("Mish", "x > y"), {}),
        (
            layer("BNLL", "x > soft")
            + layer("TanH", "soft > gate")
            + layer("Eltwise", "x gate > y", "eltwise_param { operation: PROD }"),
            {},
        ),
    ),
    "ReLU6": (
        "Clip with `min: 0 max: 6`",
        (layer("ReLU6", "x > y"), {}),
        (layer("Clip", "x > y", "clip_param { min: 0 max: 6 }"), {}),
    ),
    "Upsample": (
        "a constant `weight_filler` of 1",
        (layer("Upsample", "x > y", "upsample_param { scale: 3 }"), {}),
        (
            conv(
                "x > y",
                "kernel_size: 3 stride: 3 group: 4 num_output: 4 bias_term: false "
                "weight_filler { type: 'constant' value: 1 }",
                kind="Deconvolution",
            ),
            {},
        ),
    ),
    "scale_train": (
        "a Power layer with `scale: 0.75`",
        (layer("Dropout", "x > y", "dropout_param { dropout_ratio: 0.25 scale_train: false }"), {}),
        (layer("Power", "x > y", "power_param { scale: 0.75 }"), {}),
    ),
    "scale_bias": (
        "last two blobs into a Scale layer",
        (
            layer("BatchNorm", "x > y", "batch_norm_param { scale_bias: true }"),
            {"y": [MEAN, VARIANCE, np.ones(1), A, B]},
        ),
        (STOCK_BN, STOCK_BN_WEIGHTS),
    ),
    "ceil_mode": (
        "use `round_mode: FLOOR` on caffe-master",
        (pool("x > y", "kernel_size: 3 stride: 2 ceil_mode: false"), {}),
        (pool("x > y", "kernel_size: 3 stride: 2 round_mode: FLOOR"), {}),
    ),
    "round_mode": (
        "Crop the rounded-up output",
        (pool("x > y", "kernel_size: 3 stride: 2 round_mode: FLOOR"), {}),
        (
            pool("x > up", "kernel_size: 3 stride: 2")
            + layer("DummyData", "> size", "dummy_data_param { shape { dim: [1, 1, 2, 2] } }")
            + layer("Crop", "up size > y"),
            {},
        ),
    ),
}
NEED_MASTER = ("ReLU6", "ceil_mode")


def output_of(folder, layers, weights, dialect, backend="reference"):
    net, model = saved(folder, HEADER + layers, weights or None)
    return cc.forward(net, model, INPUTS, dialect, backend)["y"]


def test_every_rewrite_has_a_test():
    kinds = (kind for one in EXTENSIONS.values() for kind in extension_types(one).values())
    assert {kind.name for kind in kinds if kind.stock_form} <= ADVICE.keys()


@pytest.mark.parametrize("name", ADVICE)
def test_the_advised_rewrite_gives_the_forks_values(tmp_path, name):
    phrase, fork, rewrite = ADVICE[name]
    assert phrase in " ".join(found(checked(tmp_path, HEADER + fork[0])))
    rewritten = output_of(
        tmp_path, *rewrite, "caffe-master" if name in NEED_MASTER else "caffe-1.0"
    )
    np.testing.assert_allclose(rewritten, output_of(tmp_path, *fork, "auto"), 1e-5, 1e-5)


def test_real_caffe_runs_the_rewrites(tmp_path, caffe):
    for name, (_, fork, (layers, weights)) in ADVICE.items():
        if name not in NEED_MASTER:
            request = cc.ForwardRequest(prototxt=HEADER + layers, inputs=INPUTS, weights=weights)
            expected = output_of(tmp_path, *fork, "auto")
            np.testing.assert_allclose(caffe.forward(request)["y"], expected, 1e-5, 1e-5)


@pytest.mark.parametrize(
    "layers",
    [
        pool("x > small mask", "kernel_size: 2 stride: 2") + layer("Upsample", "small mask > y"),
        layer("Interp", "x > y", "interp_param { zoom_factor: 2 }"),
    ],
)
def test_no_rewrite_is_offered_where_none_is_exact(tmp_path, layers):
    errors = found(checked(tmp_path, IMAGE + layers))
    assert errors
    assert "Deconvolution" not in " ".join(errors)


@pytest.mark.parametrize("dialect", ["caffe-1.0", "ssd"])
def test_faster_r_cnn_is_sent_to_its_own_fork(tmp_path, dialect):
    loss = layer("SmoothL1Loss", "x x x x > loss", "smooth_l1_loss_param { sigma: 3 }")
    for layers in (ROIS + loss, layer("SmoothL1Loss", "x x x x > loss")):
        errors = found(checked(tmp_path, IMAGE + layers, dialect=dialect))
        assert errors
        assert all("`--dialect caffe-1.0+fast-rcnn`" in error for error in errors)
        assert not re.search("Intel|remove a `bottom`", " ".join(errors))


@pytest.mark.parametrize(
    ("layers", "phrase"),
    [
        (conv("x > y", "num_output: 1 kernel_size: 1 relu: true"), "can change the net's results"),
        (layer("Dropout", "x > y", "dropout_param { sample_weights_test: true }"), "can change"),
        (layer("ReLU", "x > y", "forward_math: FLOAT16"), "delete this setting"),
    ],
)
def test_only_a_field_that_cannot_change_the_answer_may_be_deleted(tmp_path, layers, phrase):
    (error,) = found(checked(tmp_path, IMAGE + layers))
    assert phrase in error


def upsampled_and_cropped(pad, crop=""):
    return (
        given("x", 1, 1, 16, 16)
        + conv("x > wide", f"num_output: 1 kernel_size: 3 pad: {pad}")
        + layer("ReLU", "wide > wide")
        + pool("wide > small", "kernel_size: 2 stride: 2")
        + conv("small > large", "num_output: 1 kernel_size: 4 stride: 2", kind="Deconvolution")
        + layer("Crop", "large x > y", crop)
    )


def test_a_crop_of_the_hed_fork_gets_the_offset_that_aligns_its_bottoms(tmp_path):
    (warning,) = found(checked(tmp_path, upsampled_and_cropped(6)), "warning")
    assert warning.startswith("L133")
    (offset,) = re.findall(r"`offset: (\d+)` for the top `y`", warning)
    # A square in the image must come out centred where it went in.
    image = np.zeros((1, 1, 16, 16))
    image[..., 7:9, 7:9] = 1
    weights = {"wide": [np.ones((1, 1, 3, 3)), [0]], "large": [np.ones((1, 1, 4, 4)), [0]]}
    text = upsampled_and_cropped(6, f"crop_param {{ offset: {offset} }}")
    y = cc.forward(*saved(tmp_path, text, weights), {"x": image})["y"]
    assert y.any()
    assert (y == y[..., ::-1, ::-1]).all()
    assert not found(checked(tmp_path, text), "warning")


def test_a_crop_one_pixel_off_gets_no_warning_in_a_net_later_than_the_fork(tmp_path):
    assert found(checked(tmp_path, upsampled_and_cropped(1)), "warning")
    later = upsampled_and_cropped(1) + layer("Scale", "y > z")
    assert not found(checked(tmp_path, later, dialect="auto"), "warning")


def test_hed_itself_gets_its_five_offsets(recordings):
    net = recordings / "public-nets/nets/s9xie--hed--hed_deploy.prototxt"
    warnings = " ".join(found(cc.check_net(net).to_dict(), "warning"))
    assert re.findall(r"`offset: (\d+)`", warnings) == ["34", "35", "36", "38", "42"]


def heads(priors):
    return (
        given("image", 1, 3, 64, 64)
        + pool("image > map", "kernel_size: 32 stride: 32")
        + conv("map > where", f"num_output: {4 * priors} kernel_size: 1")
        + conv("map > what", f"num_output: {2 * priors} kernel_size: 1")
        + layer("Flatten", "where > places")
        + layer("Flatten", "what > scores")
        + layer("PriorBox", "map image > priors", "prior_box_param { min_size: [32, 64, 128] }")
        + layer(
            "DetectionOutput",
            "places scores priors > y",
            "detection_output_param { num_classes: 2 }",
        )
    )


def test_faceboxes_is_named_and_its_heads_are_left_alone(tmp_path):
    document = checked(tmp_path, heads(21), dialect="ssd")
    (error,), (warning,) = found(document), found(document, "warning")
    assert "`--dialect ssd+faceboxes`" in error
    assert checked(tmp_path, heads(21), dialect="auto")["dialect"] == "ssd+faceboxes"
    assert warning.startswith("L134")
    assert re.search("makes 3 priors .* predicts 21.*FaceBoxes", warning)
    assert not found(checked(tmp_path, heads(3), dialect="ssd"), "warning")


@pytest.mark.parametrize(
    ("name", "dialect", "phrases"),
    [
        ("field-dropout-scale-train", "caffe-1.0", ["do not just delete", "`scale: 0.75`"]),
        ("ssd-fork-densifies-priors", "ssd", ["predicts 21", "FaceBoxes", "do not resize"]),
    ],
)
def test_users_reports(recordings, name, dialect, phrases):
    document = cc.check_net(recordings / f"reports/{name}.prototxt", dialect=dialect).to_dict()
    said = " ".join(found(document) + found(document, "warning"))
    assert [phrase for phrase in phrases if phrase not in said] == []
