"""`export` and `cc.export_onnx`, as a user meets them."""

import hashlib
import json
import os
from collections import Counter
from importlib import import_module

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.export import draft
from caffe_conformance.export.converter import onnx_file
from caffe_conformance.export.converter.caffe import elementwise
from caffe_conformance.export.converter.forks import detection_output
from caffe_conformance.export.converter.tensor import op
from tests.onnx_runtimes import shared_runtime

onnx = pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")

pytestmark = pytest.mark.usefixtures("shared_runtimes")


def layer(name, kind, bottoms, settings="", top=None):
    wiring = " ".join(f'bottom: "{bottom}"' for bottom in bottoms.split())
    return f'layer {{ name: "{name}" type: "{kind}" {wiring} top: "{top or name}" {settings} }}\n'


def image(*shape):
    return layer("data", "Input", "", f"input_param {{ shape {{ dim: {list(shape)} }} }}")


CONV = layer("conv", "Convolution", "data", "convolution_param { num_output: 4 kernel_size: 3 }")
BODY = (
    image(1, 3, 12, 12)
    + CONV
    + layer("bn", "BatchNorm", "conv", top="conv")
    + layer("scale", "Scale", "conv", "scale_param { bias_term: true }", top="conv")
    + layer("relu", "ReLU", "conv", top="conv")
    + layer("pool", "Pooling", "conv", "pooling_param { pool: MAX kernel_size: 3 stride: 2 }")
)
CLASSIFIER = (
    BODY
    + layer("fc", "InnerProduct", "pool", "inner_product_param { num_output: 16 }")
    + layer("drop", "Dropout", "fc", top="fc")
    + layer("prob", "Softmax", "fc")
)


def run(path, inputs, runtime="onnxruntime"):
    return shared_runtime(runtime).model(path)({k: np.float32(v) for k, v in inputs.items()})


def noise(*shape):
    return np.random.default_rng(1).standard_normal(shape)


def test_a_classifier_becomes_a_plain_checked_file(files, cli):
    net, weights, path = files(CLASSIFIER)
    done = cli("export", net, "--weights", weights, "-o", path, "--format", "json")
    assert done.returncode == 0, done.stderr
    document = json.loads(done.stdout)
    assert document["ok"] is True
    assert document["inputs"] == {"data": ["batch", 3, 12, 12]}
    assert document["outputs"] == {"prob": ["batch", 16]}
    assert [check["input_shapes"]["data"][0] for check in document["checks"]] == [1, 2]
    assert os.listdir(path.parent) == [path.name]  # noqa: PTH208

    onnx.checker.check_model(path, full_check=True)
    model = onnx.load(path)
    assert [(each.domain, each.version) for each in model.opset_import] == [("", 18)]
    assert [(node.op_type, node.output[0]) for node in model.graph.node] == [
        ("Reshape", "data/Reshape"),
        ("Reshape", "data/Reshape_1"),
        ("Reshape", "data/Reshape_2"),
        ("Conv", "conv"),
        ("BatchNormalization", "scale"),
        ("Relu", "relu"),
        ("MaxPool", "pool"),
        ("Reshape", "fc/Reshape"),
        ("Gemm", "fc"),
        ("Softmax", "prob"),
    ]
    assert {entry.key: entry.value for entry in model.metadata_props} == {
        "caffe.prototxt_sha256": hashlib.sha256(net.read_bytes()).hexdigest(),
        "caffe.weights_sha256": hashlib.sha256(weights.read_bytes()).hexdigest(),
        "caffe.dialect": "caffe-1.0",
        "caffe.phase": "TEST",
        "caffe_conformance.version": cc.__version__,
    }
    inputs = {"data": noise(5, 3, 12, 12)}
    np.testing.assert_allclose(
        run(path, inputs)["prob"], cc.forward(net, weights, inputs)["prob"], rtol=1e-4
    )

    again = path.with_name("again.onnx")
    cc.export_onnx(net, weights, again)  # another process, and so another hash seed
    assert again.read_bytes() == path.read_bytes()


def test_the_quantiser_accepts_the_file(files):
    net, weights, path = files(CLASSIFIER)
    cc.export_onnx(net, weights, path)
    quantization = import_module("onnxruntime.quantization")
    inputs = {"data": np.float32(noise(8, 3, 12, 12))}

    class Batches(quantization.CalibrationDataReader):
        batches = iter([inputs])

        def get_next(self):
            return next(self.batches, None)

    fused, small = path.with_name("fused.onnx"), path.with_name("int8.onnx")
    quantization.quant_pre_process(path, fused, skip_symbolic_shape=True)
    quantization.quantize_static(fused, small, Batches(), per_channel=True)
    counts = Counter(node.op_type for node in onnx.load(small).graph.node)
    assert counts["QuantizeLinear"] and not counts["BatchNormalization"]  # noqa: PT018
    np.testing.assert_allclose(run(small, inputs)["prob"], run(path, inputs)["prob"], atol=0.05)


