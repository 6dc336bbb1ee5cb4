"""A user's converted model, run by ONNX Runtime."""

import json

import numpy as np
import pytest

from caffe_conformance.files.caffemodel import to_caffemodel
from tests.compare.ports import conv, layer, source

onnx = pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")

NET = (
    source()
    + conv("conv", "data")
    + layer("relu", "ReLU", "conv", "conv")
    + layer("pool", "Pooling", "conv", None, "pooling_param { kernel_size: 3 stride: 2 }")
    + layer("prob", "Softmax", "pool")
)


@pytest.fixture
def compare(cli, tmp_path):
    def run(
        *arguments,
        ceil_mode=1,
        axis=1,
        dims=(2, 3, 8, 8),
        output="prob",
        activation=("Relu",),
        external=False,
    ):
        make = onnx.helper
        random = np.random.default_rng(0)
        weights = [random.standard_normal(shape, np.float32) for shape in ((3, 3, 3, 3), 3)]
        window = {"kernel_shape": [3, 3], "strides": [2, 2], "ceil_mode": ceil_mode}
        nodes = [
            make.make_node("Conv", ["image", "w", "b"], ["conv"], pads=[1] * 4),
            make.make_node(activation[0], ["conv", *activation[1:]], ["relu"]),
            make.make_node("MaxPool", ["relu"], ["pool"], **window),
            make.make_node("Softmax", ["pool"], [output], axis=axis),
        ]
        graph = make.make_graph(
            nodes,
            "port",
            [make.make_tensor_value_info("image", onnx.TensorProto.FLOAT, dims)],
            [make.make_tensor_value_info(output, onnx.TensorProto.FLOAT, None)],
            list(map(onnx.numpy_helper.from_array, weights, "wb")),
        )
        model = make.make_model(graph, ir_version=8, opset_imports=[make.make_opsetid("", 13)])
        onnx.save(
            model,
            tmp_path / "my model.onnx",
            save_as_external_data=external,
            location="w.data",
            size_threshold=0,
        )
        (tmp_path / "net.prototxt").write_text(NET)
        (tmp_path / "w.caffemodel").write_bytes(to_caffemodel({"conv": weights}))
        files = ("net.prototxt", "--weights", "w.caffemodel", "--against", "my model.onnx")
        done = cli("compare", *files, "--format", "json", *arguments, cwd=tmp_path)
        return done.returncode, json.loads(done.stdout)

    return run


def verdicts(document):
    return [row["verdict"] for row in document["layers"][1:]]


def test_inner_tensors_are_compared(compare):
    status, document = compare(dims=("N", 3, 8, 8))
    assert (status, verdicts(document)) == (0, ["equal"] * 4)


def test_floor_pooling_is_a_wrong_shape(compare):
    status, document = compare(ceil_mode=0)
    assert (status, verdicts(document)) == (1, ["equal", "equal", "wrong-shape", "inherited"])


def test_a_lone_output_is_paired_whatever_its_name(compare):
    assert compare(output="y")[0] == 0
    status, document = compare(axis=-1, output="y")
    assert (status, verdicts(document)[-1]) == (1, "wrong-values")
    assert document["first_divergence"]["cause"] == "the port's values match if axis is -1"


def test_an_input_of_another_shape_is_named(compare):
    status, document = compare(dims=(1, 3, 8, 8))
    assert status == 2
    assert "`image` is 1x3x8x8 and the net's is 2x3x8x8" in document["failure"]["message"]


@pytest.mark.parametrize(
    ("activation", "says"), [(("PRelu", "b"), "broadcast"), (("Crop2",), "Crop2")]
)
def test_a_model_that_will_not_load_or_run_is_a_refusal(compare, activation, says):
    status, document = compare(activation=activation)
    failure = document["failure"]
    assert (status, failure["status"], failure["stderr"]) == (2, "rejected", "")
    assert says in failure["message"]


def test_a_file_that_is_no_model(cli, tmp_path):
    (tmp_path / "net.prototxt").write_text(source() + layer("relu", "ReLU", "data"))
    (tmp_path / "model.onnx").write_text("version https://git-lfs.github.com/spec/v1\n")
    done = cli("compare", "net.prototxt", "--against", "model.onnx", cwd=tmp_path)
    assert done.returncode == 2
    assert "not a readable ONNX model" in done.stderr


