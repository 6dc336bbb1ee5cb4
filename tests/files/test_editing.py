import pytest

from caffe_conformance.files import editing
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.spec.dialects import CAFFE_1_0

NET = """
state { stage: "deploy" }
input: "x" input_shape { dim: 1 dim: 4 }
layer { name: "cut" type: "Slice" bottom: "x" top: "a" top: "b" }
layer { name: "relu" type: "ReLU" bottom: "a" top: "a" }
layer { name: "sum" type: "Eltwise" bottom: "a" bottom: "b" top: "y" no_such_field: 1 }
"""


@pytest.fixture
def source():
    source = parse_net(NET, CAFFE_1_0)
    before = editing.prototxt_of(source)
    yield source
    assert editing.prototxt_of(source) == before


def wiring(source):
    messages = (layer.message for layer in source.layers[1:])
    return [(each.name, *each.bottom, "->", *each.top) for each in messages]


def test_an_inner_blob_becomes_an_input_and_its_writers_keep_their_other_tops(source):
    assert wiring(editing.with_input(source, "a", (1, 2))) == [
        ("cut", "x", "->", "a_replaced", "b"),
        ("relu", "a_replaced", "->", "a_replaced"),
        ("a_input", "->", "a"),
        ("sum", "a", "b", "->", "y"),
    ]


def test_a_layer_gives_way_to_none_or_several(source):
    _, cut, relu, _ = source.layers
    tanh = editing.new_layer(source, name="tanh", type="TanH", bottom=["b"], top=["b"])
    edited = editing.spliced(source, {cut: [cut, tanh], relu: []})
    assert [row[0] for row in wiring(edited)] == ["cut", "tanh", "sum"]


def test_findings_go_with_their_layers(source):
    shorter = editing.up_to(source, source.layers[2])
    assert {found.layer for found in source.findings} == {"input", "sum"}
    assert {found.layer for found in shorter.findings} == {"input"}


def test_an_edited_net_reads_back_with_its_stages_and_inputs(source):
    edited = editing.up_to(editing.with_input(source, "b", ()), source.layers[2])
    again = parse_net(editing.prototxt_of(edited), CAFFE_1_0)
    assert [each.message for each in again.layers] == [each.message for each in edited.layers]
    assert again.message.state.stage == ["deploy"]
    assert len(again.layers[2].message.input_param.shape) == 1  # a scalar's shape is still stated
