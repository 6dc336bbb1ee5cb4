"""Which values are exported, in which order and under which names. OpenCV 4 is the judge."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest

import caffe_conformance as cc
from tests.onnx_runtimes import shared_runtime

pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")

pytestmark = pytest.mark.usefixtures("shared_runtimes")


def layer(name, kind, bottoms, tops, settings=""):
    wiring = [*(f'bottom: "{x}"' for x in bottoms.split()), *(f'top: "{x}"' for x in tops.split())]
    return f'layer {{ name: "{name}" type: "{kind}" {" ".join(wiring)} {settings} }}\n'


def conv(name, bottom, top=None):
    settings = "convolution_param { num_output: 4 kernel_size: 1 }"
    return layer(name, "Convolution", bottom, top or name, settings)


DATA = 'input: "data" input_shape { dim: 1 dim: 4 dim: 3 dim: 3 }\n'
X = np.random.default_rng(1).standard_normal((1, 4, 3, 3)).astype(np.float32)
IN_PLACE = conv("conv", "data") + layer("prelu", "PReLU", "conv", "conv")
INNER = IN_PLACE + layer("head", "Power", "conv", "scores", "power_param { shift: 1 }")
BRANCHES = "".join(conv(name, "data") for name in ("m", "z", "a", "k"))
# Each net, its outputs in the file, and the layers that OpenCV 5 must give with no option.
NETS = {
    "branches": (BRANCHES, ["k", "m", "z", "a"], "m z a k"),
    "ends in place": (IN_PLACE, ["conv"], "prelu"),
    "inner": (INNER, ["scores"], "prelu head"),
    "in place last": (
        conv("z", "data") + conv("y", "data") + layer("relu", "ReLU", "z", "z"),
        ["z", "y"],
        "relu y",
    ),
    "dropout changes nothing": (
        conv("fc", "data") + layer("drop", "Dropout", "fc", "fc"),
        ["fc"],
        "fc drop",
    ),
    "a convolution goes by its top": (
        conv("c", "data", "x") + layer("prelu", "PReLU", "x", "x"),
        ["x"],
        "prelu",
    ),
    "a convolution with two tops": (
        conv("c", "data data", "x y") + layer("prelu", "PReLU", "y", "y"),
        ["y", "x"],
        "prelu x",
    ),
    "several tops": (
        conv("a", "data")
        + conv("c", "data")
        + layer("cut", "Slice", "c", "z y", "slice_param { slice_point: 1 }"),
        ["z", "a", "y"],
        "a cut",
    ),
    "crossed names": (conv("a", "data", "b") + conv("b", "data", "a"), ["a", "b"], ""),
    "silence": (INNER + layer("end", "Silence", "scores", ""), ["scores"], "head"),
    "silence and a result": (
        conv("z", "data") + conv("a", "data") + layer("end", "Silence", "z", ""),
        ["z", "a"],
        "z a",
    ),
    "batch norm": (
        conv("c", "data")
        + layer("bn", "BatchNorm", "c", "c")
        + layer("scale", "Scale", "c", "c", "scale_param { bias_term: true }")
        + layer("relu", "ReLU", "c", "c")
        + conv("d", "c"),
        ["d"],
        "relu d",
    ),
}
PROGRAM = """
import json, sys
import cv2, numpy as np

def call(files, *names):
    net = cv2.dnn.readNet(*files)
    net.setInput(np.float32(x))
    try:
        return np.asarray(net.forward(*names)).ravel().tolist()
    except cv2.error:
        return None

x, jobs = json.load(sys.stdin)
json.dump([[call(files), *(call(files, n) for n in names)] for files, names in jobs], sys.stdout)
"""


def opencv(python, files, names):
    """The bare call's result, then that of each name. None is an error."""
    job = json.dumps([X.tolist(), [[list(map(str, files)), names]]])
    done = subprocess.run(
        [python, "-c", PROGRAM], input=job, capture_output=True, text=True, check=True
    )
    return json.loads(done.stdout)[0]


