"""A detector passes only when each limit of its detection stage has decided something."""

from dataclasses import replace

import numpy as np
import pytest

from caffe_conformance.compare import detection_stage
from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.exercise import Weakness
from caffe_conformance.compare.limits import Limit
from caffe_conformance.compare.ports import Naming, open_port
from caffe_conformance.compare.ports.dump import DumpPort
from caffe_conformance.compare.render.wording import conclusion
from caffe_conformance.inference.engine.inputs import request_net
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.spec.dialects import SSD
from caffe_conformance.spec.options import NetOptions
from tests.compare.ports import (
    backend_port,
    cause_of,
    edited_blobs,
    layer,
    loaded,
    source,
    verdicts,
)
from tests.onnx_runtimes import shared_runtime

# Each limit of examples/faces, a little tighter and a little looser.
NEAR_MISSES = [
    ("confidence_threshold: 0.01", "confidence_threshold: 0.0101"),
    ("confidence_threshold: 0.01", "confidence_threshold: 0.0099"),
    (" top_k: 100", " top_k: 99"),
    (" top_k: 100", " top_k: 101"),
    ("nms_threshold: 0.3", "nms_threshold: 0.295"),
    ("nms_threshold: 0.3", "nms_threshold: 0.305"),
    ("keep_top_k: 20", "keep_top_k: 19"),
    ("keep_top_k: 20", "keep_top_k: 21"),
]


@pytest.fixture(scope="module")
def faces(checkout):
    folder = checkout / "examples/faces"
    return LoadedNet.load(folder / "deploy.prototxt", folder / "faces.caffemodel", NetOptions(SSD))


@pytest.fixture
def without_causes(monkeypatch):
    monkeypatch.setattr(detection_stage, "find_cause", lambda *_: None)


def as_backend(_, edits, __):
    return backend_port(lambda request: edited_blobs(request, edits))


def as_onnx(model, edits, folder, change=lambda _: None):
    onnx = pytest.importorskip("onnx")
    pytest.importorskip("onnxruntime")
    from caffe_conformance.compare.ports.onnx_file import OnnxPort
    from caffe_conformance.compare.ports.onnx_graph import read_graph
    from caffe_conformance.export.converter.conversion import convert
    from caffe_conformance.export.converter.onnx_file import write_model

    request = model.request({"data": np.zeros(model.inputs["data"], np.float32)})
    for old, new in edits.items():
        request = replace(request, prototxt=request.prototxt.replace(old, new))
    net, path = request_net(request), folder / "port.onnx"
    write_model(convert(net, request.weights, net.outputs).graph, path, {})
    written = onnx.load(path)
    change(written.graph)
    onnx.save(written, path)
    return OnnxPort("port.onnx", Naming(), read_graph(path), shared_runtime(), folder)


@pytest.mark.parametrize("kind", [as_backend, as_onnx])
def test_a_right_port_passes(faces, tmp_path, kind):
    comparison = compare(faces, kind(faces, {}, tmp_path))
    assert comparison.ok is True
    assert comparison.tried[-1] == "offsets and scores for the detection stage alone"


@pytest.mark.usefixtures("without_causes")
@pytest.mark.parametrize("kind", [as_backend, as_onnx])
@pytest.mark.parametrize(("old", "new"), NEAR_MISSES)
def test_a_limit_that_is_a_little_off_fails(faces, tmp_path, kind, old, new):
    comparison = compare(faces, kind(faces, {old: new}, tmp_path))
    assert verdicts(comparison) == {"detection_out": "wrong-values"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("keep_top_k: 20", "keep_top_k: 7", "keep_top_k is 7"),
        (" top_k: 100", " top_k: 5", "top_k is 5"),
        ("nms_threshold: 0.3", "nms_threshold: 0.7", "nms_threshold is above 0.3"),
    ],
)
def test_the_wrong_limit_is_named(faces, tmp_path, old, new, cause):
    comparison = compare(faces, as_onnx(faces, {old: new}, tmp_path))
    assert cause_of(comparison) == f"the port's values match if {cause}"


def test_a_model_that_hides_its_scores_has_no_verdict_until_they_are_named(faces, tmp_path):
    def hide(graph):
        for node in graph.node:
            for names in (node.input, node.output):
                names[:] = [
                    {"prob_flat": "t1", "prob": "t2"}.get(name, name) for name in list(names)
                ]

    port = as_onnx(faces, {"keep_top_k: 20": "keep_top_k: 19"}, tmp_path, hide)
    comparison = compare(faces, port)
    assert comparison.ok is None
    assert Limit.KEEP_TOP_K in comparison.unexercised["detection_out"].limits
    assert "--outputs loc_flat,prob_flat" in conclusion(comparison)
    port.naming = Naming({"prob_flat": "t1"})
    assert compare(faces, port).ok is False


