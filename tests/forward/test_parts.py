"""Part of a net: only what the outputs need is run, and any inner blob may be an input."""

from contextlib import suppress

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_backends.reference import Reference
from caffe_conformance.inference.model import CannotRun, LoadedNet
from caffe_conformance.inference.parts import inner_blobs
from caffe_conformance.inference.warnings import first_non_finite
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.options import NetOptions
from tests.forward.nets import declare, layer
from tests.generated import forward_request

X = np.array([[-1, 2, 3]], np.float32)
START = declare(x=(1, 3)) + layer("Power", "x", "a", "power_param { scale: 2 }", "double")
RELU = layer("ReLU", "a", "a")
PRODUCT = "eltwise_param { operation: PROD }"
NEGATE = layer("Power", "a", "b", "power_param { scale: -1 }", "negate")


def dense(bottom, top, settings=""):
    block = "inner_product_param { num_output: 1 bias_term: false }"
    return layer("InnerProduct", bottom, top, f"{block} {settings}", top)


@pytest.fixture
def files(tmp_path):
    def write(text, **weights):
        (tmp_path / "net.prototxt").write_text(text)
        (tmp_path / "net.caffemodel").write_bytes(cc.to_caffemodel(weights))
        return tmp_path / "net.prototxt", tmp_path / "net.caffemodel" if weights else None

    return write


def partial_model(paths):
    return LoadedNet.load(*paths, NetOptions(CAFFE_1_0), partial=True)


@pytest.mark.parametrize(
    "rest",
    [
        layer("Mystery", "a", "z", "mystery_param { depth: 2 }") + layer("TanH", "z", "z"),
        layer("TanH", "a", "z", "tanh_param { steepness: 2 }"),
        layer("Reshape", "a", "z", "reshape_param { shape { dim: 7 } }"),
        layer("Python", "a", "z", 'python_param { module: "absent" layer: "Absent" }'),
        layer("TanH", "nowhere", "z"),
        layer("Data", "", "t", 'data_param { source: "absent" batch_size: 1 }'),
        layer("Tile", "a", "z", "tile_param { tiles: 700000000 }"),
    ],
)
def test_outputs_run_whatever_layers_follow(files, rest):
    paths = files(START + RELU + rest)
    assert cc.forward(*paths, {"x": X}, outputs=["a"])["a"].tolist() == [[0, 4, 6]]
    with pytest.raises((cc.Rejected, cc.Unsupported, cc.InputError)):
        cc.forward(*paths, {"x": X})


def test_weights_that_do_not_fit_matter_only_where_they_are_needed(files):
    text = START + dense("a", "near") + dense("near", "far")
    paths = files(text, near=[np.ones((1, 3))], far=[np.ones((5, 5))])
    assert cc.forward(*paths, {"x": X}, outputs=["near"])["near"].tolist() == [[8]]
    with pytest.raises(cc.Rejected, match="`far` is 1x1 in the net"):
        cc.forward(*paths, {"x": X}, outputs=["far"])


@pytest.mark.parametrize("view", ["", layer("Flatten", "a", "view")])
def test_an_unknown_layer_that_overwrites_an_output_is_never_skipped(files, view):
    blob = "view" if view else "a"
    paths = files(START + view + layer("Mystery", blob, blob))
    with pytest.raises(cc.Rejected, match="Mystery"):
        cc.forward(*paths, {"x": X}, outputs=["a"])


@pytest.mark.parametrize(
    "source",
    [
        declare(x=(1, 3), t=(1,)),
        layer("ImageData", "", "x t", "image_data_param { batch_size: 1 }"),
    ],
)
def test_an_input_that_is_not_needed_may_be_missing_or_present(files, source):
    paths = files(source + layer("AbsVal") + layer("SoftmaxWithLoss", "y t", "loss"))
    assert cc.forward(*paths, {"x": X}, outputs=["y"])["y"].tolist() == [[1, 2, 3]]
    assert cc.forward(*paths, {"y": X, "x": X}, outputs=["y"])["y"].tolist() == X.tolist()
    with pytest.raises(cc.InputError, match="input `t` is missing"):
        cc.forward(*paths, {"x": X}, outputs=["loss"])
    with pytest.raises(cc.InputError, match="no input `xx`"):
        cc.forward(*paths, {"x": X, "xx": X}, outputs=["y"])


def test_an_inner_blob_is_given_as_it_stands_after_its_in_place_layers(files):
    blobs = cc.forward(*files(START + RELU + NEGATE), {"a": X})
    assert {name: blob.tolist() for name, blob in blobs.items()} == {
        "a": [[-1, 2, 3]],
        "b": [[1, -2, -3]],
    }


