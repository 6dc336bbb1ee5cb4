"""Each layer's ONNX form gives Caffe's values, or the layer is refused."""

import base64
import io
import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from caffe_backends.adapters.exported import ExportOnnxRuntime, ExportOpenCv5
from caffe_backends.reference import Reference
from caffe_conformance import ForwardRequest, Rejected, Unsupported
from caffe_conformance.export.converter.conversion import convert
from caffe_conformance.export.converter.layers import converters_for
from caffe_conformance.export.converter.onnx_file import write_model
from caffe_conformance.harness.library.case import Tolerance, Unspecified, Values
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.matching import mismatches
from caffe_conformance.inference.engine.inputs import request_net
from caffe_conformance.inference.engine.outputs import is_evaluation
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.layers.registry import registry_for
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.dialects import DIALECTS, dialect_named
from caffe_conformance.spec.extensions import EXTENSIONS
from caffe_conformance.spec.options import NetOptions
from tests.generated import SEEDS, forward_request
from tests.onnx_runtimes import shared_runtime

pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")

EVERY_DIALECT = [*DIALECTS, *(f"caffe-1.0+{name}" for name in EXTENSIONS)]
ROUNDING = Tolerance(absolute=1e-4, relative=1e-4)
EVALUATION = "losses and scores"


@pytest.fixture(params=["onnxruntime", "opencv5"])
def backend(request):
    if request.param == "onnxruntime":
        return ExportOnnxRuntime()
    request.getfixturevalue("opencv5_python")
    return ExportOpenCv5()


def outcome_of(backend, request, expected, tolerance):
    """`expected` is None where Caffe aborts."""
    try:
        answer = backend.forward(request)
    except Rejected:
        return "pass" if expected is None else "wrong"
    except Unsupported as refusal:
        return "evaluation" if EVALUATION in str(refusal) else "refused"
    return "wrong" if expected is None or mismatches(expected, answer, tolerance) else "pass"


@pytest.mark.parametrize("name", EVERY_DIALECT)
def test_every_inference_layer_has_an_onnx_form(name):
    dialect = dialect_named(name)
    needed = {
        kind.name
        for kind in registry_for(dialect).values()
        if not (is_evaluation(kind) or kind.is_data)
    }
    assert needed - converters_for(dialect).keys() - {"Python"} == {"DummyData", "Input"}


@pytest.mark.slow
def test_the_library_passes_or_is_refused(backend):
    outcomes = {}
    for case in load_cases():
        dialect, expectation = next(iter(case.expectations.items()))
        expected = expectation.expected
        if case.suite is Suite.LAYERS and not isinstance(expected, Unspecified):
            answer = expected.answer if isinstance(expected, Values) else None
            outcomes[case.id] = outcome_of(backend, case.request(dialect), answer, case.tolerance)
    # OpenCV's Relu turns NaN into 0. The published report shows it.
    faults = ["layers/relu/nan"] if backend.runtime == "opencv5" else []
    assert [name for name, outcome in outcomes.items() if outcome == "wrong"] == faults
    counts = Counter(outcomes.values())
    assert counts["pass"] >= 0.97 * (len(outcomes) - counts["evaluation"]) > 300


@pytest.mark.parametrize(
    ("file", "least"), [("ssd-nets", 108), ("fork-nets", 206), ("more-fork-nets", 130)]
)
def test_the_recordings_of_forks(backend, recordings, tmp_path, file, least):
    def arrays(encoded):
        return dict(np.load(io.BytesIO(base64.b64decode(encoded))))

    outcomes, net, weights = {}, tmp_path / "net.prototxt", tmp_path / "net.caffemodel"
    for record in map(json.loads, (recordings / f"{file}.jsonl").read_text().splitlines()):
        if not (files := record.get("forward") or record.get("forward_refused")):
            continue
        net.write_text(record["prototxt"])
        weights.write_bytes(base64.b64decode(files["weights"]))
        dialect = f"caffe-1.0+{record['extension']}" if "extension" in record else "ssd"
        dialect = dialect.replace("caffe-1.0+refinedet", "ssd+refinedet")
        model = LoadedNet.load(net, weights, NetOptions(dialect_named(dialect)))
        expected = arrays(files["outputs"]) if "outputs" in files else None
        request = model.request(arrays(files["inputs"]), list(expected or model.net.outputs))
        outcomes[record["id"]] = outcome_of(backend, request, expected, ROUNDING)
    assert [name for name, outcome in outcomes.items() if outcome == "wrong"] == []
    assert Counter(outcomes.values())["pass"] >= least