def test_large_weights_go_to_a_file_beside_the_model(files, monkeypatch):
    monkeypatch.setattr(onnx_file.write_model, "__defaults__", (4000,))
    net, weights, path = files(CLASSIFIER)
    document = cc.export_onnx(net, weights, path)
    assert document["files"] == [str(path), f"{path}.data"]
    assert path.stat().st_size < 4000
    onnx.checker.check_model(path, full_check=True)
    inputs = {"data": noise(1, 3, 12, 12)}
    np.testing.assert_allclose(
        run(path, inputs)["prob"], cc.forward(net, weights, inputs)["prob"], rtol=1e-4
    )


def test_a_file_that_fails_its_check_is_not_left(files, monkeypatch):
    monkeypatch.setattr(elementwise, "leaky_relu", lambda call, _: op("Abs", call.x))
    net, weights, path = files(CLASSIFIER)
    path.parent.mkdir()
    path.write_bytes(earlier := b"\x08\x08\x12\x11caffe-conformance")
    with pytest.raises(cc.Unsupported, match="nothing was written.*onnxruntime"):  # noqa: RUF043
        cc.export_onnx(net, weights, path)
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == earlier


def test_a_train_val_net_exports_as_its_inference_part(checkout, tmp_path, cli):
    lenet, path = checkout / "examples/lenet", tmp_path / "lenet.onnx"
    command = [
        "export",
        lenet / "lenet.prototxt",
        "--weights",
        lenet / "lenet.caffemodel",
        "-o",
        path,
    ]
    done = cli(*command)
    assert (done.returncode, "--data-shape" in done.stderr) == (2, True)
    done = cli(*command, "--data-shape", "mnist=1,28,28")
    assert done.returncode == 0, done.stderr
    assert "left out what only scores the net: `accuracy` and `loss`" in done.stdout
    assert "became the input `data`; the model does not apply its `scale`" in done.stdout
    assert run(path, {"data": noise(3, 1, 28, 28)})["ip2"].shape == (3, 10)


def test_a_crop_and_the_weights_give_a_data_layer_its_shape(files):
    net, weights, path = files(image(1, 1, 9, 9) + CONV)
    settings = (
        'top: "label" data_param { source: "gone" batch_size: 50 } transform_param { crop_size: 9 }'
    )
    net.write_text(f'layer {{ name: "lmdb" type: "Data" top: "data" {settings} }}' + CONV)
    assert cc.export_onnx(net, weights, path)["inputs"] == {"data": ["batch", 1, "height", "width"]}


def test_missing_weights_are_an_error_unless_seeded(files):
    net, weights, path = files(CLASSIFIER, without=["fc"])
    with pytest.raises(cc.InputError, match="no weights for `conv` and 3 other layers"):
        cc.export_onnx(net, None, path)
    with pytest.raises(cc.InputError, match="has no weights for `fc`"):
        cc.export_onnx(net, weights, path)
    assert not path.exists()
    document = cc.export_onnx(net, weights, path, seeded_weights=True, seed=3)
    assert document["notes"] == [
        "the weights of 1 layer are random, from seed 3",
        "any other size is an error, since the height and width are fixed by `fc` (InnerProduct): "
        "its 16x100 parameter fits one size of its bottom",
    ]
    assert document["metadata"]["caffe.weights_seed"] == "3"


def test_a_bilinear_filler_needs_no_weights(files):
    settings = """convolution_param { num_output: 3 group: 3 kernel_size: 4 stride: 2
                  bias_term: false weight_filler { type: "bilinear" } }"""
    net, _, path = files(image(1, 3, 4, 4) + layer("up", "Deconvolution", "data", settings))
    assert cc.export_onnx(net, None, path)["ok"] is True


def test_shared_weights_are_stored_once(files):
    settings = 'param { name: "w" } inner_product_param { num_output: 4 bias_term: false }'
    text = image(1, 4) + layer("a", "InnerProduct", "data", settings)
    net, weights, path = files(text + layer("b", "InnerProduct", "a", settings), without=["b"])
    cc.export_onnx(net, weights, path)
    stored = onnx.load(path).graph.initializer
    assert [each.name for each in stored if each.data_type == onnx.TensorProto.FLOAT] == [
        "a/weights"
    ]