@pytest.mark.parametrize(("text", "outputs", "_"), NETS.values(), ids=NETS)
def test_the_last_layer_comes_first_and_the_outputs_have_their_blobs_names(files, text, outputs, _):
    document = cc.export_onnx(*files(DATA + text))
    assert (document["ok"], list(document["outputs"])) == (True, outputs)


@pytest.mark.parametrize(("text", "outputs", "present"), NETS.values(), ids=NETS)
def test_opencv_5_gives_what_opencv_4_gave_or_an_error(
    files, opencv5_python, text, outputs, present
):
    pytest.importorskip("cv2")
    net, weights, path = files(DATA + text)
    cc.export_onnx(net, weights, path)
    names = sorted(set(re.findall(r'(?:name|top): "(\w+)"', text)))
    # OpenCV 4 keeps an inner value that a later layer reads in place only if it is in a list.
    old = opencv(sys.executable, [weights, net], [[name] for name in names])
    new = opencv(opencv5_python, [path], names)
    blobs = cc.forward(net, weights, {"data": X})
    for name, before, after in zip(["", *names], old, new, strict=True):
        if name in outputs:  # an output is Caffe's blob, also where OpenCV 4 means a layer
            np.testing.assert_allclose(after, blobs[name].ravel(), atol=1e-5, err_msg=name)
        elif None not in (before, after) or name in ("", *present.split()):
            np.testing.assert_allclose(after, before, atol=1e-5, err_msg=name)


@pytest.mark.parametrize(
    ("asked", "outputs"),
    [
        (["conv", "scores"], ["scores", "prelu", "conv"]),
        (["layer:conv", "head"], ["head", "conv"]),
        (["prelu"], ["prelu"]),
        (["layer:conv"], ["conv"]),
    ],
)
def test_an_output_with_a_layers_name_is_that_layers_value(files, opencv5_python, asked, outputs):
    pytest.importorskip("cv2")
    net, weights, path = files(DATA + INNER)
    document = cc.export_onnx(net, weights, path, outputs=asked, runtimes=["opencv5"])
    assert (document["ok"], list(document["outputs"])) == (True, outputs)
    old = opencv(sys.executable, [weights, net], [[n.replace("scores", "head")] for n in outputs])
    new = opencv(opencv5_python, [path], [[name] for name in outputs])
    np.testing.assert_allclose(new, [old[1], *old[1:]], atol=1e-5)


def test_a_convolution_is_asked_for_by_its_top_as_in_opencv_4(files, opencv5_python):
    pytest.importorskip("cv2")
    net, weights, path = files(DATA + NETS["a convolution goes by its top"][0])
    document = cc.export_onnx(net, weights, path, outputs=["x"], runtimes=["opencv5"])
    assert list(document["outputs"]) == ["prelu", "x"]
    old = opencv(sys.executable, [weights, net], ["x"])
    np.testing.assert_allclose(opencv(opencv5_python, [path], ["x"]), old, atol=1e-5)


def test_an_output_with_a_blobs_name_is_that_blob_unless_the_file_is_for_opencv(files):
    net, weights, path = files(DATA + INNER)
    document = cc.export_onnx(net, weights, path, outputs=["conv"])
    assert list(document["outputs"]) == ["conv"]
    assert "which `layer:conv` asks for" in document["notes"][-1]
    values = shared_runtime().model(path)({"data": X})
    wanted = cc.forward(net, weights, {"data": X})["conv"]
    np.testing.assert_allclose(values["conv"], wanted, atol=1e-5)


def test_every_step_of_a_chain_can_be_an_output(files):
    chain = [layer("same", "Dropout", "data", "d"), conv("c", "d", "x")]
    chain += [layer(n, "Power", "x", "x", "power_param { shift: 1 }") for n in ("p", "q", "r")]
    net, weights, path = files(DATA + "".join(chain))
    document = cc.export_onnx(net, weights, path, outputs=["same", "c", "p", "q", "r"])
    assert (document["ok"], list(document["outputs"])) == (True, ["r", "same", "c", "p", "q"])
    values = shared_runtime().model(path)({"data": X})
    for steps, name in enumerate("cpqr"):
        np.testing.assert_allclose(values[name], values["c"] + steps, atol=1e-5)


