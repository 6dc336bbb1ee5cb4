"""Nets that only OpenCV 4 reads, and nets that mix two Caffes' layers."""

import numpy as np
import pytest

import caffe_conformance as cc


def saved(folder, layers, **shapes):
    inputs = "".join(f'input: "{x}" input_shape {{ dim: {dims} }}\n' for x, dims in shapes.items())
    (path := folder / "net.prototxt").write_text(inputs + layers)
    return path


def layer(kind, bottoms, tops, settings=""):
    ends = [f'bottom: "{x}"' for x in bottoms.split()] + [f'top: "{x}"' for x in tops.split()]
    return f'layer {{ name: "{tops.split()[-1]}" type: "{kind}" {" ".join(ends)} {settings} }}\n'


PERMUTE = layer("Permute", "x", "p", "permute_param { order: [0, 2, 3, 1] }")
SWISH = layer("Swish", "x", "s") + layer("Clip", "s", "c", "clip_param { min: 0 max: 1 }")


def priors(settings=""):
    return layer(
        "PriorBox", "x x", "b", f"prior_box_param {{ min_size: 2 variance: 1 {settings} }}"
    )


@pytest.mark.parametrize(
    ("layers", "dialect"),
    [
        (SWISH, "caffe-master"),
        (PERMUTE + SWISH, "ssd+swish-clip"),
        (priors(), "ssd"),
        (PERMUTE + priors(), "ssd"),
        (PERMUTE + priors("offset_h: 0.5 offset_w: 0.5"), "ssd+opencv"),
        (layer("NormalizeBBox", "x", "y", "normalize_bbox_param { eps: 1 }"), "caffe-1.0+opencv"),
    ],
)
def test_auto_takes_these_extensions_only_where_a_base_will_not_do(tmp_path, layers, dialect):
    assert cc.Model(saved(tmp_path, layers, x=[1, 2, 4, 4])).dialect == dialect


def reshaped(bottom, top, dims):
    return layer("Reshape", bottom, top, f"reshape_param {{ shape {{ dim: {dims} }} }}")


def two_stages(folder):
    """The end of OpenCV's Faster R-CNN nets: the regions are DetectionOutput's priors."""
    anchors = "proposal_param { ratio: [0.5, 1, 2] scale: [1, 2] post_nms_topn: 30 }"
    output = """detection_output_param { num_classes: 3 share_location: false background_label_id: 0
        nms_param { nms_threshold: 0.3 } code_type: CENTER_SIZE keep_top_k: 25
        variance_encoded_in_target: true normalized_bbox: false }"""
    layers = (
        layer("Proposal", "scores offsets im_info", "rois", anchors)
        + layer("Slice", "rois", "ids corners", "slice_param { axis: 1 slice_point: 1 }")
        + reshaped("corners", "priors", [1, 1, -1])
        + layer("DetectionOutput", "moves odds priors", "found", output)
    )
    shapes = {"scores": [1, 12, 4, 5], "offsets": [1, 24, 4, 5], "im_info": [1, 3]}
    return saved(folder, layers, **shapes, moves=[1, 90, 4, 1], odds=[1, 90])


@pytest.mark.parametrize("seed", range(4))
def test_both_stages_give_what_opencv_4_gives(tmp_path, seed):
    cv2 = pytest.importorskip("cv2")
    model, random = cc.Model(path := two_stages(tmp_path)), np.random.default_rng(seed)
    inputs = {x: random.normal(0, 0.3, shape).astype("f4") for x, shape in model.inputs.items()}
    inputs["im_info"] = np.array([[64, 80, 1]], "f4")
    net = cv2.dnn.readNetFromCaffe(str(path))
    for name, values in inputs.items():
        net.setInput(values, name)
    rows = net.forward("found")[0, 0]
    rows = rows[rows[:, 2] > 0]
    assert len(rows) > 10
    found, rows = (x[np.argsort(x[:, 2])] for x in (model.forward(inputs)["found"][0, 0], rows))
    np.testing.assert_allclose(found, rows, atol=1e-4)


def test_both_stages_are_exported_and_proven(tmp_path):
    pytest.importorskip("onnxruntime")
    assert cc.Model(two_stages(tmp_path)).export(tmp_path / "net.onnx")["ok"]
