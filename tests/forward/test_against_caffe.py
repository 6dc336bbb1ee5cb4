"""Generated nets, through the reference and through real Caffe."""

import numpy as np
import pytest

from caffe_backends.reference import Reference
from caffe_conformance.files.schema import message_class
from caffe_conformance.spec.contract import Rejected
from caffe_conformance.spec.dialects import CAFFE_1_0
from tests.forward.nets import distance, layer, request_for
from tests.generated import SEEDS, forward_request


def answer(backend, request):
    try:
        return backend.forward(request)
    except Rejected:
        return None


def assert_same(caffe, request):
    theirs, ours = answer(caffe, request), answer(Reference(), request)
    assert (ours is None) == (theirs is None), request.prototxt
    if ours is not None:
        assert distance({name: theirs[name] for name in ours}, ours) < 2e-4, request.prototxt


@pytest.mark.parametrize("seed", range(SEEDS))
def test_generated_nets(caffe, seed):
    assert_same(caffe, forward_request(seed))


def test_after_one_step_an_lstms_output_and_state_are_one_memory(caffe):
    settings = "recurrent_param { num_output: 1 expose_hidden: true }"
    layers = layer("LSTM", "x markers h0 c0", "y h c", settings)
    layers += layer("Power", "h", "h", "power_param { shift: 5 }")
    inputs = dict.fromkeys(("x", "h0", "c0"), np.ones((1, 1, 1))) | {"markers": np.ones((1, 1))}
    request = request_for(layers, inputs)
    assert answer(caffe, request)["y"] > 5
    assert_same(caffe, request)


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("Convolution", "convolution_param { num_output: 1 kernel_size: 1 axis: 0 }"),
        ("InnerProduct", "inner_product_param { num_output: 1 axis: 0 }"),
        ("Scale", "scale_param { axis: 0 }"),
    ],
)
def test_parameters_that_span_a_batch_which_a_filter_shrinks(caffe, kind, settings):
    layers = layer("Filter", "x keep", "kept") + layer(kind, "kept", settings=settings)
    request = request_for(layers, {"x": np.ones((3, 2)), "keep": np.array([1, 0, 1])})
    assert answer(caffe, request) is None
    assert answer(Reference(), request) is None


def blob(*values, shape=None):
    data = " ".join(f"data: {value}" for value in values)
    shape = shape or f"shape {{ dim: {len(values)} }}"
    return f"blobs {{ {shape} {data} }} "


ODD_VALUES = np.array([np.nan, 1, -np.inf, np.inf, 2, np.nan, -3, 0, 5, 5, -1, 4], np.float32)
ON_ODD_VALUES = {
    "ReLU": "",
    "PReLU": "",
    "ELU": "",
    "BNLL": "",
    "Threshold": "",
    "ArgMax": "argmax_param { axis: 1 }",
    "LRN": "lrn_param { local_size: 3 }",
    "Softmax": "",
}


@pytest.mark.parametrize("kind", ON_ODD_VALUES)
def test_values_that_are_not_finite(caffe, kind):
    inputs = {"x": ODD_VALUES.reshape(1, 6, 1, 2)}
    assert_same(caffe, request_for(layer(kind, settings=ON_ODD_VALUES[kind]), inputs))


@pytest.mark.parametrize("label", range(4))
def test_accuracy_of_scores_with_nan(caffe, label):
    inputs = {"x": ODD_VALUES.reshape(3, 4), "label": np.full(3, label)}
    assert_same(caffe, request_for(layer("Accuracy", "x label"), inputs))


def test_eltwise_max_of_nan(caffe):
    inputs = {"a": ODD_VALUES, "b": np.roll(ODD_VALUES, 1), "c": np.roll(ODD_VALUES, 2)}
    maximum = layer("Eltwise", "a b c", settings="eltwise_param { operation: MAX }")
    assert_same(caffe, request_for(maximum, inputs))


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("InnerProduct", blob(*range(7)) + blob(1, 2) + "inner_product_param { num_output: 2 }"),
        ("Scale", blob(2, 3, 4) + "scale_param { bias_term: true }"),
        ("PReLU", blob(2, 3, 4, shape="num: 1 channels: 3 height: 1 width: 1")),
        ("BatchNorm", blob(1, 2, 3, 9) + blob(4, 5, 6) + blob(2, 9)),
    ],
)
def test_inline_blobs_of_other_shapes(caffe, kind, settings):
    request = request_for(layer(kind, settings=settings), {"x": np.array([[1, -2, 3]])})
    assert answer(caffe, request)
    assert_same(caffe, request)


@pytest.mark.parametrize("kind", ["EuclideanLoss", "HingeLoss", "MultinomialLogisticLoss"])
def test_losses_that_abort_on_five_axes(caffe, kind):
    inputs = {"x": np.zeros((2, 1, 1, 1, 1)), "label": np.zeros(2)}
    request = request_for(layer(kind, "x label"), inputs)
    assert answer(caffe, request) is None
    assert answer(Reference(), request) is None


def test_infogain_matrix_from_a_file(caffe, tmp_path):
    matrix = message_class("BlobProto", CAFFE_1_0)(num=1, channels=1, height=2, width=2)
    matrix.data.extend([1, 0.5, 0, 2])
    (tmp_path / "gains").write_bytes(matrix.SerializeToString())
    settings = f'infogain_loss_param {{ source: "{tmp_path / "gains"}" }}'
    inputs = {"x": np.array([[1, -2], [0.5, 3]]), "label": np.array([0, 1])}
    request = request_for(layer("InfogainLoss", "x label", settings=settings), inputs)
    assert answer(caffe, request)
    assert_same(caffe, request)
