"""A static file has fixed sizes and plain operators, and its stage file completes a detector."""

import json
import re

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.export.stage_file import described
from caffe_conformance.harness.library.case import Values
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.onnx_runtimes.session import RunFailed
from caffe_conformance.inference import folding
from caffe_conformance.inference.engine.inputs import as_blobs, request_net
from caffe_conformance.spec.contract import Suite
from tests.export.nets import CHECKOUT, FACES, conv, dense, image, layer, noise
from tests.onnx_runtimes import shared_runtime

onnx = pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")
pytestmark = pytest.mark.usefixtures("shared_runtimes")

NORMALISED = (
    image(1, 2, 4, 6)
    + conv("c", "x", "kernel_size: 1")
    + layer("n", "BatchNorm", "c")
    + layer("s", "Scale", "n", "scale_param { bias_term: true }")
    + layer("y", "ReLU", "s")
)


@pytest.fixture(scope="module")
def decode():
    page = (CHECKOUT / "docs" / "export.md").read_text()
    (code,) = re.findall(r"(?s)<!-- file: ssd_decoder.py -->\n```python\n(.*?)```", page)
    exec(code, names := {})
    return names["decode"]


def operators(path):
    return [node.op_type for node in onnx.load(path).graph.node]


def test_batch_norm_is_folded_and_no_tensor_has_the_name_of_a_lost_value(files):
    net, weights, output = files(NORMALISED)
    document = cc.export_onnx(net, weights, output, static=True)
    assert (document["ok"], document["inputs"]) == (True, {"x": [1, 2, 4, 6]})
    assert operators(output) == ["Reshape"] * 4 + ["Conv", "Relu"]
    assert [node.output[0] for node in onnx.load(output).graph.node[4:]] == ["s", "y"]
    assert document["files"] == [str(output)]


def test_a_value_that_is_asked_for_is_not_folded_away(files):
    net, weights, output = files(NORMALISED)
    document = cc.export_onnx(net, weights, output, static=True, outputs=["c", "y"])
    assert document["ok"]
    assert "BatchNormalization" in operators(output)
    assert any("`c` is an output" in note for note in document["notes"])


def test_the_check_is_against_the_net_before_folding(files, monkeypatch):
    monkeypatch.setattr(folding, "_scaled", lambda host, weights, factors: weights)
    net, weights, output = files(NORMALISED)
    with pytest.raises(cc.Unsupported, match="failed its check"):
        cc.export_onnx(net, weights, output, static=True)
    assert not output.exists()


@pytest.mark.parametrize(
    "body", [dense("x"), layer("y", "PReLU", "x"), conv("y", "x", "kernel_size: 1")]
)
def test_any_other_size_is_an_error(files, runtime, body):
    net, weights, output = files(image(2, 2, 4, 6) + body)
    cc.export_onnx(net, weights, output, static=True, opset=11)
    assert len(runtime.model(output)(noise({"x": (2, 2, 4, 6)}))["y"]) == 2
    for shape in (
        (2, 2, 6, 4),
        (1, 2, 4, 6),
        (4, 2, 2, 6),
        (2, 1, 4, 6),
        (2, 2, 4, 1),
        (2, 4, 6, 2),
    ):
        with pytest.raises(RunFailed, match="refuses the model"):
            runtime.model(output)(noise({"x": shape}))


class Halves(cc.Layer):
    def forward(self, bottoms, params):
        return [bottoms[0] + 0.5]

    def onnx(self, node, bottoms, params):
        shape = node("Shape", node("Relu", bottoms[0]))
        return [node("Add", bottoms[0], node("Expand", 0.5, shape))]


def test_the_shapes_in_a_users_own_form_are_computed(tmp_path):
    net, output = tmp_path / "net.prototxt", tmp_path / "m.onnx"
    net.write_text(image(1, 5) + layer("y", "Halves", "x"))
    assert cc.Model(net, layers=[Halves]).export(output, static=True)["ok"]
    assert operators(output) == ["Reshape", "Reshape", "Add"]


def test_a_placeholder_size_must_be_replaced(files):
    net, weights, output = files(image(1, 3, 1, 1) + conv("y", "x", "kernel_size: 1"))
    with pytest.raises(cc.Unsupported, match=re.escape('input_shapes={"x": [1, 3, H, W]}')):
        cc.export_onnx(net, weights, output, static=True)
    for shape in ([1, 3, 5, 7], [1, 3, 1, 1]):
        document = cc.export_onnx(net, weights, output, static=True, input_shapes={"x": shape})
        assert document["inputs"] == {"x": shape}


def test_static_and_free_sizes_exclude_each_other(files):
    net, weights, output = files(NORMALISED)
    with pytest.raises(cc.InputError, match="static=True fixes every size"):
        cc.export_onnx(net, weights, output, static=True, dynamic_size=True)
    assert not output.parent.exists()