def test_external_data_is_found_beside_the_model(compare):
    status, document = compare(external=True)
    assert (status, verdicts(document)) == (0, ["equal"] * 4)


def test_another_runtime_runs_the_model_and_shows_its_tensors(compare, opencv5_python):
    status, document = compare("--runtime", f"opencv5@{opencv5_python}")
    assert (status, "on opencv5 5." in document["against"]) == (0, True)
    status, document = compare("--runtime", f"opencv5@{opencv5_python}", activation=("Tanh",))
    assert (status, document["first_divergence"]["layer"]) == (1, "relu")


def test_part_of_a_net_is_found_inside_a_whole_model(compare):
    status, document = compare("--outputs", "pool", axis=-1)
    assert (status, document["outputs"]) == (0, ["pool"])


@pytest.fixture
def two_heads(cli, tmp_path):
    """Compares a net whose heads are ReLU and TanH with a model of these nodes and outputs."""

    def run(nodes, outputs, *arguments, kind="FLOAT", net=None):
        make, kind = onnx.helper, getattr(onnx.TensorProto, kind)
        graph = make.make_graph(
            [
                make.make_node("Cast", ["data"], ["x"], to=onnx.TensorProto.FLOAT),
                *(make.make_node(op, [bottom], [top]) for op, bottom, top in nodes),
            ],
            "port",
            [make.make_tensor_value_info("data", kind, None)],
            [make.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs],
        )
        model = make.make_model(graph, ir_version=8, opset_imports=[make.make_opsetid("", 13)])
        onnx.save(model, tmp_path / "m.onnx")
        text = source() + layer("a", "ReLU", "data") + layer("b", "TanH", "data")
        (tmp_path / "net.prototxt").write_text(net or text)
        done = cli("compare", "net.prototxt", "--against", "m.onnx", *arguments, cwd=tmp_path)
        return done.returncode, " ".join((done.stdout + done.stderr).split())

    return run


HEADS = [("Relu", "x", "a"), ("Tanh", "x", "b")]


@pytest.mark.parametrize(
    ("more", "outputs", "status", "says"),
    [
        ([], "ab", 0, "the outputs `a`, `b`"),
        ([], "a", 2, "no output for `b`"),
        ([("Neg", "b", "c")], "ac", 1, "the result is negated"),
        ([("Neg", "b", "c")], "abc", 2, "no counterpart for the port's output `c`"),
        ([("Neg", "a", "c"), ("Neg", "b", "d")], "cd", 2, "--map a=c"),
    ],
)
def test_every_output_of_either_side_must_be_paired(two_heads, more, outputs, status, says):
    found, said = two_heads(HEADS + more, outputs)
    assert (found, says in said) == (status, True), said


def test_renamed_outputs_are_paired_by_their_sizes_in_each_batch(two_heads):
    """In a batch of two, `b` is as large as `a` is in the net's own batch."""
    pool = "pooling_param { global_pooling: true }"
    net = source(dims="1, 3, 2, 1") + layer("a", "ReLU", "data")
    net += layer("b", "Pooling", "data", None, pool)
    status, said = two_heads([("Relu", "x", "1"), ("GlobalMaxPool", "x", "2")], "12", net=net)
    assert (status, "in a batch of two" in said) == (0, True), said


def test_an_input_that_cannot_hold_the_values_is_refused(two_heads, tmp_path):
    np.save(tmp_path / "x.npy", np.linspace(0, 9, 384).reshape(2, 3, 8, 8))
    status, said = two_heads(HEADS, "ab", "--input", "x.npy", kind="UINT8")
    assert (status, "is uint8, which cannot hold" in said) == (2, True)
    status, said = two_heads(HEADS, "ab", kind="BFLOAT16")
    assert (status, "input `data` is bfloat16" in said) == (2, True)


def test_a_model_needs_the_weights_that_it_was_converted_from(compare, cli, tmp_path):
    compare()
    done = cli("compare", "net.prototxt", "--against", "my model.onnx", cwd=tmp_path)
    assert (done.returncode, "give --weights" in done.stderr) == (2, True)
