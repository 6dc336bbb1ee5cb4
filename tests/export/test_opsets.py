"""One set of converters serves every opset, or the refusal names the lowest that works."""

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.export.converter.conversion import convert
from caffe_conformance.export.converter.onnx_file import write_model
from caffe_conformance.export.converter.opsets import newest_opset
from caffe_conformance.harness.library.case import Values
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.matching import mismatches
from caffe_conformance.inference.engine.inputs import as_blobs, blob_names, request_net
from caffe_conformance.spec.contract import Suite
from tests.export.nets import FACES
from tests.forward.nets import declare, layer

onnx = pytest.importorskip("onnx")
onnxruntime = pytest.importorskip("onnxruntime")
pytestmark = pytest.mark.usefixtures("shared_runtimes")

NOT_PLAIN = {"Shape", "Size", "Range", "NonZero", "NonMaxSuppression", "ConstantOfShape"}


def run_here(graph, inputs, path):
    """In this process, and without the optimiser, which takes longer than these graphs."""
    write_model(graph, path, {})
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(path, options)
    feeds = {name: inputs[name] for name in graph.inputs}
    return dict(zip(graph.output_names, session.run(None, feeds), strict=True))


@pytest.mark.parametrize(("opset", "static"), [(11, False), (13, False), (11, True)])
def test_every_case_that_opset_18_takes_passes(tmp_path, opset, static):
    passed = 0
    for case in load_cases():
        dialect, expectation = next(iter(case.expectations.items()))
        if case.suite is not Suite.LAYERS or not isinstance(expectation.expected, Values):
            continue
        request = case.request(dialect)
        net, inputs = request_net(request), as_blobs(request.inputs)
        arguments = (net, request.weights, request.outputs or blob_names(net))
        try:
            graph = convert(*arguments, supplied=inputs, opset=opset, static=static).graph
        except cc.Unsupported:
            if not (static and any(each.known_kind.size_depends_on_data for each in net.layers)):
                with pytest.raises(cc.Unsupported):
                    convert(*arguments, supplied=inputs)
            continue
        if not graph.outputs:
            continue
        answer = run_here(graph, inputs, tmp_path / "m.onnx")
        assert not mismatches(expectation.expected.answer, answer, case.tolerance), case.id
        assert not (static and NOT_PLAIN & {node.op_type for node in graph.nodes}), case.id
        passed += 1
    assert passed > 550


@pytest.mark.parametrize(("opset", "ir_version"), [(11, 6), (12, 7), (13, 7), (17, 8), (21, 10)])
def test_the_file_has_the_opset_and_the_lowest_ir_version(files, opset, ir_version):
    net, _, output = files(declare(x=(1, 3, 4, 5)) + layer("Softmax"))
    document = cc.export_onnx(net, None, output, opset=opset)
    assert (document["ok"], document["opset"]) == (True, opset)
    written = onnx.load(output)
    assert [each.version for each in written.opset_import] == [opset]
    assert written.ir_version == ir_version


def test_a_detector_of_opset_11_is_right_on_every_runtime(tmp_path, runtime):
    document = cc.export_onnx(*FACES, tmp_path / "m.onnx", opset=11, runtimes=runtime.runtime.name)
    assert document["ok"]


class Gated(cc.Layer):
    def forward(self, bottoms, params):
        return [bottoms[0] * np.clip(bottoms[0] / 6 + 0.5, 0, 1)]

    def onnx(self, node, bottoms, params):
        return [node("HardSwish", bottoms[0])]


class Positive(cc.Layer):
    def forward(self, bottoms, params):
        return [np.maximum(bottoms[0], 0)]

    def onnx(self, node, bottoms, params):
        return [node("Where", node("GreaterOrEqual", bottoms[0], 0), bottoms[0], 0)]


def test_a_refusal_names_the_lowest_opset_that_the_whole_net_has(tmp_path):
    net, output = tmp_path / "net.prototxt", tmp_path / "m.onnx"
    net.write_text(declare(x=(1, 9)) + layer("Positive", "x", "a") + layer("Gated", "a", "y"))
    model = cc.Model(net, layers=[Positive, Gated])
    for opset in (11, 13):
        with pytest.raises(cc.Unsupported, match=r"\(Gated\).*HardSwish.*opset=14"):
            model.export(output, opset=opset)
    assert not output.exists()
    assert model.export(output, opset=14)["ok"]


@pytest.mark.parametrize("opset", [10, 1000, 13.5, "13"])
def test_an_opset_that_is_not_written_is_an_error(files, opset):
    net, weights, output = files(declare(x=(1, 3)) + layer("ReLU"))
    with pytest.raises(cc.InputError, match="whole number from 11 to"):
        cc.export_onnx(net, weights, output, opset=opset)
    assert not output.parent.exists()


def test_a_runtime_that_is_older_than_the_opset_gives_no_verdict(files, monkeypatch):
    def write_newer(graph, path, metadata):
        write_model(graph, path, metadata)
        model = onnx.load(path)
        model.opset_import[0].version += 1000 * (graph.opset > 19)
        onnx.save(model, path)

    monkeypatch.setattr("caffe_conformance.export.runtime_opsets.write_model", write_newer)
    net, weights, output = files(declare(x=(1, 3)) + layer("PReLU"))
    with pytest.raises(cc.InputError, match="knows no opset above 19"):
        cc.export_onnx(net, weights, output, opset=newest_opset())
    assert not output.parent.exists()
