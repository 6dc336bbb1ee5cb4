"""Faster R-CNN's proposal layer, which needs no file of the user's."""

import base64
import io
import json
import re
import shlex
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import caffe_conformance as cc
from caffe_conformance.cli.main import root
from caffe_conformance.export.converter.forks import fast_rcnn
from caffe_conformance.export.converter.forks import proposals as converter

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

LIMITS = {"pre_nms_top_n": 150, "post_nms_top_n": 12, "nms_thresh": 0.5, "min_size": 16}


def proposal(settings, module="rpn.proposal_layer", tops='top: "rois" top: "odds"'):
    return f"""
    layer {{ name: "proposal" type: "Python" bottom: "scores" bottom: "offsets" bottom: "im_info"
      {tops} python_param {{ module: "{module}" layer: "ProposalLayer" param_str: "{settings}" }} }}
    """


def saved(folder, text):
    (path := folder / "net.prototxt").write_text(text)
    return path


def alone(folder, settings, **keywords):
    shapes = {
        "scores": [1, 2, 1, 4],
        "offsets": [1, 4, 1, 4],
        "im_info": [1, 3],
    }
    inputs = "".join(f'input: "{x}" input_shape {{ dim: {dims} }}\n' for x, dims in shapes.items())
    return saved(folder, inputs + proposal(settings, **keywords))


def detector(folder, **changed):
    """The structure of Faster R-CNN, from a picture to classes and boxes."""
    settings = {"feat_stride": 8, "scales": [1, 2], **LIMITS, **changed}

    def layer(kind, bottom, top, rest=""):
        return f'layer {{ name: "{top}" type: "{kind}" bottom: "{bottom}" top: "{top}" {rest} }}\n'

    def conv(bottom, top, outputs, size):
        block = f"convolution_param {{ num_output: {outputs} kernel_size: {size} stride: {size} }}"
        return layer("Convolution", bottom, top, block)

    pooling = 'bottom: "rois" roi_pooling_param { pooled_h: 2 pooled_w: 2 spatial_scale: 0.125 }'
    return saved(
        folder,
        'input: "data" input_shape { dim: [1, 3, 64, 96] }\n'
        'input: "im_info" input_shape { dim: [1, 3] }\n'
        + conv("data", "conv", 8, 8)
        + layer("ReLU", "conv", "features")
        + conv("features", "raw", 12, 1)
        + conv("features", "offsets", 24, 1)
        + layer("Reshape", "raw", "pairs", "reshape_param { shape { dim: [0, 2, -1, 0] } }")
        + layer("Softmax", "pairs", "odds")
        + layer("Reshape", "odds", "scores", "reshape_param { shape { dim: [0, 12, -1, 0] } }")
        + proposal(settings, tops='top: "rois"')
        + layer("ROIPooling", "features", "pooled", pooling)
        + layer("InnerProduct", "pooled", "bbox_pred", "inner_product_param { num_output: 12 }")
        + layer("InnerProduct", "pooled", "cls_score", "inner_product_param { num_output: 3 }")
        + layer("Softmax", "cls_score", "cls_prob"),
    )


def four_anchors():
    scores, offsets = np.zeros((1, 2, 1, 4)), np.zeros((1, 4, 1, 4))
    scores[0, 1, 0] = [0.6, 0.7, 0.9, 0.8]
    offsets[0, 0, 0, 1] = 0.5  # onto the third anchor
    offsets[0, 2, 0, 3] = -2  # too narrow
    return {"scores": scores, "offsets": offsets, "im_info": [[64, 80, 1]]}


def findings(path, **keywords):
    found = cc.check_net(path, **{"dialect": "auto", **keywords}).to_dict()["findings"]
    return [each for each in found if each["severity"] != "note"]


ONE_ANCHOR = "feat_stride: 16\\nscales: !!python/tuple [2]\\nratios: [1]"


