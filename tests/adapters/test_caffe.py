"""The adapter for real Caffe: what it passes on, and how Caffe's deaths come back."""

import math
import sys

import numpy as np
import pytest

from caffe_backends.adapters.caffe import Caffe, driver
from caffe_backends.adapters.caffe.log import failed_on_data_source
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.net.layers.registry import registry_for
from caffe_conformance.net.requests import layer_table
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    ForwardRequest,
    Rejected,
    ShapesRequest,
    Unavailable,
    Unsupported,
)
from caffe_conformance.spec.dialects import dialect_named

INPUT = 'layer { name: "x" type: "Input" top: "x" input_param { shape { dim: [1, 1, 4, 4] } } }'


@pytest.fixture(scope="module")
def lenet(checkout):
    return (checkout / "examples/lenet/lenet.prototxt").read_text()


@pytest.mark.parametrize(
    ("python", "cause"),
    [("", "set CAFFE_PYTHON"), ("/no/such/python", "cannot run"), (sys.executable, "has no Caffe")],
    ids=["unset", "missing", "without-caffe"],
)
def test_says_how_to_install_caffe(monkeypatch, python, cause):
    monkeypatch.setenv("CAFFE_PYTHON", python)
    with pytest.raises(Unavailable, match=f"{cause}.*make caffe"):
        Caffe()


@pytest.mark.parametrize(
    ("layer", "dialect"), [("ReLU", "caffe-1.0"), ("Clip", "caffe-master"), ("PriorBox", "ssd")]
)
def test_dialect_comes_from_the_layer_types(monkeypatch, tmp_path, layer, dialect):
    types = {*registry_for(dialect_named(dialect)), layer} - {"Python"}  # an optional part
    (tmp_path / "caffe.py").write_text(
        f"print('a banner')\n__version__ = '1.0.0'\ndef layer_type_list(): return {types}"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("CAFFE_PYTHON", sys.executable)
    assert Caffe().dialects == (dialect,)


def test_accuracy_has_both_tops(caffe):
    result = caffe.accuracy(AccuracyRequest(np.ones((2, 2)), np.array([0, 1]), per_class=True))
    assert (result.accuracy, result.per_class.tolist()) == (0.5, [0, 1])
    assert math.isnan(caffe.accuracy(AccuracyRequest([[1, 2]], [7], ignore_label=7)).accuracy)


@pytest.mark.parametrize(
    ("layer", "message"),
    [
        ('type: "Nope"', "Unknown layer type: Nope"),
        ("colour: 1", 'no field named "colour"'),
        ('type: "Convolution" convolution_param { num_output: 1 kernel_size: 1 group: 0 }', "FPE"),
    ],
)
def test_a_death_at_set_up_is_a_rejection_and_caffe_goes_on(caffe, layer, message):
    with pytest.raises(Rejected, match=message):
        caffe.shapes(ShapesRequest(prototxt=f'{INPUT} layer {{ bottom: "x" top: "y" {layer} }}'))
    assert caffe.shapes(ShapesRequest(prototxt=INPUT))[0].top_shapes == ((1, 1, 4, 4),)


def test_a_data_layer_keeps_its_type_and_needs_no_source(caffe, lenet):
    table = caffe.shapes(ShapesRequest(prototxt=lenet, data_shapes={"mnist": [1, 28, 28]}))
    assert (table[0].type, table[0].top_shapes) == ("Data", ((100, 1, 28, 28), (100,)))
    assert 4 * sum(math.prod(shape) for row in table for shape in row.top_shapes) == 8_086_808


def test_a_v1_data_layer_is_cropped(caffe):
    net = 'layers { name: "d" type: DATA top: "x" data_param { batch_size: 2 crop_size: 5 } }'
    (row,) = caffe.shapes(ShapesRequest(prototxt=net, data_shapes={"d": [3, 8, 9]}))
    assert (row.type, row.top_shapes) == ("Data", ((2, 3, 5, 5),))


def test_a_missing_source_is_not_a_rejection(caffe, lenet):
    with pytest.raises(Unsupported):
        caffe.shapes(ShapesRequest(prototxt=lenet))


def test_shapes_are_those_at_set_up_and_inner_nets_stay_out(caffe):
    net = f"""{INPUT}
        layer {{ type: "Pooling" bottom: "x" top: "x" pooling_param {{ kernel_size: 3 }} }}
        layer {{ type: "Input" top: "c" input_param {{ shape {{ dim: [1, 1] }} }} }}
        layer {{ type: "RNN" bottom: "x" bottom: "c" top: "h" recurrent_param {{ num_output: 3 }} }}
    """
    shapes = [row.top_shapes for row in caffe.shapes(ShapesRequest(prototxt=net))]
    assert shapes == [((1, 1, 4, 4),), ((1, 1, 2, 2),), ((1, 1),), ((1, 1, 3),)]


def test_forward_takes_weights_and_reshapes_inputs(caffe):
    net = f'{INPUT} layer {{ name: "s" type: "Scale" bottom: "x" top: "y" }}'
    x = np.arange(6, dtype=np.float32).reshape(2, 1, 3, 1)
    blobs = caffe.forward(ForwardRequest(prototxt=net, inputs={"x": x}, weights={"s": [[3.0]]}))
    np.testing.assert_array_equal(blobs["y"], 3 * x)
    with pytest.raises(Rejected, match="do not fit layer `s`"):
        caffe.forward(ForwardRequest(prototxt=net, inputs={"x": x}, weights={"s": [[3.0, 1.0]]}))


@pytest.mark.parametrize("kind", ["Data", "AnnotatedData", "VideoData"])
@pytest.mark.parametrize(
    "transform",
    [
        "",
        "crop_h: 5 crop_w: 7",
        "resize_param { height: 30 width: 40 } crop_size: 9",
        "resize_param { height: 30 width: 30 resize_mode: FIT_SMALL_SIZE }",
    ],
)
def test_stand_ins_for_the_ssd_forks_data_layers_have_its_shapes(kind, transform):
    text = f"""layer {{ name: "d" type: "{kind}" top: "x" data_param {{ batch_size: 1 }}
                       transform_param {{ {transform} }} }}"""
    request = ShapesRequest(prototxt=text, dialect="ssd", data_shapes={"d": [3, 48, 70]})
    (layer,) = parse_net(text, dialect_named("ssd")).layers
    shapes = driver.stand_in_shapes(layer.message, kind, {"data_shapes": request.data_shapes})
    assert tuple(map(tuple, shapes)) == layer_table(request)[0].top_shapes


@pytest.mark.parametrize(
    ("line", "is_about_the_source"),
    [
        ("video_data_layer.cpp:48] Failed to open video: clip.mp4", True),
        ("video_data_layer.cpp:45] Check failed: video_data_param.has_video_file() Must", False),
        ("memory_data_layer.cpp:18] Check failed: batch_size_ * size_ > 0", False),
    ],
)
def test_a_video_that_cannot_be_opened_is_no_refusal(line, is_about_the_source):
    assert failed_on_data_source(f"F0101 00:00:00.000000 1 {line}") == is_about_the_source
