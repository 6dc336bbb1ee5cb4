"""Ports that once got the wrong verdict, users' reports, and trained public models."""

import json

import numpy as np
import pytest

from benchmarks.nets import CLASSIFIERS, prototxt_of
from caffe_conformance.compare.ports import open_port
from tests.compare.ports import against, conv, layer, seeded, source, verdicts

# By file: the exit status, and words that the result must hold.
PORTS = {
    "dumps/all-nan.npz": (2, "mostly NaN"),
    "dumps/renamed-wrong-output.npz": (1, "the result is 0 everywhere"),
    "dumps/with-a-string.npz": (0, "agrees"),
    "ends-in-a-loss/port.py:FirstOnly": (2, "no output for `fc2`"),
    "ends-in-a-loss/port.py:NoSigmoid": (1, "`sig` is left out"),
    "mixed-scales/flat-scores.npz": (1, "100 of 300 values off"),
    "onnx/right.onnx": (0, "pixels from 0 to 255"),
    "onnx/right-float16.onnx": (0, "judged as float16"),
    "onnx/right-int8.onnx": (0, "error enters at `relu1`"),
    "onnx/right-renamed.onnx": (0, "the 5 blobs compared"),
    "onnx/right-uint8-input.onnx": (0, "rounded standard normal noise"),
    "onnx/too-new-opset.onnx": (2, "of opset 29, is too new"),
    "onnx/wrong-no-softmax.onnx": (1, "`prob` is left out"),
    "onnx/wrong-softmax-twice.onnx": (1, "`prob` is applied twice"),
    "onnx/zipmap-output.onnx": (2, "`zm` is a sequence or a map"),
    "tiny-values/negated.npz": (1, "the result is negated"),
    "tiny-values/zeros.npz": (1, "the result is 0 everywhere"),
}


def words(done):
    return " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize("port", PORTS)
def test_each_recorded_port_gets_its_verdict(cli, recordings, port):
    folder, name = recordings / "ports" / port.partition("/")[0], port.partition("/")[2]
    if name.endswith(".onnx"):
        pytest.importorskip("onnxruntime")
    weights = ["--weights", "net.caffemodel"] * (folder / "net.caffemodel").exists()
    done = cli("compare", "net.prototxt", *weights, "--against", name, cwd=folder)
    assert done.returncode == PORTS[port][0], words(done)
    assert PORTS[port][1] in words(done)


def test_no_recorded_port_is_left_out(recordings):
    files = (path for path in (recordings / "ports").glob("*/*") if path.is_file())
    ports = {f"{path.parent.name}/{path.name}" for path in files if path.stem != "net"}
    assert ports == {port.partition(":")[0] for port in PORTS}


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        ("batchnorm-eps-differs", "eps is 0.001"),
        (
            "group-deconv-weight-order",
            "the weights' two channel axes are swapped inside each group",
        ),
    ],
)
def test_a_reported_fault_gets_its_cause(cli, recordings, report, cause):
    pytest.importorskip("onnxruntime")
    stem = recordings / "reports" / f"port-{report}"
    files = (f"{stem}.prototxt", "--weights", f"{stem}.caffemodel", "--against", f"{stem}.onnx")
    first = json.loads(cli("compare", *files, "--format", "json").stdout)["first_divergence"]
    assert first["cause"] == f"the port's values match if {cause}"
    assert "eps: 1e-05" in first["parameters"] or "dilation: 1" in first["parameters"]


def test_opencvs_users_are_told_which_name_to_ask_for(cli, recordings):
    pytest.importorskip("cv2")
    stem = recordings / "reports/port-output-named-like-earlier-layer"
    files = (f"{stem}.prototxt", "--weights", f"{stem}.caffemodel", "--format", "json")
    done = cli("compare", *files, "--against", "opencv")
    first = json.loads(done.stdout)["first_divergence"]
    assert (done.returncode, first["layer"]) == (1, "points_gain")
    assert first["cause"].endswith("if you ask for `points_gain` in place of `points`")
    assert cli("compare", *files, "--against", "reference").returncode == 0


def test_a_name_that_opencv_answers_rightly_is_no_fault(cli, tmp_path):
    pytest.importorskip("cv2")
    net = tmp_path / "net.prototxt"
    net.write_text(source() + conv("conv", "data") + layer("drop", "Dropout", "conv", "conv"))
    assert cli("compare", net, "--against", "opencv").returncode == 0


@pytest.mark.parametrize(
    ("model", "port", "outputs"),
    [
        ("mtcnn_det4", "opencv", [f"fc5_{number}" for number in range(1, 6)]),
        ("res10_ssd", "opencv", ["detection_out"]),
        ("ultraface_slim", "authors-port.onnx", ["boxes", "scores"]),
    ],
)
def test_a_right_port_of_a_trained_model_passes(cli, recordings, tmp_path, model, port, outputs):
    pytest.importorskip("cv2" if port == "opencv" else "onnxruntime")
    folder = recordings / "models" / model
    recorded = np.load(folder / "expected.npz")
    photo = {key[6:]: recorded[key] for key in recorded if key.startswith("input:")}
    np.savez(tmp_path / "photo.npz", **photo)
    files = ("deploy.prototxt", "--weights", "weights.caffemodel", "--against", port)
    done = cli("compare", *files, "--input", tmp_path / "photo.npz", "--format=json", cwd=folder)
    document = json.loads(done.stdout)
    assert (done.returncode, document["outputs"]) == (0, outputs), document["conclusion"]


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_real_caffes_dump_of_a_deep_net_passes(caffe, tmp_path, name):
    # A small image keeps the depth and the widths, at a twelfth of the work.
    text = prototxt_of(name).replace("224, 224", "64, 64").replace("4096", "512")
    experiment = seeded(tmp_path, text)
    dump = caffe.forward(experiment.request)
    comparison = against(experiment, dump)
    computed = [blob for blob in dump if blob != "data" and "_split_" not in blob]
    assert (comparison.ok, len(comparison.compared)) == (True, len(computed))


def test_opencvs_fused_resnet_50_passes(tmp_path):
    pytest.importorskip("cv2")
    text = prototxt_of("ResNet-50").replace("224, 224", "64, 64")
    with open_port("opencv") as port:
        comparison = against(seeded(tmp_path, text), port)
    assert (comparison.ok, verdicts(comparison)) == (True, {})
    assert len(comparison.compared) > 50