def test_the_top_of_an_unknown_layer_may_be_given(files):
    text = START + layer("Mystery", "a", "m") + layer("Concat", "a m", "y")
    blobs = cc.forward(*files(text), {"x": X, "m": [[9]]})
    assert blobs["y"].tolist() == [[-2, 4, 6, 9]]


def test_one_top_of_a_layer_may_be_given_while_the_others_are_computed(files):
    text = START + layer("Slice", "a", "p q r") + layer("Concat", "r q p", "y")
    assert cc.forward(*files(text), {"x": X, "q": [[9]]})["y"].tolist() == [[6, 9, -2]]


def test_a_parameter_shared_with_a_layer_outside_the_part_keeps_its_value(files):
    tied = 'param { name: "w" }'
    paths = files(START + dense("x", "one", tied) + dense("a", "two", tied), one=[np.ones((1, 3))])
    assert cc.forward(*paths, {"a": X}, outputs=["two"])["two"].tolist() == [[4]]


def test_another_backend_is_asked_for_the_part_alone(files):
    model = partial_model(files(START + RELU + NEGATE + layer("Mystery", "b", "z")))
    request = model.request({"x": X, "a": X}, ["b"])
    assert list(request.inputs) == ["a"]
    assert Reference().forward(request)["b"].tolist() == [[1, -2, -3]]


def test_reachable_leaves_out_what_an_unknown_layer_reads_in_place_or_feeds(files):
    text = START + NEGATE + layer("Mystery", "b", "b") + layer("TanH", "b", "c")
    part, left_out = partial_model(files(text + layer("AbsVal", "a", "side"))).reachable()
    assert list(part.forward({"x": X})) == ["x", "a", "side"]
    assert [(each.layer.name, each.blocks) for each in left_out] == [
        ("negate", False),
        ("mystery", True),
        ("tanh", False),
    ]
    assert "Mystery" in left_out[1].reason


def test_a_whole_net_is_reachable_and_a_broken_file_is_not(files):
    model = partial_model(files(START))
    assert model.reachable() == (model, ())
    with pytest.raises(CannotRun):
        partial_model(files(START + "layer {"))


def test_every_part_of_a_generated_net_gives_the_whole_nets_values(files):
    compared = 0
    for request in map(forward_request, range(20)):
        options = NetOptions(CAFFE_1_0, request.phase, tuple(request.stages), request.level)
        model = LoadedNet.load(*files(request.prototxt, **request.weights), options)
        with suppress(cc.Unsupported):
            whole, inputs = model.forward(request.inputs), request.inputs
            for name in inner_blobs(model.net, whole):
                part = model.for_inputs(inputs).part([name])
                np.testing.assert_array_equal(part.forward(inputs)[name], whole[name])
                resumed = model.forward({**inputs, name: whole[name]})
                for output in whole.keys() & set(model.net.outputs):
                    np.testing.assert_array_equal(resumed[output], whole[output])
                compared += 1
    assert compared > 30


def test_the_layers_after_a_detection_output_follow_its_size(files):
    settings = "detection_output_param { num_classes: 2 confidence_threshold: 0.5 }"
    text = declare(where=(1, 8), what=(1, 4), priors=(1, 2, 8))
    text += layer("DetectionOutput", "where what priors", "found", settings)
    text += layer("Flatten", "found", "flat")
    inputs = {"where": np.zeros((1, 8)), "what": [[0, 1, 0, 1]]}
    inputs["priors"] = [[[0, 0, 1, 1, 2, 2, 3, 3], [1] * 8]]
    assert cc.forward(*files(text), inputs, "ssd")["flat"].shape == (1, 14)
    with pytest.raises(cc.Rejected, match="1x14 that the DetectionOutput layer `detectionoutput`"):
        cc.forward(*files(text + dense("flat", "y")), inputs, "ssd")


def test_the_first_nan_is_placed_with_the_infinity_before_it(files):
    text = START + RELU + layer("Log", "a", "log") + layer("Eltwise", "log a", "y", PRODUCT)
    model = partial_model(files(text))
    assert first_non_finite(model, {"x": abs(X)}) is None
    assert first_non_finite(model, {"x": X}) == (
        "the first NaN arises in `eltwise` (Eltwise): 1 of the 3 values of `y`, from index [0, 0]; "
        "before that, the first infinity arises in `log` (Log): 1 of the 3 values of `log`, "
        "from index [0, 0]"
    )
    assert "is in an input" in first_non_finite(model, {"x": X * np.nan})