def test_a_refusal_names_the_layer_the_setting_and_the_outputs_before_it(checkout, tmp_path, cli):
    faces, net, path = checkout / "examples/faces", tmp_path / "eta.prototxt", tmp_path / "m.onnx"
    text = (faces / "deploy.prototxt").read_text()
    net.write_text(text.replace("nms_threshold: 0.3", "nms_threshold: 0.7 eta: 0.9"))
    command = ["export", net, "--weights", faces / "faces.caffemodel", "-o", path]
    done = cli(*command)
    assert done.returncode == 2
    assert "cannot export `detection_out` (DetectionOutput): `nms_param.eta: 0.9`" in done.stderr
    assert "`--outputs loc_flat,prob_flat,priors` would stop before it" in done.stderr
    assert list(tmp_path.iterdir()) == [net]
    assert cli(*command, "--outputs", "loc_flat,prob_flat,priors").returncode == 0


@pytest.mark.parametrize(
    ("kind", "settings"), [("Python", 'python_param { module: "m" layer: "L" }'), ("Odd", "")]
)
def test_an_unknown_layer_is_refused_and_the_part_before_it_exports(files, kind, settings):
    net, weights, path = files(BODY)
    net.write_text(BODY + layer("odd", kind, "pool", settings) + layer("y", "TanH", "odd"))
    with pytest.raises(cc.Unsupported, match=rf"`odd` \({kind}\).*`outputs=\[.pool.\]`"):
        cc.export_onnx(net, weights, path)
    assert cc.export_onnx(net, weights, path, outputs=["pool"])["ok"] is True


def test_dynamic_size_is_checked_at_odd_sizes_or_refused(files):
    net, weights, path = files(CLASSIFIER)
    with pytest.raises(cc.Unsupported, match=r"fixed by `fc` \(InnerProduct\).*outputs=\[.pool.\]"):
        cc.export_onnx(net, weights, path, dynamic_size=True)
    document = cc.export_onnx(net, weights, path, dynamic_size=True, outputs=["pool"])
    assert document["inputs"] == {"data": ["batch", 3, "height", "width"]}
    planes = {tuple(check["input_shapes"]["data"][2:]) for check in document["checks"]}
    assert len(planes) >= 3
    assert any(height % 2 and width % 2 for height, width in planes)


@pytest.mark.parametrize("runtime", ["onnxruntime", "opencv5"])
def test_a_detector_takes_any_batch_and_size(checkout, tmp_path, request, runtime):
    if runtime == "opencv5":
        request.getfixturevalue("opencv5_python")
    cv2 = pytest.importorskip("cv2")
    faces, path = checkout / "examples/faces", tmp_path / "faces.onnx"
    model = (faces / "deploy.prototxt", faces / "faces.caffemodel")
    picture = cv2.imread(str(faces / "faces.png")).transpose(2, 0, 1) - 128.0
    cc.export_onnx(*model, path, dynamic_size=True, inputs={"data": picture[None]})
    wide = np.pad(picture, ((0, 0), (0, 5), (11, 20)), "edge")
    blank = np.zeros_like(wide)
    for batch, rows in (([wide, blank, wide], 4), ([blank, blank], 2)):
        inputs = {"data": np.stack(batch)}
        expected = cc.forward(*model, inputs, "ssd")["detection_out"]
        assert expected.shape == (1, 1, rows, 7)
        answer = run(path, inputs, runtime)["detection_out"]
        np.testing.assert_allclose(answer, expected, atol=1e-5, strict=True)


@pytest.mark.parametrize("runtime", ["onnxruntime", "opencv5"])
def test_a_detector_that_finds_nothing_in_noise_is_proven_all_the_same(
    checkout, tmp_path, request, monkeypatch, runtime
):
    if runtime == "opencv5":
        request.getfixturevalue("opencv5_python")
    faces, net, path = checkout / "examples/faces", tmp_path / "shy.prototxt", tmp_path / "m.onnx"
    head, tail = (faces / "deploy.prototxt").read_text().rsplit("layer {", 1)
    faint = layer("faint", "Power", "prob_flat", "power_param { scale: 0.001 }")
    copy = layer("scores", "Dropout", "faint")
    net.write_text(head + faint + copy + "layer {" + tail.replace("prob_flat", "scores"))
    document = cc.export_onnx(net, faces / "faces.caffemodel", path, runtimes=[runtime])
    assert all(check["ok"] for check in document["checks"])
    fed = {
        (check["runtime"], check["input_shapes"]["data"][0])
        for check in document["checks"]
        if "stage alone" in check["inputs"]
    }
    assert fed == {(check["runtime"], batch) for check in document["checks"] for batch in (1, 2)}
    assert document["ok"] is True

    monkeypatch.setattr(detection_output, "_survivors", lambda _, __, passed, ___: passed)
    with pytest.raises(cc.Unsupported, match="first diverges at `detection_out`"):
        cc.export_onnx(net, faces / "faces.caffemodel", path)


