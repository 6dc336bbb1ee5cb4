"""The public names, which programs are written against."""

import json
import subprocess
import sys
import time

import numpy as np
import pytest

import caffe_conformance as cc

DIGITS = {"data": np.zeros((2, 1, 28, 28)), "label": [0, 1]}


@pytest.fixture
def lenet(checkout):
    return checkout / "examples/lenet/lenet.prototxt"


@pytest.mark.parametrize("backend", [None, "reference", "vectorized", "cython"])
def test_accuracy(backend):
    scores, labels = [[1, 1], [2, 1], [0, 3]], [1, 1, 7]
    result = cc.accuracy(scores, labels, ignore_label=7, per_class=True, backend=backend)
    assert (result.accuracy, result.hits, result.count) == (0.5, 1, 2)
    assert result.per_class.tolist() == [0, 0.5]
    with pytest.raises(cc.Rejected) as refusal:
        cc.accuracy(scores, labels, top_k=3, backend=backend)
    assert refusal.value.reason == "top-k-range"


def test_accuracy_on_a_foreign_backend():
    assert cc.accuracy([[1, 1]], [0], backend="numpy-argmax").accuracy == 1
    with pytest.raises(cc.Unsupported):
        cc.accuracy([[1, 1]], [0], top_k=2, backend="numpy-argmax")


def test_check_net(lenet):
    check = cc.check_net(str(lenet), data_shapes={"mnist": [1, 28, 28]})
    assert (check.ok, check.to_dict()["memory_bytes"]) == (True, 8_086_808)
    assert len(cc.check_net(lenet, phase="train").to_dict()["layers"]) == 9


def test_check_net_against_a_runtime_gives_the_commands_document(checkout, cli):
    net = checkout / "examples/lrn.prototxt"
    document = cc.check_net(net, against="opencv").to_dict()
    assert (document["ok"], document["against"]["ok"]) == (True, False)
    assert document == json.loads(cli("check", net, "--against=opencv", "--format=json").stdout)


def test_check_net_loads_no_numpy(lenet):
    program = "import sys, caffe_conformance as cc; cc.check_net(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program, lenet], text=True).split()
    assert "numpy" not in loaded


def test_forward(lenet):
    weights = lenet.with_suffix(".caffemodel")
    assert cc.forward(lenet, weights, DIGITS)["ip2"].shape == (2, 10)
    assert list(cc.forward(lenet, weights, DIGITS, outputs=["loss"])) == ["loss"]
    with pytest.raises(cc.InputError, match="`label` is missing"):
        cc.forward(lenet, weights, {"data": DIGITS["data"]})
    with pytest.raises(cc.Rejected, match="conv1"):
        cc.forward(lenet, weights, DIGITS | {"data": np.zeros((2, 3, 28, 28))})
    with pytest.raises(cc.Unsupported, match="no weights"):
        cc.forward(lenet, None, DIGITS)


@pytest.mark.parametrize("pause", [0, 0.1])
def test_forward_sees_every_change_to_its_files(tmp_path, pause):
    net, weights = tmp_path / "net.prototxt", tmp_path / "net.caffemodel"
    net.write_text(
        'input: "x" input_shape { dim: [1, 1] }'
        'layer { name: "s" type: "Scale" bottom: "x" top: "y" }'
    )
    for factor in (2, 3, 4):
        weights.write_bytes(cc.to_caffemodel({"s": [[factor]]}))
        time.sleep(pause)
        for x in (1, 10):
            assert cc.forward(net, weights, {"x": [[x]]})["y"] == factor * x


@pytest.mark.parametrize(
    ("call", "nearest"),
    [
        (lambda path: cc.accuracy([[1]], [0], dialect="caffe-1"), "caffe-1.0"),
        (lambda path: cc.accuracy([[1]], [0], backend="vectorised"), "vectorized"),
        (lambda path: cc.check_net(path, phase="TESTS"), "TEST"),
    ],
)
def test_an_unknown_name_gets_the_nearest(lenet, call, nearest):
    with pytest.raises(cc.InputError, match=f"did you mean `{nearest}`"):
        call(lenet)


@pytest.mark.parametrize(("scores", "labels"), [("f2", "f4"), ("f4", "f4"), ("f8", "f8")])
def test_a_foreign_backend_gets_labels_as_caffe_holds_them(tmp_path, scores, labels):
    (tmp_path / "echo.py").write_text(
        "import caffe_conformance as cc\n"
        "class Echo:\n"
        "    def accuracy(self, request): raise cc.Rejected(request.labels.dtype.str[1:])\n"
    )
    with pytest.raises(cc.Rejected, match=labels):
        cc.accuracy(np.ones((1, 2), scores), [0], backend=f"{tmp_path}/echo.py:Echo")


def test_forward_warns_of_a_layer_that_the_weights_miss(lenet, tmp_path):
    weights = tmp_path / "part.caffemodel"
    weights.write_bytes(cc.to_caffemodel({"conv1": [np.ones((20, 1, 5, 5)), np.ones(20)]}))
    with pytest.warns(UserWarning, match="W110") as caught:
        cc.forward(lenet, weights, DIGITS, outputs="pool1")
    assert [str(each.message).split("`")[1] for each in caught] == ["conv2", "ip1", "ip2"]
    assert caught[0].filename == __file__
    with pytest.raises(cc.InputError, match="has no weights for `conv2`"):
        cc.forward(lenet, weights, DIGITS, outputs="pool2")


def test_arguments_of_the_wrong_kind_are_named(lenet):
    with pytest.raises(cc.InputError, match="`inputs` must be a mapping"):
        cc.forward(lenet, None, DIGITS["data"])
    with pytest.raises(cc.InputError, match="`data_shapes` must be a mapping"):
        cc.check_net(lenet, data_shapes=[1, 28, 28])
    with pytest.raises(cc.InputError, match="cannot read"):
        cc.check_net(lenet.read_text())


def test_a_check_prints_as_one_line(lenet):
    check = cc.check_net(lenet, data_shapes={"mnist": [1, 28, 28]})
    assert repr(check).startswith(f"<check of '{lenet}': ok=True")
