"""`--precision`: what is narrowed, what stays exact, and how an int8 file is measured."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.export.reduced.movement import DetectionMovement, ValueMovement

onnx = pytest.importorskip("onnx")
onnxruntime = pytest.importorskip("onnxruntime")
pytestmark = pytest.mark.usefixtures("shared_runtimes")

FACES = Path(__file__).parents[2] / "examples" / "faces"
NET = """input: "data" input_shape { dim: 1 dim: 3 dim: 12 dim: 12 }
layer { name: "c1" type: "Convolution" bottom: "data" top: "c1"
        convolution_param { num_output: 32 kernel_size: 3 } }
layer { name: "bn" type: "BatchNorm" bottom: "c1" top: "c1" }
layer { name: "relu" type: "ReLU" bottom: "c1" top: "c1" }
layer { name: "c2" type: "Convolution" bottom: "c1" top: "c2"
        convolution_param { num_output: 32 kernel_size: 3 } }
layer { name: "prelu" type: "PReLU" bottom: "c2" top: "c2" }
layer { name: "fc" type: "InnerProduct" bottom: "c2" top: "fc"
        inner_product_param { num_output: 10 } }
"""
# The input is read both as values and as positions in a table.
POSITIONS = """input: "data" input_shape { dim: 1 dim: 4 }
layer { name: "fc" type: "InnerProduct" bottom: "data" top: "fc"
        inner_product_param { num_output: 3 } }
layer { name: "rows" type: "Embed" bottom: "data" top: "rows"
        embed_param { input_dim: 5000 num_output: 2 } }
"""


def samples(count=12, seed=0):
    return {"data": np.random.default_rng(seed).normal(size=(count, 3, 12, 12)).astype("f")}


def run(path, inputs):
    session = onnxruntime.InferenceSession(path)
    return dict(
        zip((x.name for x in session.get_outputs()), session.run(None, inputs), strict=True)
    )


def types_of(path):
    graph = onnx.shape_inference.infer_shapes(onnx.load(path)).graph
    values = (*graph.input, *graph.value_info, *graph.output)
    names = {x.name: onnx.TensorProto.DataType.Name(x.type.tensor_type.elem_type) for x in values}
    return names, {node.name: names[node.output[0]] for node in graph.node}


@pytest.fixture
def faces(tmp_path):
    """A folder of the example's picture, moved about."""
    cv2 = pytest.importorskip("cv2")
    (folder := tmp_path / "pictures").mkdir()
    picture = cv2.imread(str(FACES / "faces.png"))
    for shift in range(8):
        cv2.imwrite(str(folder / f"{shift}.png"), np.roll(picture, shift, (0, 1)))
    return folder


@pytest.mark.parametrize("form", [{}, {"opset": 11}, {"static": True, "opset": 13}])
def test_each_precision_is_smaller_and_keeps_float32_at_its_ends(files, form):
    net, weights, output = files(NET)
    sizes = {}
    for precision in ("float32", "float16", "int8"):
        document = cc.export_onnx(
            net, weights, output, precision=precision, inputs=samples(), **form
        )
        assert (document["ok"], document["precision"]) == (True, precision)
        tensors, _ = types_of(output)
        assert (tensors["data"], tensors["fc"]) == ("FLOAT", "FLOAT")
        sizes[precision] = output.stat().st_size
    assert sizes["float16"] < 0.55 * sizes["float32"]
    assert sizes["int8"] < 0.33 * sizes["float32"]


def test_float16_is_checked_in_both_precisions(files):
    net, weights, output = files(NET)
    document = cc.export_onnx(net, weights, output, precision="float16")
    assert {(x["precision"], x["ok"]) for x in document["checks"]} == {
        ("float32", True),
        ("float16", True),
    }
    assert types_of(output)[1]["c2"] == "FLOAT16"


@pytest.mark.parametrize("factor", [1e3, 1e-8])
def test_what_float16_cannot_hold_stays_float32(files, factor):
    net, weights, output = files(NET)
    size = np.random.default_rng(0).normal
    params = {"c2": size(size=(32, 32, 3, 3)) * factor, "c2:1": np.zeros(32)}
    document = cc.export_onnx(net, weights, output, precision="float16", params=params)
    _, nodes = types_of(output)
    assert (document["ok"], nodes["c1"], nodes["c2"]) == (True, "FLOAT16", "FLOAT")
    assert any("kept in float32" in note and "`c2`" in note for note in document["notes"])


@pytest.mark.parametrize("precision", ["float16", "int8"])
def test_positions_stay_exact(files, precision):
    net, weights, output = files(POSITIONS)
    places = {"data": np.random.default_rng(0).integers(2049, 5000, (8, 4)).astype("f")}
    cc.export_onnx(net, weights, output, precision=precision, inputs=places)
    expected = cc.forward(net, weights, places)["rows"]
    np.testing.assert_allclose(run(output, places)["rows"], expected, atol=2e-4)


@pytest.mark.parametrize("precision", ["float16", "int8"])
def test_a_detector_keeps_its_labels_and_its_stage(faces, tmp_path, precision):
    model = cc.Model(FACES / "deploy.prototxt", FACES / "faces.caffemodel")
    inputs = faces if precision == "int8" else faces / "0.png"
    document = model.export(output := tmp_path / "f.onnx", inputs, mean=128, precision=precision)
    blobs = model.forward(faces / "3.png", mean=128)
    rows = run(output, {"data": blobs["data"]})["detection_out"][0, 0]
    assert document["ok"]
    assert rows[rows[:, 2] > 0.5, :2].tolist() == [[0, 1], [0, 1]]
    stage = {kind for node, kind in types_of(output)[1].items() if node.startswith("detection_out")}
    assert stage == {"FLOAT", "INT64", "BOOL"}


