"""`test --against`: the same batches through a port."""

from pathlib import Path

import numpy as np
import pytest

from caffe_conformance import InputError
from tests.testnet.record import data_layer
from tests.testnet.sets import datum, write_database

# Caffe gets the first eight of ten samples right.
TOPS = [0, 1, 2, 0, 1, 2, 0, 1, 2, 2]
LABELS = [0, 1, 2, 0, 1, 2, 0, 1, 1, 0]
REST = """
layer { name: "scores" type: "Flatten" bottom: "data" top: "scores" }
layer { name: "accuracy" type: "Accuracy" bottom: "scores" bottom: "label" top: "accuracy" }
"""
BACKEND = """
class Port:
    name = "mine"
    dialects = ("caffe-1.0", "caffe-master")

    def forward(self, request):
        return {{"scores": request.inputs["data"].reshape(-1, 3) {}}}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_database("set", map(datum, np.eye(3)[TOPS, :, None, None], LABELS))
    Path("net.prototxt").write_text(data_layer({"Data": "set"}, batch_size=4) + REST)


def onnx_port(batch, mixing):
    """As converters write a deploy net: with other names, and a Softmax at its end."""
    onnx = pytest.importorskip("onnx")
    pytest.importorskip("onnxruntime")
    helper = onnx.helper
    graph = helper.make_graph(
        [
            helper.make_node("Flatten", ["image"], ["flat"]),
            helper.make_node("MatMul", ["flat", "mixing"], ["mixed"]),
            helper.make_node("Softmax", ["mixed"], ["prob"]),
        ],
        "port",
        [helper.make_tensor_value_info("image", 1, [batch, 3, 1, 1])],
        [helper.make_tensor_value_info("prob", 1, [batch, len(mixing[0])])],
        [onnx.numpy_helper.from_array(np.float32(mixing), "mixing")],
    )
    opsets = [helper.make_opsetid("", 17)]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), "port.onnx")
    return "port.onnx"


@pytest.mark.parametrize("batch", ["N", 3, 7])
def test_changed_samples_whatever_the_ports_batch_size(run, batch):
    two_becomes_one = [[1, 0, 0], [0, 1, 0], [0, 1, 0]]
    port = run("net.prototxt", "--against", onnx_port(batch, two_becomes_one), status=2)["port"]
    assert (port["exact"][0]["hits"], port["exact"][0]["count"], port["ok"]) == (7, 10, None)
    assert (port["changed"], port["became_wrong"], port["became_right"]) == (4, 2, 1)
    assert (port["drop"], port["top_1_agreement"]) == (0.1, 0.6)
    assert [change["sample"] for change in port["changes"]] == [2, 5, 8, 9]
    assert port["changes"][2] == {
        "sample": 8,
        "position": None,
        "place": "set: record 8 (key `00000008`)",
        "label": 1,
        "caffe": 2,
        "port": 1,
    }


@pytest.mark.parametrize(("limit", "status"), [("0.3", 0), ("30%", 0), ("29.9%", 1)])
def test_the_gate_allows_exactly_the_drop_given(run, limit, status):
    Path("port.py").write_text(BACKEND.format("+ [0, 0.5, 0] - [2, 0, 0]"))
    options = "--against", "port.py:Port", "--max-drop", limit
    printed = run("net.prototxt", *options, as_json=False, status=status)
    assert (
        f"{('Passed', 'Failed')[status]}: accuracy drops by 0.3 (30 percentage points)" in printed
    )


def write_set(name, tops, labels):
    write_database(name, map(datum, np.eye(3)[tops, :, None, None], labels))


@pytest.mark.parametrize(
    ("size", "lost", "status", "says"),
    [
        (200, 2, 0, "Passed"),
        (200, 3, 1, "more than --max-drop 0.01"),
        (100, 1, 0, "Passed"),
        (20, 0, 0, "Passed"),
        (20, 1, 2, "loses one sample of 20"),
        (20, 2, 1, "Failed"),
    ],
)
def test_by_default_a_port_may_lose_one_point(run, size, lost, status, says):
    Path("port.py").write_text(BACKEND.format("* [1, 1, -1]"))
    labels = [2] * lost + [sample % 2 for sample in range(size - lost)]
    write_set("other", labels, labels)
    port = run("net.prototxt", "--source", "other", "--against", "port.py:Port", status=status)[
        "port"
    ]
    assert (port["ok"], port["max_drop"]) == ((True, False, None)[status], 0.01)
    assert says in port["conclusion"]


@pytest.mark.parametrize(("change", "status"), [("", 0), ("[:, [2, 0, 1]]", 2)])
def test_labels_that_caffe_only_guesses_pass_no_other_port(run, change, status):
    Path("port.py").write_text(BACKEND.format(change))
    write_set("other", [0, 1, 2] * 3, [0, 0, 0, 1, 1, 1, 2, 2, 2])
    port = run("net.prototxt", "--source", "other", "--against", "port.py:Port", status=status)[
        "port"
    ]
    assert (port["drop"], port["ok"]) == (0, None if status else True)


def test_nan_never_helps_a_port(run):
    """Under caffe-master's rule, a NaN score for the label is a hit."""
    Path("port.py").write_text(BACKEND.format("* float('nan')"))
    options = "--against", "port.py:Port", "--max-drop", 0.5, "--dialect", "caffe-master"
    port = run("net.prototxt", *options, status=1)["port"]
    assert (port["exact"][0]["hits"], port["with_nan"], port["ok"]) == (0, 10, False)


def test_a_port_with_other_classes_gets_no_verdict(run):
    with pytest.raises(InputError, match="is 4x4, where Caffe's is 4x3"):
        run("net.prototxt", "--against", onnx_port("N", np.eye(3, 4)))


@pytest.mark.parametrize("options", [["--max-drop", 0.1], ["--channels-last"]])
def test_an_option_for_a_port_needs_one(run, options):
    with pytest.raises(InputError, match="need --against"):
        run("net.prototxt", *options)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--against", "", "--max-drop", 0], "'--against': it is empty"),
        (["--against", "port.onnx", "--runtime", ""], "'--runtime': it is empty"),
        (["--against", "reference", "--max-drop", 1], "as in 1%"),
    ],
)
def test_a_gate_that_would_judge_something_else_is_refused(run, options, says):
    assert says in run("net.prototxt", *options, as_json=False, status=2)


def test_batches_that_a_net_joins_are_not_cut_by_sample(run):
    """The rows of the second copy follow all rows of the first."""
    twice = """
    layer { name: "a" type: "Concat" bottom: ["data", "data"] top: "a" concat_param { axis: 0 } }
    layer { name: "b" type: "Concat" bottom: ["label", "label"] top: "b" concat_param { axis: 0 } }
    """
    rest = REST.replace('"data"', '"a"').replace('"label"', '"b"')
    Path("net.prototxt").write_text(data_layer({"Data": "set"}, batch_size=4) + twice + rest)
    document = run("net.prototxt", "--against", "reference")
    assert (document["exact"][0]["hits"], document["exact"][0]["count"]) == (20, 24)
    assert [each["code"] for each in document["warnings"]] == ["samples-repeated"]
    assert document["port"]["changed"] == 0
    with pytest.raises(InputError, match="pass --batch-size 3"):
        run("net.prototxt", "--against", onnx_port(3, np.eye(3)))
