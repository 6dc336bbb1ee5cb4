"""At any size, an exported file gives Caffe's values or an error."""

import itertools
from importlib import import_module

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.export.converter.conversion import convert
from caffe_conformance.export.converter.onnx_file import write_model
from caffe_conformance.harness.onnx_runtimes.session import RunFailed
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.seeding import seeded_weights
from caffe_conformance.spec.dialects import dialect_named
from caffe_conformance.spec.options import NetOptions
from tests.export.nets import conv, dense, image, layer, noise, pool

pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")


X = image(1, 2, 8, 8)
ROUNDED_APART = (
    X + conv("a", "x", "kernel_size: 2 stride: 2") + pool("b", "x", "kernel_size: 2 stride: 2")
)
DOWN_AND_UP = (
    X
    + conv("a", "x", "kernel_size: 2 stride: 2")
    + conv("b", "a", "kernel_size: 2 stride: 2", "Deconvolution")
)
FREE = {
    "sum": ROUNDED_APART + layer("y", "Eltwise", "a b"),
    "scale": ROUNDED_APART + layer("y", "Scale", "b a", "scale_param { axis: 0 }"),
    "bias": ROUNDED_APART + layer("y", "Bias", "b a", "bias_param { axis: 0 }"),
    "crop": DOWN_AND_UP + layer("y", "Crop", "b x"),
    "equal slices": X + layer("y", "Slice", "x", 'top: "z" slice_param { axis: 3 }'),
    "slice points": X + layer("y", "Slice", "x", 'top: "z" slice_param { axis: 2 slice_point: 3 }'),
    "window that almost fits": X + conv("y", "x", "kernel_size: 4 stride: 3"),
    "too small": X + pool("a", "x", "kernel_size: 4") + conv("y", "a", "kernel_size: 1 pad: 1"),
    "reshape": X + layer("y", "Reshape", "x", "reshape_param { shape { dim: [0, -1, 4] } }"),
    "global pooling": X + pool("a", "x", "pool: AVE global_pooling: true") + dense("a"),
}
PLANES = [*itertools.product((2, 3, 8), repeat=2), (4, 16), (16, 4), (7, 10), (12, 9)]


def converted(tmp_path, text, dialect="caffe-1.0", opset=18):
    (tmp_path / "net.prototxt").write_text(text)
    model = LoadedNet.load(tmp_path / "net.prototxt", None, NetOptions(dialect_named(dialect)))
    model = model.with_weights(seeded_weights(model, noise(model.inputs), 0))
    conversion = convert(model.net, model.weights, model.net.outputs, opset=opset)
    write_model(conversion.graph, tmp_path / "m.onnx", {})
    return model, conversion


@pytest.mark.parametrize(
    ("name", "opset"),
    # Opset 11 has no maximum of integers, on which these guards rest.
    [*((name, 18) for name in FREE), ("too small", 11), ("window that almost fits", 11)],
)
def test_a_free_file_runs_at_just_the_sizes_that_caffe_takes(tmp_path, runtime, name, opset):
    model, conversion = converted(tmp_path, FREE[name], opset=opset)
    assert conversion.graph.inputs["x"][2:] == ("height", "width")
    exported = runtime.model(tmp_path / "m.onnx")
    for plane in PLANES:
        inputs = noise({"x": (1, 2, *plane)})
        try:
            blobs = model.forward(inputs)
        except (cc.Rejected, cc.InputError):
            blobs = {}
        if not (blobs and all(each.size for each in blobs.values())):
            with pytest.raises(RunFailed, match="refuses the model"):
                exported(inputs)
            # After an error, OpenVINO keeps some of the shapes that led to it.
            exported = runtime.model(tmp_path / "m.onnx")
        else:
            np.testing.assert_allclose(exported(inputs)["y"], blobs["y"], atol=1e-4, strict=True)


