"""What a forward pass accepts as inputs and weights, and what it says of the rest."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from caffe_backends.reference import Reference
from caffe_conformance.inference.engine.inputs import request_net
from caffe_conformance.spec.contract import ForwardRequest, Rejected
from caffe_conformance.spec.errors import InputError
from tests.forward.nets import declare, layer, run

RELU = declare(data=(1, 2)) + layer("ReLU", "data")
DENSE = declare(data=(1, 2)) + layer(
    "InnerProduct", "data", settings="inner_product_param { num_output: 1 }", name="fc"
)


def forward(prototxt, inputs, **more):
    return Reference().forward(ForwardRequest(prototxt=prototxt, inputs=inputs, **more))


@pytest.mark.parametrize(
    "values",
    [
        [[-1, 2]],
        np.array([[-1, 2]], np.int8),
        np.array([[-1, 2]], ">f8"),
        np.array([[2, 9, -1]], np.float32)[:, ::-2],
    ],
)
def test_any_real_array_is_read_as_float32(values):
    y = forward(RELU, {"data": values})["y"]
    assert (y.dtype, y.tolist()) == (np.float32, [[0, 2]])


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({}, "input `data` is missing.*1x2"),
        ({"Data": [[1, 2]]}, "no input `Data`.*did you mean `data`"),
        ({"data": [[1, 2]], "y": [[1, 2]]}, "no input `y`"),
        ({"data": [["a", "b"]]}, "`data` holds str32 values"),
        ({"data": [[1j, 2]]}, "`data` holds complex128 values"),
        ({"data": [[1, 2], [3]]}, "`data` is not an array"),
    ],
)
def test_unusable_inputs_are_named(inputs, message):
    with pytest.raises(InputError, match=message):
        forward(RELU, inputs)


def test_an_unknown_output_is_named():
    with pytest.raises(InputError, match="unknown blob `z`"):
        forward(RELU, {"data": [[1, 2]]}, outputs=("z",))


def test_a_data_layer_takes_its_shapes_from_the_inputs():
    data = layer("Data", "", "data label", 'data_param { source: "db" batch_size: 64 }')
    prototxt = data + layer("Accuracy", "data label")
    scores = np.array([[1, 2], [3, 0], [0, 5]]).reshape(3, 2, 1, 1)
    assert forward(prototxt, {"data": scores, "label": [1, 0, 0]})["y"] == np.float32(2 / 3)
    with pytest.raises(InputError, match="input `label` is missing"):
        forward(prototxt, {"data": scores})


@pytest.mark.parametrize("values", [-3, [-3, 4]])
def test_an_input_with_no_declared_shape_takes_that_of_its_array(values):
    blobs = forward(layer("Input", "", "x") + layer("AbsVal"), {"x": values})
    assert blobs["y"].tolist() == np.abs(values).tolist()


def test_one_net_runs_batches_of_different_sizes():
    weights = {"fc": [np.array([[1, 10]]), np.array([100])]}
    for batch in (3, 1, 2):
        y = forward(DENSE, {"data": np.ones((batch, 2))}, weights=weights)["y"]
        assert y.tolist() == [[111]] * batch


def test_a_shape_that_changes_a_parameter_is_rejected():
    message = "`data` is 1x3, where the net declares 1x2: `fc` has a parameter of 1x2"
    with pytest.raises(Rejected, match=message):
        forward(DENSE, {"data": [[1, 2, 3]]})


def test_a_shape_that_a_layer_refuses_is_traced_to_the_input():
    prototxt = declare(a=(2,), b=(2,)) + layer("Eltwise", "a b")
    with pytest.raises(Rejected, match="input `b` is 3, where the net declares 2: `eltwise`"):
        forward(prototxt, {"a": [1, 2], "b": [1, 2, 3]})


@pytest.mark.parametrize("shapes", [[(2, 1), (1,)], [(1, 2)], []])
def test_weights_that_do_not_fit_are_rejected(shapes):
    with pytest.raises(Rejected, match=r"weights of `fc` are .* needs \[1x2, 1\]"):
        forward(DENSE, {"data": [[1, 2]]}, weights={"fc": list(map(np.ones, shapes))})


def test_the_first_of_two_layers_with_one_name_gets_the_weights():
    layers = layer("Scale", "x", "a", name="twin") + layer("Scale", "a", "y", name="twin")
    blobs = run(layers, {"x": [[1]]}, weights={"twin": [np.array([5])]})
    assert (blobs["a"].item(), blobs["y"].item()) == (5, 5)


@pytest.mark.parametrize(
    "layers",
    [
        layer("Tile", settings="tile_param { tiles: 2000 }"),
        # The blobs alone would fit. It is the unrolled windows that pass the limit.
        layer("Tile", tops="t", settings="tile_param { tiles: 220 }")
        + layer("Convolution", "t", settings="convolution_param { num_output: 1 kernel_size: 3 }"),
    ],
)
def test_a_net_past_the_memory_limit_is_refused_before_anything_is_allocated(layers):
    image = np.broadcast_to(np.uint8(0), (1, 1, 1024, 1024))
    request = ForwardRequest(prototxt=declare(x=image.shape) + layers, inputs={"x": image})
    request_net(replace(request, inputs={"x": image[..., :8, :8]}))
    tracemalloc.start()
    with pytest.raises(InputError, match="over the limit of 8 GiB"):
        Reference().forward(request)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < image.size