def resized_answers(request, path, *, dynamic_size):
    """The exported model's answer and the reference's, at each size that the export is tried at."""
    net = request_net(request)
    conversion = convert(
        net, request.weights, request.outputs, supplied=request.inputs, dynamic_size=dynamic_size
    )
    graph = conversion.graph
    write_model(graph, path, {})
    model = shared_runtime().model(path)
    for sample in conversion.samples:
        inputs = {
            name: np.resize(x, sample.get(name, x.shape)) for name, x in request.inputs.items()
        }
        expected = Reference().forward(replace(request, inputs=inputs))
        answer = model({name: np.float32(inputs[name]) for name in graph.inputs})
        yield {blob: answer[name] for blob, name in graph.output_names.items()}, expected


@pytest.mark.parametrize("dynamic_size", [False, True])
def test_generated_nets_are_right_at_other_sizes(tmp_path, dynamic_size):
    compared = 0
    for seed in range(SEEDS):
        request = forward_request(seed, dialect_named(EVERY_DIALECT[seed % len(EVERY_DIALECT)]))
        try:
            pairs = list(resized_answers(request, tmp_path / "m.onnx", dynamic_size=dynamic_size))
        except (Rejected, Unsupported):
            continue
        for answer, expected in pairs:
            assert not mismatches(expected, answer, ROUNDING), (seed, request.prototxt)
        compared += len(pairs) > 1
    assert compared >= SEEDS // 4


def net_of(shape, *layers):
    return "\n".join((f'input: "x" input_shape {{ dim: {list(shape)} }}', *layers))


@pytest.mark.parametrize("method", ["MAX", "AVE"])
@pytest.mark.parametrize(
    "window", [(2, 2, 0), (3, 2, 0), (3, 2, 1), (2, 3, 1), (4, 3, 2), (3, 3, 0)]
)
def test_one_pooling_graph_is_right_at_every_size(tmp_path, method, window):
    settings = "pool: {} kernel_size: {} stride: {} pad: {}".format(method, *window)
    layer = f'layer {{ type: "Pooling" bottom: "x" top: "y" pooling_param {{ {settings} }} }}'
    request = ForwardRequest(
        prototxt=net_of((1, 2, 8, 8), layer), inputs={"x": np.ones((1, 2, 8, 8))}
    )
    graph = convert(request_net(request), {}, ["y"], dynamic_size=True).graph
    write_model(graph, tmp_path / "m.onnx", {})
    model = shared_runtime().model(tmp_path / "m.onnx")
    for height in range(4, 11):
        inputs = {"x": np.random.default_rng(0).standard_normal((1, 2, height, 14 - height), "f")}
        expected = Reference().forward(replace(request, inputs=inputs, outputs=("y",)))
        assert not mismatches(expected, model(inputs), ROUNDING), height


@pytest.mark.parametrize(
    "after",
    [
        'type: "ReLU" bottom: "log"',
        'type: "Clip" bottom: "log" clip_param { min: -1 max: 1 }',
        'type: "Eltwise" bottom: "log" bottom: "x" eltwise_param { operation: MAX }',
        'type: "Pooling" bottom: "log" pooling_param { pool: MAX kernel_h: 1 kernel_w: 2 }',
    ],
)
def test_what_a_log_makes_of_zero_and_below_is_passed_on_as_in_caffe(after):
    layers = ('layer { type: "Log" bottom: "x" top: "log" }', f'layer {{ {after} top: "y" }}')
    request = ForwardRequest(
        prototxt=net_of((1, 1, 1, 5), *layers),
        dialect="caffe-master",
        inputs={"x": np.float32([[[[2, -1, 0, 0, 3]]]])},
        outputs=("y",),
    )
    assert not mismatches(
        Reference().forward(request), ExportOnnxRuntime().forward(request), ROUNDING
    )