def test_the_layer_decodes_clips_sorts_and_suppresses(tmp_path):
    blobs = cc.forward(alone(tmp_path, ONE_ANCHOR), None, four_anchors())
    assert blobs["rois"].tolist() == [[0, 24, 0, 56, 24], [0, 0, 0, 24, 24]]
    np.testing.assert_allclose(blobs["odds"], [[0.9], [0.6]], 1e-6)


def test_the_assumed_settings_are_stated_and_can_be_changed(tmp_path):
    (found,) = findings(alone(tmp_path, ONE_ANCHOR))
    assert found["code"] == "U103"
    for words in ("pre_nms_top_n: 6000", "post_nms_top_n: 300", "nms_thresh: 0.7", "min_size: 16"):
        assert words in found["message"]
    net = alone(tmp_path, ONE_ANCHOR + "\\nmin_size: 2\\npost_nms_top_n: 2")
    assert "min_size" not in findings(net)[0]["message"]
    assert cc.forward(net, None, four_anchors())["odds"].ravel() == pytest.approx([0.9, 0.8])
    assert not [each for each in findings(detector(tmp_path)) if each["code"].startswith("U")]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("{feat_stride: 16, base_size: 8}", "no `base_size`"),
        ("{feat_stride: 16, scales: 2}", "a list of numbers above 0 for `scales`"),
        ("{feat_stride: 16, post_nms_top_n: 1.5}", "a whole number"),
        ("{feat_stride: [", "YAML that gives `feat_stride`"),
        ("[" * 399, "YAML that gives `feat_stride`"),
    ],
)
def test_settings_of_other_code_are_not_guessed_at(tmp_path, settings, cause):
    with pytest.raises(cc.Unsupported, match=cause):
        cc.forward(alone(tmp_path, settings), None, four_anchors())


def test_another_module_with_a_class_of_that_name_is_not_taken_for_it(tmp_path):
    net = alone(tmp_path, ONE_ANCHOR, module="layers.text_proposal_layer")
    with pytest.raises(cc.Unsupported, match=r"text_proposal_layer\.py"):
        cc.forward(net, None, four_anchors(), dialect="caffe-1.0+fast-rcnn")


def test_stock_caffe_is_pointed_to_the_extension(tmp_path):
    (found,) = findings(alone(tmp_path, ONE_ANCHOR), dialect="caffe-1.0")
    assert "caffe-1.0+fast-rcnn" in found["help"]


def test_a_wrong_number_of_anchors_is_named(tmp_path):
    net = alone(tmp_path, "feat_stride: 16")
    assert "needs scores of 1x18x1x4" in findings(net)[0]["message"]
    with pytest.raises(cc.Rejected, match="9 anchors"), pytest.warns(match="forward pass fails"):
        cc.forward(net, None, four_anchors())


@pytest.mark.parametrize(("name", "first"), [("ProposalLayer", [7]), ("Other", [0, 24, 0, 56, 24])])
def test_a_users_own_class_wins(tmp_path, name, first):
    (file := tmp_path / "proposal_layer.py").write_text(
        f"import caffe\nclass {name}(caffe.Layer):\n"
        "    def setup(self, bottom, top): pass\n"
        "    def reshape(self, bottom, top): top[0].reshape(1, 1)\n"
        "    def forward(self, bottom, top): top[0].data[...] = 7\n"
    )
    net = alone(tmp_path, ONE_ANCHOR, tops='top: "rois"')
    for dialect in ("auto", "caffe-1.0+fast-rcnn"):
        blobs = cc.forward(net, None, four_anchors(), dialect=dialect, layers=[file])
        assert blobs["rois"][0].tolist() == first


@pytest.mark.slow
def test_the_recordings_pass_in_the_reference_and_through_export(tmp_path, recordings):
    runtime = pytest.importorskip("onnxruntime")
    for line in (recordings / "proposals.jsonl").read_text().splitlines():
        record = json.loads(line)
        inputs, expected = (
            dict(np.load(io.BytesIO(base64.b64decode(record["forward"][part]))))
            for part in ("inputs", "outputs")
        )
        model = cc.Model(saved(tmp_path, record["prototxt"]))
        assert model.export(tmp_path / "net.onnx")["ok"]
        session, names = runtime.InferenceSession(tmp_path / "net.onnx"), list(model.outputs)
        exported = dict(zip(names, session.run(names, inputs), strict=True))
        for blobs in (model.forward(inputs), exported):
            for name in names:
                np.testing.assert_allclose(blobs[name], expected[name], 1e-5, 1e-4, strict=True)


