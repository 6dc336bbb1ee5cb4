"""An export does each costly step as seldom as it can."""

import hashlib
import shutil
import sys
from unittest import mock

import pytest

import caffe_conformance as cc
from caffe_conformance.compare.ports.onnx_file import OnnxPort
from caffe_conformance.files import caffemodel
from caffe_conformance.harness.onnx_runtimes.session import RuntimeSession
from caffe_conformance.inference.engine import run
from caffe_conformance.net import build

onnx = pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")


def test_lenet_is_built_twice_and_its_weights_parsed_once(checkout, tmp_path, monkeypatch):
    net, weights = (checkout / f"examples/lenet/lenet.{end}" for end in ("prototxt", "caffemodel"))
    original, builds = build.build_net, mock.Mock(wraps=build.build_net)
    cc.export_onnx(net, weights, tmp_path / "first.onnx", data_shapes={"mnist": (1, 28, 28)})
    for module in list(sys.modules.values()):  # all are imported by now
        if getattr(module, "__dict__", {}).get("build_net") is original:
            monkeypatch.setattr(module, "build_net", builds)
    with mock.patch.object(caffemodel, "parse_stored", wraps=caffemodel.parse_stored) as parses:
        cc.export_onnx(net, weights, tmp_path / "m.onnx", data_shapes={"mnist": (1, 28, 28)})
    # To choose the dialect, and to cut off its loss.
    assert 0 < builds.call_count <= 2
    # Choosing the dialect skips the values.
    assert sum(len(call.args[0]) == weights.stat().st_size for call in parses.call_args_list) == 1
    metadata = {each.key: each.value for each in onnx.load(tmp_path / "m.onnx").metadata_props}
    assert metadata["caffe.weights_sha256"] == hashlib.sha256(weights.read_bytes()).hexdigest()


def test_weights_are_hashed_only_for_an_export_and_only_as_they_were_read(checkout, tmp_path):
    net, weights = checkout / "examples/faces/deploy.prototxt", tmp_path / "faces.caffemodel"
    shutil.copyfile(checkout / "examples/faces/faces.caffemodel", weights)
    with mock.patch.object(caffemodel.digest, "hashlib") as hashing:
        model = cc.Model(net, weights)
        model.forward(seed=0)
    assert not hashing.mock_calls
    weights.write_bytes(b"other")
    assert "caffe.weights_sha256" not in model.export(tmp_path / "m.onnx")["metadata"]


@pytest.fixture
def passes(monkeypatch):
    """The shape of `data` in each reference pass, and None for a pass through a stage alone."""
    shapes, original = [], run._Pass.layer_by_layer

    def counted(self):
        shapes.append(getattr(self.inputs.get("data"), "shape", None))
        return original(self)

    monkeypatch.setattr(run._Pass, "layer_by_layer", counted)
    return shapes


def convolution(name, bottom, outputs):
    settings = f"convolution_param {{ num_output: {outputs} kernel_size: 3 }}"
    wiring = f'name: "{name}" bottom: "{bottom}" top: "{name}"'
    return f'layer {{ {wiring} type: "Convolution" {settings} }}'


# Thousands of its outputs are sums that nearly cancel.
WIDE = (
    'input: "data" input_shape { dim: [1, 3, 200, 240] }'
    + convolution("a", "data", 8)
    + convolution("b", "a", 4)
    + 'layer { name: "flat" type: "Flatten" bottom: "b" top: "flat" }'
)


def test_the_runtimes_share_one_pass_for_each_input(files, passes, opencv5_python):
    net, weights, path = files(WIDE)
    document = cc.export_onnx(net, weights, path, runtimes=[f"opencv5@{opencv5_python}"])
    assert document["ok"] is True
    assert len(document["checks"]) == 8
    # The three kinds of input go to the smallest size. The inner tensors take one more pass.
    sizes = [(1, 3, 200, 240), (1, 3, 205, 251), *[(1, 3, 108, 145)] * 3, *[(2, 3, 100, 144)] * 2]
    assert sorted(passes) == sorted(sizes)


def test_an_export_shows_every_inner_tensor_once(files, monkeypatch):
    shown, original = [], RuntimeSession._run

    def noted(*arguments):
        shown.append(set(outputs := original(*arguments)))
        return outputs

    monkeypatch.setattr(RuntimeSession, "_run", noted)
    assert cc.export_onnx(*files(WIDE))["ok"] is True
    assert shown == [{"flat"}] * 6 + [{"a", "b", "flat"}]


def test_outputs_that_hide_their_layers_are_never_all_the_proof(files, monkeypatch):
    positions = 'layer { name: "p" type: "ArgMax" bottom: "b" top: "p" argmax_param { axis: 1 } }'
    monkeypatch.setattr(OnnxPort, "show_outputs", None)
    assert cc.export_onnx(*files(WIDE + positions), outputs=["p"])["ok"] is True


def test_a_right_port_is_compared_without_perturbed_runs(files, passes):
    net, weights, path = files(WIDE)
    cc.export_onnx(net, weights, path)
    passes.clear()
    assert cc.Model(net, weights).compare(path)["ok"] is True
    # Two passes make sure that pixels do not overflow, and each of the three inputs takes one.
    assert [shape[0] for shape in passes] == [1, 1, 1, 1, 2]


def test_a_detector_takes_as_few_passes(checkout, tmp_path, passes):
    net, weights = (
        checkout / "examples/faces" / x for x in ("deploy.prototxt", "faces.caffemodel")
    )
    assert cc.export_onnx(net, weights, tmp_path / "m.onnx")["ok"] is True
    assert 6 <= sum(shape is not None for shape in passes) <= 8


def test_a_saturated_softmax_costs_no_further_pass_and_its_scores_are_shown(
    files, passes, monkeypatch
):
    steep = """
    layer { name: "s" type: "Power" bottom: "flat" top: "s" power_param { scale: 1e6 } }
    layer { name: "p" type: "Softmax" bottom: "s" top: "p" }"""
    shown, original = [], RuntimeSession._run

    def noted(*arguments):
        shown.extend(outputs := original(*arguments))
        return outputs

    monkeypatch.setattr(RuntimeSession, "_run", noted)
    assert cc.export_onnx(*files(WIDE.replace("200, 240", "12, 16") + steep))["ok"] is True
    # Five sizes, two more kinds of input, and one run that shows everything.
    assert (len(passes), shown.count("s"), shown.count("a")) == (8, 7, 1)


def test_a_slight_fault_in_every_value_gets_no_more_than_two_pairs_of_runs(files, passes):
    net, weights, path = files(WIDE)
    cc.export_onnx(net, weights, path)
    port = onnx.load(path)
    kernel = next(each for each in port.graph.initializer if each.dims == [4, 8, 3, 3])
    kernel.raw_data = (onnx.numpy_helper.to_array(kernel) * 1.008).tobytes()
    onnx.save(port, path)
    passes.clear()
    document = cc.Model(net, weights).compare(path)
    assert (document["ok"], document["first_divergence"]["layer"]) == (False, "b")
    # Two for overflow, the plain one, and five each to find the difference and to place it.
    assert sum(shape is not None for shape in passes) == 13
