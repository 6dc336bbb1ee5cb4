"""A convolution over many positions and no padding reads its windows in another way."""

import numpy as np
import pytest

from caffe_backends.reference import Reference
from caffe_conformance import ForwardRequest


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