def test_the_call_for_the_nets_order_is_printed_and_that_order_can_be_asked_for(files):
    paths = files(DATA + BRANCHES)
    assert 'net.forward(["m", "z", "a", "k"])' in cc.export_onnx(*paths)["notes"][-1]
    document = cc.export_onnx(*paths, outputs=["m", "z", "a", "k"])
    assert list(document["outputs"]) == ["m", "z", "a", "k"]
    assert document["notes"] == ["OpenCV's `net.forward()` gives `m`"]


def test_forward_and_compare_take_the_same_names(files, cli, tmp_path):
    net, weights, path = files(DATA + INNER)
    names = ["layer:conv", "prelu", "head"]
    blobs = cc.forward(net, weights, {"data": X}, outputs=names)
    whole = cc.forward(net, weights, {"data": X})
    np.testing.assert_array_equal(blobs["prelu"], whole["conv"])
    np.testing.assert_array_equal(blobs["head"], whole["scores"])
    (tmp_path / "short.prototxt").write_text(DATA + conv("conv", "data"))
    short = cc.forward(tmp_path / "short.prototxt", weights, {"data": X})
    np.testing.assert_array_equal(blobs["conv"], short["conv"])
    both = cc.forward(net, weights, {"data": X}, outputs=["conv", "layer:conv"])
    np.testing.assert_array_equal(both["conv"], whole["conv"])
    np.testing.assert_array_equal(both["layer:conv"], short["conv"])

    np.save(tmp_path / "x.npy", X)
    common = (net, "--weights", weights, "--outputs", ",".join(names))
    done = cli("forward", *common, "--input", tmp_path / "x.npy", "-o", tmp_path / "blobs.npz")
    assert done.returncode == 0, done.stderr
    with np.load(tmp_path / "blobs.npz") as saved:
        assert set(saved) == {"data", *blobs}
        assert all(np.array_equal(saved[name], blobs[name]) for name in blobs)
    cc.export_onnx(net, weights, path, outputs=names)
    for port in (path, "reference", tmp_path / "blobs.npz"):
        done = cli("compare", *common, "--against", port)
        assert done.returncode == 0, done.stdout + done.stderr
    np.savez(tmp_path / "wrong.npz", data=X, **{**blobs, "conv": whole["conv"]})
    assert cli("compare", *common, "--against", tmp_path / "wrong.npz").returncode == 1


def test_a_value_that_is_overwritten_through_a_view_is_kept(files):
    text = conv("c", "data", "x") + layer("flat", "Flatten", "x", "f")
    net, weights, _ = files(DATA + text + layer("relu", "ReLU", "f", "f"))
    blobs = cc.forward(net, weights, {"data": X}, outputs=["c", "x"])
    assert blobs["c"].min() < 0
    np.testing.assert_array_equal(blobs["x"], blobs["c"].clip(0))


def test_a_value_is_not_kept_at_the_price_of_another_branchs_result(files):
    text = conv("c", "data") + layer("flat", "Flatten", "c", "f") + layer("r", "ReLU", "f", "f")
    net, weights, _ = files(DATA + text + conv("d", "c"))
    with pytest.raises(cc.Unsupported, match="`r` overwrites it in memory that another branch"):
        cc.forward(net, weights, {"data": X}, outputs=["flat", "d"])


def test_an_unknown_name_is_looked_for_among_the_layers_too(files):
    with pytest.raises(cc.InputError, match=r"unknown blob or layer `prelo`.*`prelu`"):
        cc.export_onnx(*files(DATA + INNER), outputs=["prelo"])


def test_compare_asks_of_a_file_what_export_puts_in_it(files, cli):
    text = conv("fit", "data") + layer("target", "Sigmoid", "data", "target")
    net, weights, path = files(DATA + text + layer("loss", "EuclideanLoss", "fit target", "loss"))
    assert list(cc.export_onnx(net, weights, path)["outputs"]) == ["fit"]
    done = cli("compare", net, "--weights", weights, "--against", path)
    assert done.returncode == 0, done.stdout