def test_a_detector_whose_file_keeps_one_detection_too_few_is_refused(
    checkout, tmp_path, monkeypatch
):
    faces, best = checkout / "examples/faces", detection_output._best_of_each_image
    monkeypatch.setattr(detection_output, "_best_of_each_image", lambda *x: best(*x[:3], x[3] - 1))
    with pytest.raises(cc.Unsupported, match="first diverges at `detection_out`"):
        cc.export_onnx(faces / "deploy.prototxt", faces / "faces.caffemodel", tmp_path / "m.onnx")


def test_priors_that_are_an_input_are_seeded_as_boxes(files):
    shapes = {"loc": [1, 40], "conf": [1, 20], "priors": [1, 2, 40]}
    text = "".join(f'input: "{k}" input_shape {{ dim: {dim} }}\n' for k, dim in shapes.items())
    settings = "detection_output_param { num_classes: 2 code_type: CENTER_SIZE }"
    net, _, path = files(text + layer("y", "DetectionOutput", "loc conf priors", settings), "ssd")
    assert cc.export_onnx(net, None, path)["ok"] is True


def test_a_batch_that_the_net_fixes_is_noted(files):
    reshape = layer("y", "Reshape", "pool", "reshape_param { shape { dim: 1 dim: 100 } }")
    document = cc.export_onnx(*files(BODY + reshape))
    assert document["inputs"] == {"data": [1, 3, 12, 12]}
    assert document["notes"][0].startswith("the batch is fixed by `y` (Reshape)")


def test_streams_are_the_batch_of_a_recurrent_net(files):
    markers = layer("cont", "Input", "", "input_param { shape { dim: 3 dim: 2 } }")
    lstm = layer("y", "LSTM", "data cont", "recurrent_param { num_output: 4 }")
    document = cc.export_onnx(*files(image(3, 2, 5) + markers + lstm))
    assert document["inputs"] == {"data": [3, "batch", 5], "cont": [3, "batch"]}


def test_an_input_that_is_changed_in_place_gives_a_renamed_output(files):
    net, _, path = files(image(1, 5) + layer("relu", "ReLU", "data", top="data"))
    document = cc.export_onnx(net, None, path)
    assert (list(document["outputs"]), document["ok"]) == (["data_out"], True)


def test_a_layer_of_your_own_brings_its_form(files, cli, tmp_path):
    net, weights, path = files(BODY)
    net.write_text(BODY + layer("y", "Softsign", "pool"))
    own = tmp_path / "softsign.py"
    source = """import caffe_conformance as cc
class Softsign(cc.Layer):
    def forward(self, bottoms, params):
        return [bottoms[0] / (1 + abs(bottoms[0]))]
"""
    form = "    def onnx(self, node, bottoms, params):\n        return [node('{}', bottoms[0])]\n"
    for text, status in (
        (source, 2),
        (source + form.format("Tanh"), 1),
        (source + form.format("Softsign"), 0),
    ):
        own.write_text(text)
        done = cli("export", net, "--weights", weights, "-o", path, "--layers", own)
        assert (done.returncode, path.exists()) == (status, status == 0), done.stderr


def test_bad_usage_is_one_plain_error(files, cli):
    net, weights, path = files(BODY)
    for arguments, says in (
        (["-o", weights], "would replace"),
        (["-o", path, "--runtime", "opencv"], "opencv5"),
        (["-o", path, "--runtime", "opencv5@/no/python"], "opencv-python-headless>=5"),
        (["-o", path, "--outputs", "pol"], "pool"),
        (["-o", net / "model.onnx"], "cannot write"),
    ):
        done = cli("export", net, "--weights", weights, *arguments)
        assert (done.returncode, says in done.stderr, path.exists()) == (2, True, False), (
            done.stderr
        )


@pytest.mark.parametrize(
    "name", ["mtcnn_det4", "res10_ssd", "ultraface_slim", "yolov3_nano", "yunet_v1"]
)
def test_public_models_give_their_recorded_outputs(
    recordings, opencv5_python, tmp_path, monkeypatch, name
):
    folder, path = recordings / "models" / name, tmp_path / "model.onnx"
    # The recording is the check here, so the slower one on seeded inputs is left out.
    monkeypatch.setattr(draft, "verify", lambda *_: ())
    cc.export_onnx(folder / "deploy.prototxt", folder / "weights.caffemodel", path)
    recorded = np.load(folder / "expected.npz")
    inputs = {key[6:]: recorded[key] for key in recorded if key.startswith("input:")}
    expected = {key[7:]: recorded[key] for key in recorded if key.startswith("output:")}
    for runtime in ("onnxruntime", "opencv5"):
        answer = run(path, inputs, runtime)
        assert answer.keys() == expected.keys()
        for blob, values in expected.items():
            np.testing.assert_allclose(answer[blob], values, rtol=1e-4, atol=1e-4, strict=True)