def test_a_stage_with_nothing_before_it_is_refused(files):
    net, weights, output = files(image(3, 2) + image(3, name="k") + layer("y", "Filter", "x k"))
    with pytest.raises(cc.Unsupported, match="nothing is computed before it"):
        cc.export_onnx(net, weights, output, static=True)


def test_the_stage_file_replaces_only_a_stage_file(tmp_path):
    output, stage = tmp_path / "m.onnx", tmp_path / "m.stage.json"
    stage.write_text('{"mine": 1}')
    with pytest.raises(cc.InputError, match="would replace it"):
        cc.export_onnx(*FACES, output, static=True)
    assert (output.exists(), stage.read_text()) == (False, '{"mine": 1}')
    stage.unlink()
    for _ in range(2):
        assert cc.export_onnx(*FACES, output, static=True)["files"] == [str(output), str(stage)]


@pytest.mark.filterwarnings("ignore:.*U103")
def test_the_stage_file_has_the_settings_that_a_proposal_layer_assumes(files):
    python = 'module: "rpn.proposal_layer" layer: "ProposalLayer" param_str: "feat_stride: 4"'
    net, weights, output = files(
        image(1, 2, 4, 4)
        + image(1, 3, name="info")
        + layer("a", "Convolution", "x", "convolution_param { num_output: 18 kernel_size: 1 }")
        + layer("b", "Convolution", "x", "convolution_param { num_output: 36 kernel_size: 1 }")
        + layer("rois", "Python", "a b info", f"python_param {{ {python} }}")
        + layer("y", "ROIPooling", "a rois", "roi_pooling_param { pooled_h: 2 pooled_w: 2 }"),
        dialect="caffe-1.0+fast-rcnn",
    )
    document = cc.export_onnx(net, weights, output, "caffe-1.0+fast-rcnn", static=True)
    assert (document["ok"], list(document["outputs"])) == (True, ["a", "b"])
    assert any("and so lacks `y`; export" in note for note in document["notes"])
    (stage,) = json.loads(output.with_suffix(".stage.json").read_text())["layers"]
    settings = stage["settings"]
    assert (settings["stride"], settings["post_nms_top_n"], len(settings["anchors"])) == (4, 300, 9)


def test_the_stage_of_another_fork_has_its_own_settings():
    layers = (
        each
        for case in load_cases()
        if case.id.startswith(("layers/opencv/propos", "layers/ctpn/propos"))
        for each in request_net(case.request(next(iter(case.expectations)))).layers
        if each.known_kind.size_depends_on_data
    )
    settings = {each.type: described(each, {})["settings"] for each in layers}
    assert "base_size" in settings["Proposal"]
    assert "anchors" not in settings["Python"]


def found_by(rows):
    return rows.reshape(-1, 7)[rows.reshape(-1, 7)[:, 1] >= 0]


def test_the_manuals_decoder_follows_every_setting(decode):
    compared = 0
    for case in load_cases():
        dialect, expectation = next(iter(case.expectations.items()))
        if case.suite is not Suite.LAYERS or not isinstance(expectation.expected, Values):
            continue
        request = case.request(dialect)
        *before, last = request_net(request).layers
        is_alone = not any(each.bottoms for each in before)
        if last.type == "DetectionOutput" and len(last.bottoms) == 3 and is_alone:
            stage = json.loads(json.dumps({"layers": [described(last, {})], "constants": {}}))
            if "opencv" in request.dialect:
                with pytest.raises(AssertionError, match="OpenCV's own variant"):
                    decode(stage, {})
                continue
            expected = found_by(expectation.expected.answer[last.tops[0]])
            rows = decode(stage, dict(as_blobs(request.inputs)))
            np.testing.assert_allclose(rows, expected, atol=1e-5, err_msg=case.id)
            compared += 1
    assert compared >= 15


@pytest.mark.parametrize("name", ["res10_ssd", "yunet_v1"])
def test_the_two_files_give_the_detections_of_real_caffe(recordings, tmp_path, decode, name):
    folder, output = recordings / "models" / name, tmp_path / "m.onnx"
    recorded = np.load(folder / "expected.npz")
    inputs = {"data": recorded["input:data"]}
    model = cc.Model(folder / "deploy.prototxt", folder / "weights.caffemodel")
    assert model.export(output, inputs, static=True, opset=11)["ok"]
    stage = json.loads((tmp_path / "m.stage.json").read_text())
    rows = decode(stage, dict(shared_runtime().model(output)(inputs)))
    np.testing.assert_allclose(rows, found_by(recorded["output:detection_out"]), atol=1e-4)
    assert rows[0, 2] > 0.9