def test_a_float16_files_stage_is_held_to_float32(tmp_path):
    model = cc.Model(FACES / "deploy.prototxt", FACES / "faces.caffemodel")
    model.export(output := tmp_path / "f.onnx", precision="float16")
    written = onnx.load(output)
    (suppression,) = (node for node in written.graph.node if node.op_type == "NonMaxSuppression")
    (limit,) = (x for x in written.graph.initializer if x.name == suppression.input[3])
    limit.raw_data = (onnx.numpy_helper.to_array(limit) + np.float32(0.01)).tobytes()
    onnx.save(written, output)
    assert model.compare(output)["ok"] is False


@pytest.mark.parametrize("static", [False, True])
def test_the_quantiser_takes_a_detector_as_the_manual_says(tmp_path, static):
    from onnxruntime.quantization import quantize_static

    pytest.importorskip("cv2")
    model = cc.Model(FACES / "deploy.prototxt", FACES / "faces.caffemodel")
    model.export(output := tmp_path / "f.onnx", static=static)
    feeds = {"data": model.forward(FACES / "faces.png", mean=128)["data"]}
    reader = SimpleNamespace(get_next=[None, feeds].pop)
    types = None if static else ["Conv", "Gemm"]
    quantize_static(output, tmp_path / "q.onnx", reader, op_types_to_quantize=types)
    exact, found = run(output, feeds), run(tmp_path / "q.onnx", feeds)
    for name, values in exact.items():
        assert np.linalg.norm(found[name] - values) < 0.1 * np.linalg.norm(values)


def test_int8_is_measured_on_samples_that_did_not_calibrate_it(files):
    net, weights, output = files(NET)
    given = samples(8)
    given["data"][[3, 7]] *= 50  # the two that are held out
    with pytest.warns(UserWarning, match="`fc` moved by more than 25%"):
        document = cc.export_onnx(net, weights, output, precision="int8", inputs=given)
    held_out = {"data": given["data"][[3, 7]]}
    caffe, found = cc.forward(net, weights, held_out)["fc"], run(output, held_out)["fc"]
    (measured,) = document["measurements"]
    assert (document["ok"], measured["samples"]) == (None, 2)
    error = np.linalg.norm(found - caffe) / np.linalg.norm(caffe)
    assert measured["outputs"]["fc"]["relative_error"] == pytest.approx(error, rel=0.01)


def test_a_grouped_deconvolution_is_left_out_of_int8(files):
    grouped = """layer { name: "up" type: "Deconvolution" bottom: "c2" top: "up"
                         convolution_param { num_output: 4 kernel_size: 2 group: 2 } }"""
    net, weights, output = files(NET + grouped)
    assert cc.export_onnx(net, weights, output, precision="int8", inputs=samples())["ok"]


def test_int8_gives_the_same_bytes_again(files):
    net, weights, output = files(NET)
    written = set()
    for _ in range(2):
        cc.export_onnx(net, weights, output, precision="int8", inputs=samples())
        written.add(output.read_bytes())
    assert len(written) == 1


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"precision": "int4"}, "must be one of float32, float16, int8"),
        ({"precision": "int8"}, "needs pictures to calibrate on"),
        ({"precision": "int8", "inputs": samples(1)}, "gives 1 distinct sample"),
        ({"precision": "int8", "inputs": {"data": np.ones((9, 3, 12, 12))}}, "gives 1 distinct"),
        ({"precision": "int8", "inputs": {"data": np.full((2, 3, 12, 12), np.nan)}}, "not finite"),
    ],
)
def test_a_bad_combination_writes_nothing(files, keywords, words):
    net, weights, output = files(NET)
    with pytest.raises(cc.InputError, match=words):
        cc.export_onnx(net, weights, output, **keywords)
    assert not output.parent.exists()


def test_a_copy_of_a_picture_is_not_held_out(faces, tmp_path):
    for number in range(8):
        shutil.copy(faces / f"{number}.png", faces / f"copy of {number}.png")
    model = cc.Model(FACES / "deploy.prototxt", FACES / "faces.caffemodel")
    document = model.export(tmp_path / "f.onnx", faces, mean=128, precision="int8", static=True)
    assert "calibrated on 6 pictures" in document["notes"]
    assert document["measurements"][0]["samples"] == 2


def test_a_lost_or_relabelled_detection_counts():
    rows = np.array([[0, 1, 0.9, 0, 0, 0.4, 0.4], [0, 1, 0.6, 0.5, 0.5, 1, 1]])
    moved, found = DetectionMovement(), rows - [[0, 0, 0.1, 0, 0, 0, 0], [0, 0.014, 0, 0, 0, 0, 0]]
    moved.add(rows, found)
    assert [moved.figures[key] for key in ("detections", "kept", "gained")] == [2, 1, 1]
    assert moved.figures["largest_score_change"] == pytest.approx(0.1)
    assert moved.doubt


def test_a_nan_is_a_doubt_and_valid_json():
    (moved := ValueMovement()).add(np.ones((1, 2)), np.array([[1, np.nan]]))
    assert moved.doubt
    assert json.loads(json.dumps(moved.figures, allow_nan=False))["largest_error"] is None
