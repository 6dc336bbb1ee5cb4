"""Ports that apply a parameter for each channel along another axis."""

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.files.caffemodel import to_caffemodel
from tests.compare.ports import layer, source

A, B, C = np.random.default_rng(0).uniform(0.2, 2, (3, 4)).astype(np.float32)
EYE = np.eye(4, dtype=np.float32).reshape(4, 4, 1, 1)
ONE = np.ones(1, np.float32)
SCALE = "scale_param { bias_term: true }"
AXES = {0: "the batch (axis 0)", 2: "the height (axis 2)", 3: "the width (axis 3)"}


def along(values, axis=1):
    return values.reshape([-1 if each == axis else 1 for each in range(4)])


def prelu(x, axis):
    return np.where(x > 0, x, x * along(A, axis))


def shifted(x, axis):
    return x + along(B, axis)


def standardised(x, axis):
    return (x - along(A, axis)) / np.sqrt(along(C, axis) + 1e-5)


def normalised(x, axis):
    return x / np.sqrt((x * x).sum(1, keepdims=True) + 1e-10) * along(A, axis)


def cause_of(folder, layers, weights, port, dims="4, 4, 4, 4"):
    (folder / "net.prototxt").write_text(source(dims=dims) + layers)
    (folder / "w.caffemodel").write_bytes(to_caffemodel(weights))
    model = cc.Model(folder / "net.prototxt", folder / "w.caffemodel", dialect="auto")
    against = (lambda inputs: {"out": port(inputs["data"])}) if callable(port) else port
    return model.compare(against)["first_divergence"]["cause"]


@pytest.mark.parametrize("axis", AXES)
@pytest.mark.parametrize(
    ("kind", "settings", "params", "port", "subject"),
    [
        ("PReLU", "", [A], prelu, "slope"),
        ("Bias", "", [B], shifted, "bias"),
        ("Scale", SCALE, [A, B], lambda x, axis: shifted(x * along(A), axis), "bias"),
        ("Scale", SCALE, [A, B], lambda x, axis: shifted(x * along(A, axis), 1), "scale"),
        ("Scale", SCALE, [A, B], lambda x, axis: shifted(x * along(A, axis), axis), "parameters"),
        ("BatchNorm", "", [A, C, ONE], standardised, "parameters"),
        (
            "Normalize",
            "norm_param { across_spatial: false channel_shared: false }",
            [A],
            normalised,
            "scale",
        ),
        (
            "Convolution",
            "convolution_param { num_output: 4 kernel_size: 1 }",
            [EYE, B],
            shifted,
            "bias",
        ),
    ],
)
def test_the_parameter_and_the_axis_are_named(
    tmp_path, kind, settings, params, port, subject, axis
):
    text = layer("out", kind, "data", settings=settings)
    cause = cause_of(tmp_path, text, {"out": params}, lambda x: port(x, axis))
    if axis == 3 and (kind, subject) in (("Bias", "bias"), ("Scale", "parameters")):
        assert cause.endswith(f"its {kind} broadcasts from the last axis")  # a mutant comes first
    else:
        assert f"if the {subject} for each channel" in cause
        assert cause.endswith(f"applied along {AXES[axis]} instead")


def test_a_merged_batchnorm_and_scale_before_a_hidden_layer(tmp_path):
    def port(x):
        return np.maximum(standardised(x, 3) * along(B, 3), 0)

    text = layer("bn", "BatchNorm", "data", "x") + layer("scale", "Scale", "x", "x")
    text += layer("out", "ReLU", "x")
    cause = cause_of(tmp_path, text, {"bn": [A, C, ONE], "scale": [B]}, port)
    assert (
        "the parameters of `bn` and `scale` for each channel are applied along the width" in cause
    )


def test_other_slopes_along_the_width_are_not_called_the_layers_own(tmp_path):
    def port(x):
        return np.where(x > 0, x, x * B)

    assert cause_of(tmp_path, layer("out", "PReLU", "data"), {"out": [A]}, port) is None


def test_onnx_slopes_of_one_axis(tmp_path):
    onnx = pytest.importorskip("onnx")
    pytest.importorskip("onnxruntime")
    make = onnx.helper
    data, out = (
        make.make_tensor_value_info(name, onnx.TensorProto.FLOAT, (1, 4, 5, 4))
        for name in ("data", "out")
    )
    node = make.make_node("PRelu", ["data", "slope"], ["out"])
    graph = make.make_graph(
        [node], "port", [data], [out], [onnx.numpy_helper.from_array(A, "slope")]
    )
    model = make.make_model(graph, ir_version=8, opset_imports=[make.make_opsetid("", 13)])
    onnx.save(model, path := tmp_path / "port.onnx")
    assert cause_of(tmp_path, layer("out", "PReLU", "data"), {"out": [A]}, path, "1, 4, 5, 4") == (
        "the port's values match if the slope for each channel is applied along the width "
        "(axis 3) instead"
    )
