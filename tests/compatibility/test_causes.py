"""A fault names what really causes a failure, and not what the failing case happens to have."""

import pytest

from caffe_conformance.check import check_net
from caffe_conformance.check.against.prediction import predict
from caffe_conformance.check.against.records import WHOLE_NET, LayerUse, Support
from caffe_conformance.harness.document.attribution import Observation, attribute
from caffe_conformance.harness.document.by_layer import runtimes_of, support_rows
from caffe_conformance.harness.document.storage import read_document
from caffe_conformance.harness.render.by_layer import share_note
from caffe_conformance.harness.saved_runs import load_runtime
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.options import NetOptions
from tests.forward.nets import layer

SHAPE = "dim: 1 dim: 16 dim: 14 dim: 14"
X, W = (f'input: "{name}" input_shape {{ {SHAPE} }}\n' for name in "xw")
OLD = 'layers { name: "a" type: %s bottom: "x" top: "y" }'
POOL = "pooling_param { kernel_size: 3 pad_h: %d pad_w: %d }"
CONV = "convolution_param { num_output: 16 kernel_size: 3 stride: %d }"
DENSE = layer("InnerProduct", "%s", "%s", "inner_product_param { num_output: 2 }")
SQUARE = "power_param { power: 2 }"
LAST = "writes a net output: yes"


def seen(support, *traits, net=(), detail=""):
    uses = (LayerUse("A", traits, focus=True), LayerUse(WHOLE_NET, net))
    return Observation(f"case {traits} {net}", uses, support, detail)


def faults(*observations):
    found = attribute("x", None, [seen(Support.RIGHT), *observations]).faults
    return {(each.type, *each.when): each.support for each in found}


def test_a_net_that_is_misread_as_a_whole_blames_none_of_its_settings():
    several = ("several inputs: yes",)
    assert faults(
        seen(Support.WRONG, net=several),
        seen(Support.WRONG, "b: set", net=several),
        seen(Support.REFUSED, "c: set", net=several),
        seen(Support.REFUSED, "b: set"),
    ) == {(WHOLE_NET, *several): Support.WRONG, ("A", "b: set"): Support.REFUSED}


def test_a_field_that_costs_an_axis_and_then_a_size_is_one_fault():
    assert faults(
        seen(Support.RIGHT, LAST),
        seen(Support.WRONG_RANK, "axis: not 0", LAST),
        seen(Support.WRONG, "axis: not 0", "shape: with a -1", LAST),
    ) == {("A", "axis: not 0"): Support.WRONG}


def test_a_pass_that_did_not_read_the_layers_top_rules_out_no_wrong_rank():
    assert faults(seen(Support.WRONG_RANK, "b: set", LAST)) == {("A",): Support.WRONG_RANK}


def test_of_two_fields_the_one_in_the_runtimes_message_is_blamed():
    refusal = seen(Support.REFUSED, "a_b: set", "c_d: set", detail="cannot parse c_d")
    assert faults(refusal) == {("A", "c_d: set"): Support.REFUSED}


@pytest.mark.parametrize(
    ("runtime", "text", "causes"),
    [
        ("caffe2onnx", X + W + layer("Concat", "x w"), ["several inputs: declared by `input`"]),
        ("caffe2onnx", X + layer("ReLU", "x", "a") + layer("Concat", "a"), []),
        ("caffe2onnx", X + OLD % "RELU", []),
        ("caffe2onnx", X + OLD % "SIGMOID", ["old `layers` form: yes"]),
        ("caffe2onnx", X + layer("Pooling", "x", "y", POOL % (1, 1)), []),
        ("caffe2onnx", X + layer("Pooling", "x", "y", POOL % (0, 1)), ["pad_w: with `pad_h` 0"]),
        ("mnn", X + layer("Convolution", "x", "y", CONV % 1), ["size: large"]),
        ("mnn", X + layer("Convolution", "x", "y", CONV % 2), []),
        ("mnn", X + DENSE % ("x", "a") + DENSE % ("a", "y"), []),
        ("opencv", X + layer("Power", "x", "a") + layer("Power", "a", "y", SQUARE), []),
        ("opencv", X + layer("Power", "x", "a", SQUARE) + layer("Power", "a"), ["power: not 1"]),
    ],
    ids=range(11),
)
def test_the_published_cause(tmp_path, runtime, text, causes):
    (tmp_path / "net.prototxt").write_text(text)
    check = check_net(tmp_path / "net.prototxt", NetOptions(CAFFE_1_0))
    assert check.net.ok
    affected = predict(check.net, check.source, load_runtime(runtime)).affected
    assert [each.fault.when[0] for each in affected if each.is_failure] == causes


def test_a_types_cell_keeps_together_the_settings_that_fail_only_together(checkout):
    document = read_document(checkout / "reports/compatibility.json")
    opencv = next(each for each in runtimes_of(document) if each.name == "opencv")
    row = next(each for each in support_rows(document, [opencv]) if each.type == "BatchNorm")
    wrong = row.backends["opencv"].failures[0]
    assert share_note(row, wrong) == "depends on `phase`, `use_global_stats` with `eps`"
