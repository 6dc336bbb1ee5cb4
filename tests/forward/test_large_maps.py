"""Over many positions, an unpadded or depthwise convolution reads its windows in another way."""

import numpy as np
import pytest

from caffe_backends.reference import Reference
from caffe_conformance import ForwardRequest
from tests.shapes.writing import conv, given


def convolved(x, weights, settings):
    net = f"""layer {{ type: "Input" top: "x" input_param {{ shape {{ dim: {list(x.shape)} }} }} }}
    layer {{ name: "conv" type: "Convolution" bottom: "x" top: "y"
             convolution_param {{ num_output: 6 group: 2 {settings} }} }}"""
    request = ForwardRequest(prototxt=net, inputs={"x": x}, weights={"conv": weights})
    return Reference().forward(request)["y"]


@pytest.mark.parametrize(
    ("sizes", "kernel", "settings"),
    [
        ((700,), [3], "stride: 2 dilation: 3"),
        ((41, 38), [3, 2], "stride: [2, 1] dilation: [1, 2]"),
        ((9, 18, 20), [2, 3, 1], "stride: [1, 2, 2]"),
    ],
)
def test_zeros_around_a_map_equal_padding(sizes, kernel, settings):
    chance = np.random.default_rng(0)
    shapes = (3, 4, *sizes), (6, 2, *kernel), (6,)
    x, *weights = (chance.integers(-9, 9, shape).astype(np.float32) for shape in shapes)
    settings = f"kernel_size: {kernel} {settings}"
    framed = np.pad(x, [(0, 0)] * 2 + [(1, 1)] * len(sizes))
    expected = convolved(x, weights, f"{settings} pad: 1")
    np.testing.assert_array_equal(convolved(framed, weights, settings), expected)


@pytest.mark.parametrize("outputs", [1, 2])
@pytest.mark.parametrize(
    ("sizes", "settings"),
    [
        ((900,), "kernel_size: 3 pad: 2 stride: 2 dilation: 3"),
        ((60, 55), "kernel_size: 3 pad: 1"),
        ((60, 55), "kernel_size: [5, 2] pad: [0, 3] stride: [2, 1]"),
        ((300, 1), "kernel_size: 3 pad: 1"),
    ],
)
def test_a_depthwise_convolution_equals_one_convolution_for_each_channel(sizes, settings, outputs):
    def run(x, weights):
        counts = f"num_output: {len(weights)} group: {x.shape[1]} bias_term: false"
        text = given("x", *x.shape) + conv("x > y", f"{counts} {settings}")
        request = ForwardRequest(prototxt=text, inputs={"x": x}, weights={"y": [weights]})
        return Reference().forward(request)["y"]

    chance = np.random.default_rng(0)
    kernel = (5, 2) if "[5, 2]" in settings else (3,) * len(sizes)
    shapes = (2, 5, *sizes), (5, outputs, 1, *kernel)
    x, filters = (chance.integers(-9, 9, shape).astype(np.float32) for shape in shapes)
    expected = np.concatenate([run(x[:, [at]], filters[at]) for at in range(5)], axis=1)
    np.testing.assert_array_equal(run(x, filters.reshape(-1, 1, *kernel)), expected)
