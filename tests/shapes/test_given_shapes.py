"""Shapes that the files leave open, and the options that supply them."""

import pytest

from caffe_conformance.spec.errors import InputError
from tests.shapes.writing import IMAGE, built, conv, dense, errors, layer, pool, tops


def data(transform="", kind="Data", block="data_param", settings=""):
    settings = f"{block} {{ batch_size: 5 {settings} }} transform_param {{ {transform} }}"
    return layer(kind, "> x label", settings, "feed")


BODY = conv("x > a", "num_output: 6 kernel_size: 3") + dense("a > b", 10)
HDF5 = layer("HDF5Data", "> x label", "hdf5_data_param { batch_size: 5 }", "feed")


def test_a_sample_shape_is_asked_for_and_never_guessed():
    net = built(data() + BODY)
    (request,) = (finding for finding in net.findings if finding.code.id == "U101")
    assert (net.ok, net.memory_bytes) == (None, None)
    assert "--data-shape feed=C,H,W" in request.help
    assert tops(net) == {
        "feed": ((5, None, None, None), (5,)),
        "a": ((5, 6, None, None),),
        "b": ((5, 10),),
    }


def test_a_crop_fixes_the_sizes_after_the_first_convolution():
    net = built(data("crop_size: 7") + BODY)
    assert [row.param_shapes[0] for row in net.layers[1:]] == [(6, None, 3, 3), (10, 150)]


def test_image_data_can_fix_everything():
    settings = "new_height: 9 new_width: 7 is_color: false"
    net = built(data("", "ImageData", "image_data_param", settings) + BODY)
    assert net.ok is True
    assert tops(net)["feed"][0] == (5, 1, 9, 7)


def test_hdf5_data_takes_a_shape_for_each_top():
    net = built(HDF5, data_shapes={"feed": {"x": [4], "label": []}})
    assert tops(net)["feed"] == ((5, 4), (5,))
    assert (
        "--data-shape feed:label=" in built(HDF5, data_shapes={"feed": {"x": [4]}}).findings[0].help
    )


@pytest.mark.parametrize(
    ("prototxt", "code"),
    [
        (data("crop_size: 9"), "S116"),
        (data('mean_file: "m" mean_value: 1'), "S102"),
        (data("", "ImageData", "image_data_param", "new_height: 9"), "S101"),
        (data("", "WindowData", "window_data_param"), "S101"),
        (data("scale: 2", "HDF5Data", "hdf5_data_param"), "S103"),
        (layer("Data", "> x", name="feed"), "S101"),
    ],
)
def test_refusals_of_data_layers(prototxt, code):
    assert [f.code.id for f in errors(built(prototxt, data_shapes={"feed": [3, 8, 8]}))] == [code]


def test_input_shape_tries_another_size():
    assert tops(built(IMAGE + BODY, input_shapes={"x": [1, 4, 5, 5]}))["a"] == ((1, 6, 3, 3),)


def test_input_shape_carries_on_past_a_python_layer():
    prototxt = IMAGE + layer("Python", "x > p", 'python_param { module: "m" }') + dense("p > y", 3)
    assert tops(built(prototxt))["y"] == ((None, 3),)
    net = built(prototxt, input_shapes={"p": [7, 2]})
    assert (net.ok, tops(net)["y"]) == (None, ((7, 3),))


@pytest.mark.parametrize(
    ("unreadable", "shape"),
    [
        (pool("x > y", "kernel_size: 3 stride: 2 ceil_mode: false"), (2, 4, None, None)),
        (pool("x > y", "kernel_size: 2 stride: 2 engine: MKL2017"), (2, 4, 4, 4)),
        (conv("x > y", "num_output: 2 kernal_size: 3"), None),
        (layer("BatchNorm", "x > y", "batch_norm_param { scale_bias: true }"), (2, 4, 8, 8)),
        (layer("Swish", "x > y"), (2, 4, 8, 8)),
        (layer("Interp", "x > y"), (None, None, None, None)),
        (layer("Homemade", "x > y"), None),
    ],
)
def test_a_layer_from_another_caffe_costs_only_what_it_could_change(unreadable, shape):
    net = built(IMAGE + unreadable + dense("y > z", 3))
    assert len(errors(net)) == 1
    assert tops(net)["y"] == (shape,)
    assert tops(net)["z"][0][1] == 3


@pytest.mark.parametrize(
    ("prototxt", "options", "phrase"),
    [
        (data(), {"data_shapes": {"fed": [3, 8, 8]}}, "did you mean `feed`"),
        (data(), {"data_shapes": {"x": [3, 8, 8]}}, "its layer, `feed`"),
        (data(), {"data_shapes": {"feed": [5, 3, 8, 8]}}, "without the batch size"),
        (data(), {"data_shapes": {"feed": [3, 8.5, 8]}}, "whole numbers"),
        (HDF5, {"data_shapes": {"feed": {"lable": []}}}, "did you mean `label`"),
        (IMAGE, {"data_shapes": {"x": [3, 8, 8]}}, "--input-shape"),
        (IMAGE + BODY, {"input_shapes": {"a": [1]}}, "choose from x"),
        (IMAGE, {"input_shapes": {"x": [-1]}}, "whole numbers"),
        (IMAGE, {"phase": "test"}, "did you mean `TEST`"),
    ],
)
def test_options_that_fit_nothing_are_bad_input(prototxt, options, phrase):
    with pytest.raises(InputError) as caught:
        built(prototxt, **options)
    assert phrase in str(caught.value)


def test_a_shape_may_name_a_layer_of_the_other_phase():
    prototxt = layer("Data", "> d", "include { phase: TRAIN }") + IMAGE
    assert built(prototxt, data_shapes={"d": [3, 8, 8]}).ok is True
