"""Filtering, splits, loss weights, sharing, and the table that backends return."""

import pytest

from caffe_conformance.net.requests import layer_table, net_for, top_shapes_for
from caffe_conformance.spec.contract import Rejected, ShapesRequest, Unsupported
from tests.shapes.writing import IMAGE, SCORES, built, dense, given, layer


@pytest.fixture(scope="module")
def lenet(checkout):
    return (checkout / "examples/lenet/lenet.prototxt").read_text()


def test_lenet_in_test(lenet):
    net = built(lenet, data_shapes={"mnist": [1, 28, 28]})
    assert [(row.name, row.top_shapes[0]) for row in net.layers] == [
        ("mnist", (100, 1, 28, 28)),
        ("label_mnist_1_split", (100,)),
        ("conv1", (100, 20, 24, 24)),
        ("pool1", (100, 20, 12, 12)),
        ("conv2", (100, 50, 8, 8)),
        ("pool2", (100, 50, 4, 4)),
        ("ip1", (100, 500)),
        ("relu1", (100, 500)),
        ("ip2", (100, 10)),
        ("ip2_ip2_0_split", (100, 10)),
        ("accuracy", ()),
        ("loss", ()),
    ]
    assert net.layers[-1].bottoms == ("ip2_ip2_0_split_1", "label_mnist_1_split_1")
    assert net.layers[-1].feeds == ((8, 0), (0, 1))
    assert (net.memory_bytes, net.outputs) == (8_086_808, ("accuracy", "loss"))


def test_lenet_in_train_has_no_splits(lenet):
    types = [row.type for row in built(lenet, phase="TRAIN").layers]
    assert len(types) == 9
    assert not {"Split", "Accuracy"} & set(types)


@pytest.mark.parametrize(
    ("rule", "options", "kept"),
    [
        ('include { stage: "file" stage: "flag" }', {"stages": ("flag",)}, True),
        ('include { stage: "flag" }', {}, False),
        ('include { not_stage: "file" }', {}, False),
        ("include { min_level: 1 }", {}, False),
        ("include { min_level: 1 max_level: 1 }", {"level": 1}, True),
        ("include { phase: TRAIN } include { max_level: 0 }", {}, True),
        ("exclude { phase: TEST min_level: 1 }", {}, True),
        ("exclude { }", {}, False),
        ("phase: TRAIN", {}, True),
    ],
)
def test_rules_see_the_files_stages_but_the_callers_phase_and_level(rule, options, kept):
    state = 'state { phase: TRAIN level: 5 stage: "file" }\n'
    net = built(state + IMAGE + layer("ReLU", "x > y", rule), **options)
    assert len(net.layers) == 1 + kept


def test_a_weight_moves_to_the_split_and_the_loss_falls_back_to_one():
    net = built(SCORES + layer("HingeLoss", "x t > y", "loss_weight: 3") + layer("Power", "y > z"))
    assert [row.loss_weights for row in net.layers[2:]] == [(1.0,), (3.0, 0.0), (0.0,)]
    assert net.layers[-1].bottoms == ("y_y_0_split_1",)


def test_an_automatic_top_takes_memory_and_is_no_output():
    net = built(SCORES + layer("HingeLoss", "x t >"))
    assert (net.layers[-1].tops, net.outputs, net.memory_bytes) == (("(automatic)",), (), 68)


def test_a_shapeless_input_takes_no_memory_and_a_scalar_takes_one_element():
    assert [built(text).memory_bytes for text in (layer("Input", "> x"), given("x"))] == [0, 4]


def test_sizes_are_cut_to_32_bits():
    assert built(given("x", 2**32 + 3)).layers[0].top_shapes == ((3,),)


def test_the_first_layer_owns_a_shared_blob():
    net = built(SCORES + "".join(dense(f"x > {top}", 2, 'param { name: "w" }') for top in "ab"))
    assert [row.shared_params for row in net.layers[-2:]] == [(None, None), ((3, 0), None)]


def test_a_deep_fault_is_traced_without_recursion():
    chain = "".join(
        layer("Tile", f"b{i} > b{i + 1}", "tile_param { tiles: 1 }") for i in range(3000)
    )
    net = built(given("b0", 1, 2) + chain + given("z", 1, 3) + layer("Eltwise", "b3000 z > y"))
    assert "`b0` makes it 2, `z` makes it 3" in net.findings[0].message


def test_the_table_raises_for_a_refusal_and_for_unknown_shapes():
    with pytest.raises(Rejected, match="cannot run in place") as caught:
        layer_table(ShapesRequest(prototxt=IMAGE + layer("AbsVal", "x > x")))
    assert caught.value.reason == "in-place-refused"
    with pytest.raises(Unsupported, match="Python layer"):
        layer_table(ShapesRequest(prototxt=layer("Python", "> y")))


def test_a_layer_can_be_reshaped_for_another_batch():
    net = net_for(ShapesRequest(prototxt=IMAGE + dense("x > y", 3)))
    assert top_shapes_for(net.layers[1], [(5, 4, 8, 8)], net.options) == ((5, 3),)
    with pytest.raises(Rejected, match="empty"):
        top_shapes_for(net.layers[1], [(0, 4, 8, 8)], net.options)


def test_a_layer_with_neither_name_nor_type_is_called_unnamed():
    with pytest.raises(Rejected, match=r"^an unnamed layer has no `type`"):
        net_for(ShapesRequest(prototxt="layer {}"))
