"""Nine faults from users' reports: each gets its cause and its fix."""

import json

import numpy as np
import pytest

import caffe_conformance as cc
from tests.shapes.writing import built, conv, errors, given, layer

# By recording: the dialect, the code, and what the message and its help have to say.
TOLD_BY_CHECK = {
    "deconv-lost-output-padding": (
        "caffe-1.0",
        "S106",
        *("no `output_padding`", "`pad: 0`", "Crop", "`pixels`", "offset: 1"),
    ),
    "field-dropout-scale-train": ("caffe-1.0", "F104", "do not just delete", "Power", "0.75"),
    "mean-file-size-differs": ("caffe-1.0", "L115", "3x4x4", "3x6x6", "again", "`mean_value`"),
    "port-flatten-before-concat": (
        "caffe-1.0",
        "H115",
        *("TensorRT", "not measured", "Reshape", "four axes"),
    ),
    "port-output-named-like-earlier-layer": (
        "caffe-1.0",
        "H114",
        *("by layer name", "BatchNorm", "ask OpenCV for `points_gain`", "its own top"),
    ),
    "ssd-fork-densifies-priors": ("ssd", "L134", "FaceBoxes", "21", "do not resize"),
    "weights-batchnorm-negative-variance": (
        "caffe-1.0",
        "W120",
        *("`norm`", "100,000 times", "gives NaN", "clamp"),
    ),
}
# By recording: what `compare` has to say of the faulty port beside it.
TOLD_BY_COMPARE = {
    "port-batchnorm-eps-differs": ("eps", "0.001"),
    "port-group-deconv-weight-order": ("swapped", "group"),
}


def files_of(recordings, name):
    net = recordings / "reports" / f"{name}.prototxt"
    weights = net.with_suffix(".caffemodel")
    return net, weights if weights.exists() else None


def test_every_report_has_a_test(recordings):
    names = {path.stem for path in (recordings / "reports").glob("*.json")}
    assert names == {*TOLD_BY_CHECK, *TOLD_BY_COMPARE}


@pytest.mark.parametrize("name", TOLD_BY_CHECK)
def test_check_gives_the_cause_and_the_fix(recordings, name):
    dialect, code, *phrases = TOLD_BY_CHECK[name]
    net, weights = files_of(recordings, name)
    document = cc.check_net(net, dialect=dialect, weights=weights).to_dict()
    (finding,) = (each for each in document["findings"] if each["code"].startswith(code))
    assert [each for each in phrases if each not in finding["message"] + finding["help"]] == []
    recorded = json.loads(net.with_suffix(".json").read_text())
    assert document["ok"] is (recorded["ok"] or recorded["stage"] == "forward")


@pytest.mark.parametrize("name", TOLD_BY_COMPARE)
def test_compare_gives_the_cause(cli, recordings, name):
    pytest.importorskip("onnxruntime")
    net, weights = files_of(recordings, name)
    port = net.with_suffix(".onnx")
    done = cli("compare", net, "--weights", weights, "--against", port, "--format", "json")
    cause = json.loads(done.stdout)["first_divergence"]["cause"] or ""
    assert done.returncode == 1
    assert [each for each in TOLD_BY_COMPARE[name] if each not in cause] == []


def test_opencv_gives_the_earlier_value_and_the_advised_name_gives_caffes(recordings):
    cv2 = pytest.importorskip("cv2")
    net, weights = files_of(recordings, "port-output-named-like-earlier-layer")
    pixels = np.ones((1, 2, 1, 1), np.float32)
    expected = cc.forward(net, weights, {"pixels": pixels})["points"]
    agrees = {}
    for name in ("points", "points_gain"):
        port = cv2.dnn.readNetFromCaffe(str(net), str(weights))
        port.setInput(pixels)
        agrees[name] = np.allclose(port.forward(name), expected)
    assert agrees == {"points": False, "points_gain": True}


def test_forward_says_where_the_first_nan_arises(cli, recordings):
    net, weights = files_of(recordings, "weights-batchnorm-negative-variance")
    done = cli("forward", net, "--weights", weights)
    assert "the first NaN arises in `norm`" in " ".join((done.stdout + done.stderr).split())


def run(tmp_path, text, inputs, weights=None):
    (tmp_path / "net.prototxt").write_text(text)
    (tmp_path / "net.caffemodel").write_bytes(cc.to_caffemodel(weights or {}))
    stored = tmp_path / "net.caffemodel" if weights else None
    return cc.forward(tmp_path / "net.prototxt", stored, inputs)


@pytest.mark.parametrize(("kernel", "stride", "pad", "lost"), [(3, 2, 1, 1), (5, 3, 2, 2)])
def test_the_fix_for_output_padding_gives_pytorchs_values(tmp_path, kernel, stride, pad, lost):
    torch = pytest.importorskip("torch")
    random = np.random.default_rng(0)
    x, w, b = (random.normal(size=s) for s in ((1, 2, 4, 4), (2, 2, kernel, kernel), (2,)))
    tensors = map(torch.from_numpy, (x, w, b))
    expected = torch.conv_transpose2d(*tensors, stride, pad, lost).numpy()
    start = given("x", *x.shape) + given("skip", *expected.shape)
    window = f"num_output: 2 kernel_size: {kernel} stride: {stride}"
    lossy = conv("x > up", f"{window} pad: {pad}", kind="Deconvolution")
    (error,) = errors(built(start + lossy + layer("Eltwise", "up skip > sum")))
    pad_setting, reference, crop = error.help.split("`")[5:10:2]
    fixed = conv("x > up", f"{window} {pad_setting}", kind="Deconvolution")
    fixed += layer("Crop", f"up {reference} > cropped", crop)
    blobs = run(tmp_path, start + fixed, {"x": x, "skip": expected}, {"up": [w, b]})
    np.testing.assert_allclose(blobs["cropped"], expected, rtol=1e-4, atol=1e-5)


def test_output_padding_is_not_offered_where_no_pad_trimmed_the_missing_row():
    start = given("x", 1, 2, 4, 4) + given("skip", 1, 2, 9, 9)
    up = conv("x > up", "num_output: 2 kernel_size: 2 stride: 2", kind="Deconvolution")
    (error,) = errors(built(start + up + layer("Eltwise", "up skip > sum")))
    assert "output_padding" not in error.help


def test_the_rewrite_of_flatten_keeps_the_values_and_ends_the_hazard(tmp_path):
    start, join = given("x", 2, 2, 3, 1), layer("Concat", "a b > y")
    shape = "reshape_param { shape { dim: 0 dim: -1 dim: 1 dim: 1 } }"
    inputs, nets = {"x": np.arange(12).reshape(2, 2, 3, 1)}, {}
    for kind, settings in (("Flatten", ""), ("Reshape", shape)):
        text = start + layer(kind, "x > a", settings) + layer(kind, "x > b", settings) + join
        codes = [finding.code.id for finding in built(text).findings]
        nets[kind] = codes, run(tmp_path, text, inputs)["y"].ravel().tolist()
    assert nets["Flatten"] == (["H115"], nets["Reshape"][1])
    assert nets["Reshape"][0] == []