def test_a_model_whose_stage_reads_other_tensors_too_is_not_blamed(faces, tmp_path):
    helper = pytest.importorskip("onnx.helper")

    def average_with_a_twin(graph):
        place, node = next((i, n) for i, n in enumerate(graph.node) if "prob_flat" in n.output)
        for reader in graph.node:
            reader.input[:] = ["mean" if name == "prob_flat" else name for name in reader.input]
        graph.node.insert(place + 1, node)
        graph.node[place + 1].name, graph.node[place + 1].output[0] = "twin", "twin"
        graph.node.insert(place + 2, helper.make_node("Mean", ["prob_flat", "twin"], ["mean"]))

    comparison = compare(faces, as_onnx(faces, {}, tmp_path, average_with_a_twin))
    assert (comparison.ok, comparison.agrees_where_tried) == (None, True)


def test_a_dump_of_one_picture_has_no_verdict(faces):
    picture = np.random.default_rng(0).normal(0, 128, faces.inputs["data"])
    dump = DumpPort("dump.npz", Naming(), faces.forward({"data": picture}))
    comparison = compare(faces, dump)
    assert (comparison.ok, comparison.agrees_where_tried) == (None, True)
    assert comparison.unexercised["detection_out"].weakness is Weakness.UNDECIDED_LIMITS
    assert compare(faces, dump, outputs=["loc_flat", "prob_flat"]).ok is True


def stage(folder, settings, priors=12, classes=3, sets=1):
    text = (
        source("offsets", f"1, {4 * priors * sets}")
        + source("scores", f"1, {classes * priors}")
        + source("priors", f"1, 2, {4 * priors}")
    )
    block = f"detection_output_param {{ num_classes: {classes} {settings} }}"
    text += layer("found", "DetectionOutput", "offsets scores priors", None, block)
    return loaded(folder, text, SSD)


@pytest.mark.parametrize(
    "settings",
    [
        "",
        "keep_top_k: 1",
        "keep_top_k: 2 nms_param { top_k: 1 }",
        "keep_top_k: 500 confidence_threshold: 0 nms_param { top_k: 400 nms_threshold: 0 }",
        "keep_top_k: 5 confidence_threshold: -1 nms_param { top_k: 8 nms_threshold: 1 }",
        "confidence_threshold: 2 code_type: CORNER_SIZE nms_param { nms_threshold: 0.5 eta: 0.9 }",
        "keep_top_k: 2 code_type: CENTER_SIZE nms_param { nms_threshold: 1.2 eta: 0.5 top_k: 3 }",
        "variance_encoded_in_target: true background_label_id: 2 nms_param { nms_threshold: 0.9 }",
        "share_location: false background_label_id: -1 keep_top_k: 4",
    ],
)
def test_a_limit_that_cannot_bind_need_not(tmp_path, settings):
    model = stage(tmp_path, settings, sets=3 if "share_location" in settings else 1)
    comparison = compare(model, backend_port(edited_blobs))
    assert comparison.ok is True, conclusion(comparison)


@pytest.mark.usefixtures("without_causes")
@pytest.mark.parametrize(
    "edits",
    [
        {"eta: 0.9": "eta: 0.905"},
        {"eta: 0.9": "eta: 0.895"},
        {"eta: 0.9": "eta: 1", "nms_threshold: 0.8": "nms_threshold: 0.72"},
    ],
)
def test_another_eta_fails(tmp_path, edits):
    model = stage(tmp_path, "nms_param { nms_threshold: 0.8 eta: 0.9 }")
    assert compare(model, as_backend(model, edits, None)).ok is False


@pytest.mark.usefixtures("without_causes")
@pytest.mark.parametrize(("edits", "ok"), [({}, True), ({"top_k: 3": "top_k: 4"}, False)])
def test_a_stage_whose_rows_are_overwritten_is_still_judged(tmp_path, edits, ok):
    text = stage(tmp_path, "nms_param { top_k: 3 }").check.source.text
    model = loaded(tmp_path, text + layer("clip", "ReLU", "found", "found"), SSD)
    assert compare(model, as_backend(model, edits, None)).ok is ok


def test_opencv_passes_on_a_photo(faces, checkout):
    cv2 = pytest.importorskip("cv2")
    picture = cv2.imread(str(checkout / "examples/faces/faces.png")).transpose(2, 0, 1) - 128.0
    with open_port("opencv") as port:
        comparison = compare(faces, port, {"data": picture[None].astype(np.float32)})
    assert comparison.ok is True, conclusion(comparison)