@pytest.mark.parametrize("body", [dense("x"), conv("a", "x", "kernel_size: 1") + dense("a")])
def test_a_fixed_file_gives_an_error_at_any_other_size(tmp_path, runtime, body):
    _, conversion = converted(tmp_path, image(1, 2, 4, 6) + body)
    assert conversion.graph.inputs == {"x": ("batch", 2, 4, 6)}
    exported = runtime.model(tmp_path / "m.onnx")
    for shape in ((1, 2, 6, 4), (1, 2, 8, 6), (1, 2, 4, 12), (2, 2, 2, 6), (1, 4, 4, 6)):
        with pytest.raises(RunFailed, match="refuses the model"):
            exported(noise({"x": shape}))
    assert exported(noise({"x": (3, 2, 4, 6)}))["y"].shape == (3, 3)


def test_inputs_that_share_a_size_are_not_broadcast(tmp_path, runtime):
    converted(tmp_path, X + image(1, 2, 8, 8, name="w") + layer("y", "Eltwise", "x w"))
    exported = runtime.model(tmp_path / "m.onnx")
    for other in ((1, 2, 5, 6), (2, 2, 1, 6)):
        with pytest.raises(RunFailed, match="refuses the model"):
            exported(noise({"x": (2, 2, 5, 6), "w": other}))


def test_regions_are_pooled_from_a_map_of_any_size(tmp_path, runtime):
    pooling = layer("y", "ROIPooling", "x rois", "roi_pooling_param { pooled_h: 2 pooled_w: 3 }")
    text = X + image(1, 5, name="rois") + pooling
    model, _ = converted(tmp_path, text, "caffe-1.0+fast-rcnn")
    exported = runtime.model(tmp_path / "m.onnx")
    regions = {"rois": np.float32([[0, 1, 2, 120, 17], [0, 0, 0, 3, 4]])}
    inputs = noise({"x": (1, 2, 21, 127)}) | regions
    np.testing.assert_array_equal(exported(inputs)["y"], model.forward(inputs)["y"])
    with pytest.raises(RunFailed, match="refuses the model"):
        exported(noise({"x": (1, 2, 21, 128)}) | regions)


def test_one_side_is_free_if_a_layer_fixes_only_the_other(tmp_path):
    columns = layer("a", "Permute", "x", "permute_param { order: [0, 3, 1, 2] }")
    _, conversion = converted(tmp_path, X + columns + dense("a", axis=2), "ssd")
    assert conversion.graph.inputs == {"x": ("batch", 2, 8, "width")}
    assert list(conversion.fixed_by) == ["height"]


def test_a_residual_block_needs_no_guard(tmp_path):
    branches = conv("a", "x", "kernel_size: 3 pad: 1 stride: 2") + conv(
        "b", "x", "kernel_size: 1 stride: 2"
    )
    _, conversion = converted(tmp_path, X + branches + layer("y", "Eltwise", "a b"))
    assert [node.op_type for node in conversion.graph.nodes] == ["Reshape", "Conv", "Conv", "Add"]


def test_a_net_with_a_placeholder_size_takes_a_picture_and_is_proven_at_real_sizes(
    checkout, tmp_path, cli
):
    pytest.importorskip("cv2")
    net = tmp_path / "net.prototxt"
    net.write_text(image(1, 3, 1, 1) + conv("y", "x", "kernel_size: 3 pad: 1"))
    document = cc.export_onnx(net, None, tmp_path / "m.onnx", seeded_weights=True)
    assert document["inputs"] == {"x": ["batch", 3, "height", "width"]}
    planes = {tuple(check["input_shapes"]["x"][2:]) for check in document["checks"]}
    assert len(planes) >= 3
    assert min(map(min, planes)) >= 32
    picture = checkout / "examples/faces/faces.png"
    done = cli("export", net, "--seeded-weights", "--input", picture, "-o", tmp_path / "m.onnx")
    assert done.returncode == 0, done.stderr
    height, width, _ = import_module("cv2").imread(str(picture)).shape
    assert f"x [1, 3, {height}, {width}]" in done.stdout
