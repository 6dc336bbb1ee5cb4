"""Ports that prepare their input in another way."""

import numpy as np
import pytest

from caffe_conformance.compare.cause import CauseKind
from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.ports import open_port
from caffe_conformance.compare.render.causes import cause_text
from caffe_conformance.inference.seeding import seeded_weights
from tests.compare.ports import conv, layer, loaded, source

PICTURE = np.random.default_rng(0).integers(0, 256, (1, 3, 8, 8)).astype(np.float32)


def each(*values):
    return np.reshape(values, (3, 1, 1))


STEPS = {
    "with red and blue swapped, then divided by 255": lambda x: x[:, ::-1] / 255,
    "minus (104, 117, 123)": lambda x: x - each(104, 117, 123),
    "minus 128, then divided by 128": lambda x: (x - 128) / 128,
    "with height and width swapped, then plus 20": lambda x: x.swapaxes(2, 3) + 20,
    "with red and blue swapped and height and width swapped, then minus (91, 103.5, 131), then "
    "multiplied by 0.37": lambda x: (x[:, ::-1].swapaxes(2, 3) - each(91, 103.5, 131)) * 0.37,
    "minus (120, 110, 100), then divided by (58, 57, 61)": (
        lambda x: (x - each(120, 110, 100)) / each(58, 57, 61)
    ),
}


def net(folder, classes):
    text = source() + conv("conv", "data") + layer("relu", "ReLU", "conv")
    text += layer(
        "fc", "InnerProduct", "relu", settings=f"inner_product_param {{ num_output: {classes} }}"
    )
    model = loaded(folder, text + layer("prob", "Softmax", "fc")).for_inputs({"data": PICTURE})
    return model.with_weights(seeded_weights(model, {"data": PICTURE}, 0))


def outputs(model, pictures):
    return model.forward({"data": pictures.astype(np.float32)}, ["prob"])


def cause_of(model, port):
    with open_port(port) as opened:
        comparison = compare(model, opened, {"data": PICTURE})
    assert comparison.ok is False
    return comparison.cause


@pytest.mark.parametrize("words", STEPS)
def test_a_shown_input(tmp_path, words):
    model, data = net(tmp_path, 5), STEPS[words](PICTURE).astype(np.float32)
    cause = cause_of(model, {"data": data, **outputs(model, data)})
    assert cause_text(cause).startswith(f"the port's `data` is Caffe's {words};")
    assert cause.errors[1] < 1e-6 < 1e-2 < cause.errors[0]


@pytest.mark.parametrize("words", STEPS)
def test_a_dump_of_the_outputs(tmp_path, words):
    model = net(tmp_path, 40)
    cause = cause_of(model, outputs(model, STEPS[words](PICTURE)))
    assert f"match if it takes `data` {words};" in cause_text(cause)


@pytest.mark.parametrize("words", STEPS)
def test_a_port_with_few_scores_is_run_on_more_pictures(tmp_path, words):
    model = net(tmp_path, 4)
    cause = cause_of(model, lambda inputs: outputs(model, STEPS[words](inputs["data"])))
    assert f"match if it takes `data` {words};" in cause_text(cause)


@pytest.mark.parametrize("classes", [2, 3, 5, 6, 40])
@pytest.mark.parametrize("is_shown", [False, True])
def test_another_picture_is_no_preparation(tmp_path, classes, is_shown):
    model = net(tmp_path, classes)
    for data in (PICTURE[:, :, ::-1], np.sqrt(255 * PICTURE), np.roll(PICTURE, 1, 3)):
        shown = {"data": data} if is_shown else {}
        assert cause_of(model, shown | outputs(model, data)) is None


def test_a_narrow_layer_would_let_a_fit_mimic_any_fault(tmp_path):
    wide = "inner_product_param { num_output: %d }"
    text = source() + layer("narrow", "InnerProduct", "data", settings=wide % 3)
    text += layer("prob", "InnerProduct", "narrow", settings=wide % 100)
    model = loaded(tmp_path, text).for_inputs({"data": PICTURE})
    model = model.with_weights(seeded_weights(model, {"data": PICTURE}, 0))
    assert cause_of(model, outputs(model, PICTURE[:, :, ::-1])) is None


def test_an_input_that_several_layers_read(tmp_path):
    text = source() + layer("relu", "ReLU", "data") + layer("prob", "Eltwise", "data relu")
    model = loaded(tmp_path, text).for_inputs({"data": PICTURE})
    cause = cause_of(model, outputs(model, PICTURE - each(104, 117, 123)))
    assert "takes `data` minus (104, 117, 123);" in cause_text(cause)


def test_a_fault_behind_the_preparation_stays_in_the_figure(tmp_path):
    model, data = net(tmp_path, 5), PICTURE / 2
    cause = cause_of(model, {"data": data, "prob": outputs(model, data)["prob"][:, ::-1]})
    assert cause.kind is CauseKind.PREPARED_INPUT
    assert cause.errors[1] > 0.01