def a_picture(folder):
    cv2 = pytest.importorskip("cv2")
    pixels = np.random.default_rng(0).integers(256, size=(32, 48, 3), dtype=np.uint8)
    cv2.imwrite(str(path := folder / "picture.png"), pixels)
    return path


def test_a_picture_brings_its_own_im_info(tmp_path):
    picture = a_picture(tmp_path)
    model, options = cc.Model(detector(tmp_path)), {"mean": 128, "scale": 1 / 64, "seed": 0}
    assert model.forward(picture, **options)["im_info"].tolist() == [[64, 96, 2]]
    given = {"data": picture, "im_info": [[60, 90, 1]]}
    assert model.forward(given, **options)["im_info"].tolist() == [[60, 90, 1]]


@pytest.mark.usefixtures("opencv5_python")
def test_a_seeded_detector_is_proven_on_both_runtimes(tmp_path):
    pytest.importorskip("onnxruntime")
    model = cc.Model(detector(tmp_path))
    options = {"seeded_weights": True, "runtimes": ["opencv5"], "mean": 128, "scale": 1 / 64}
    document = model.export(tmp_path / "net.onnx", a_picture(tmp_path), **options)
    assert document["ok"]
    assert set(document["outputs"]) == {"rois", "bbox_pred", "cls_prob"}


@pytest.mark.parametrize(
    "mistake",
    [{"pre_nms_top_n": 9}, {"post_nms_top_n": 11}, {"nms_thresh": 0.6}, {"min_size": 14}],
)
def test_the_proof_catches_a_wrong_limit(tmp_path, monkeypatch, mistake):
    pytest.importorskip("onnxruntime")
    right = converter.proposing
    monkeypatch.setattr(converter, "proposing", lambda *given: replace(right(*given), **mistake))
    document = cc.Model(detector(tmp_path)).export(tmp_path / "net.onnx", seeded_weights=True)
    assert not document["ok"]
    assert "`proposal`" in document["checks"][-1]["conclusion"]


def detector_weights(random, gain):
    draws = {
        "conv": (0.1, (8, 3, 8, 8)),
        "raw": (gain, (12, 8, 1, 1)),
        "offsets": (0.05, (24, 8, 1, 1)),
        "bbox_pred": (0.1, (12, 32)),
        "cls_score": (0.1, (3, 32)),
    }
    params = {name: random.normal(0, *draw) for name, draw in draws.items()}
    return params | {f"{name}:1": np.zeros(len(weights)) for name, weights in params.items()}


def confident_detector(folder, gain):
    """As in a trained net, the best scores are so near 1 that rounding decides their order."""
    limits = {"scales": [4, 8], "pre_nms_top_n": 6000, "post_nms_top_n": 300, "nms_thresh": 0.7}
    params = detector_weights(random := np.random.default_rng(0), gain)
    inputs = {"data": random.normal(size=(1, 3, 240, 320)), "im_info": [[240, 320, 1]]}
    return cc.Model(detector(folder, **limits), params=params), inputs


@pytest.mark.parametrize("gain", [0.9, 1.5])
def test_near_ties_among_the_scores_fail_no_right_model(tmp_path, gain):
    pytest.importorskip("onnxruntime")
    model, inputs = confident_detector(tmp_path, gain)
    assert model.export(tmp_path / "net.onnx", inputs)["ok"]


def test_near_ties_excuse_no_fault_after_the_regions(tmp_path, monkeypatch):
    pytest.importorskip("onnxruntime")
    right = fast_rcnn.rounded
    monkeypatch.setattr(fast_rcnn, "rounded", lambda corners: right(corners - 0.25))
    model, inputs = confident_detector(tmp_path, 1.5)
    assert model.export(tmp_path / "net.onnx", inputs)["ok"] is False


def with_opencvs_layer(path, pre_nms_topn=150, post_nms_topn=12, nms_thresh=0.5):
    block = (
        "proposal_param { feat_stride: 8 ratio: [0.5, 1, 2] scale: [1, 2] "
        f"pre_nms_topn: {pre_nms_topn} post_nms_topn: {post_nms_topn} nms_thresh: {nms_thresh} }}"
    )
    text = re.sub(r'python_param \{.*" \}', block, path.read_text())
    return saved(path.parent, text.replace('"Python"', '"Proposal"'))


def compared_with_a_port(folder, net, mistake):
    """The port is the export of a net that differs only in `mistake`."""
    params, port = detector_weights(random := np.random.default_rng(0), 0.3), folder / "port.onnx"
    inputs = {"data": random.normal(size=(1, 3, 64, 96)), "im_info": [[64, 96, 1]]}
    cc.Model(net(**mistake), params=params).export(port)
    return cc.Model(net(), params=params).compare(port, inputs)


@pytest.mark.parametrize(
    ("of_opencv", "mistake"),
    [
        (False, {}),
        (False, {"pre_nms_top_n": 149}),
        (False, {"pre_nms_top_n": 151}),
        (False, {"post_nms_top_n": 99}),
        (False, {"post_nms_top_n": 101}),
        (False, {"nms_thresh": 0.498}),
        (False, {"nms_thresh": 0.502}),
        (False, {"min_size": 0}),
        (False, {"min_size": 4.01}),
        (True, {}),
        (True, {"pre_nms_topn": 149}),
        (True, {"pre_nms_topn": 151}),
        (True, {"nms_thresh": 0.502}),
    ],
)
def test_a_limit_that_the_picture_never_reaches_is_tried_alone(tmp_path, of_opencv, mistake):
    pytest.importorskip("onnxruntime")

    def net(**changed):
        if of_opencv:
            return with_opencvs_layer(detector(tmp_path), **changed)
        kept = 100 if "post_nms_top_n" in mistake else 12
        return detector(tmp_path, **{"min_size": 4, "post_nms_top_n": kept, **changed})

    document = compared_with_a_port(tmp_path, net, mistake)
    assert document["ok"] is (not mistake)


def test_a_dump_that_reaches_no_limit_gets_no_verdict(tmp_path):
    model, inputs = cc.Model(alone(tmp_path, ONE_ANCHOR)), four_anchors()
    np.savez(dump := tmp_path / "dump.npz", **{**inputs, **model.forward(inputs)})
    document = model.compare(dump)
    assert document["ok"] is None
    assert all(f"`{name}`" in document["conclusion"] for name in ("min_size", "nms_thresh"))


def test_a_static_export_names_the_options_that_export_the_second_half(tmp_path):
    runtime = pytest.importorskip("onnxruntime")
    net, weights = detector(tmp_path), tmp_path / "net.caffemodel"
    params = detector_weights(random := np.random.default_rng(0), 0.3)
    layers = {name: [params[name], params[f"{name}:1"]] for name in params if ":" not in name}
    weights.write_bytes(cc.to_caffemodel(layers))
    arguments = ["export", str(net), "--weights", str(weights), "--format", "json", "-o"]
    first = CliRunner().invoke(root, [*arguments, str(tmp_path / "first.onnx"), "--static"])
    (options,) = re.findall("second file with `(.*?)`", first.stdout)
    second = CliRunner().invoke(root, [*arguments, str(tmp_path / "b.onnx"), *shlex.split(options)])
    assert second.exit_code == 0
    inputs = {"data": random.normal(size=(1, 3, 64, 96)), "im_info": [[64, 96, 1]]}
    blobs, names = cc.forward(net, weights, inputs), ["bbox_pred", "cls_prob"]
    session = runtime.InferenceSession(tmp_path / "b.onnx")
    found = session.run(names, {name: blobs[name] for name in ("features", "rois")})
    for name, values in zip(names, found, strict=True):
        np.testing.assert_allclose(values, blobs[name], 1e-4, 1e-5)
