"""No planted fault passes, through any kind of port, and the same ports pass without a fault."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from caffe_backends.reference import Reference
from caffe_conformance.compare import comparison as comparing
from caffe_conformance.compare.ports import Naming
from caffe_conformance.compare.ports.dump import DumpPort
from caffe_conformance.inference.engine.inputs import request_net
from caffe_conformance.spec.contract import Unsupported
from tests.compare.planted import FAULTS, generated_net
from tests.compare.ports import backend_port, cause_of, seeded
from tests.onnx_runtimes import shared_runtime

NETS = 4
# The other ports hide layers, and a search for the cause among many layers is slow.
CAUSES_FROM = "dump"


@pytest.fixture(scope="module")
def experiment_for(tmp_path_factory):
    return cache(lambda seed: seeded(tmp_path_factory.mktemp("net"), generated_net(seed), seed))


def run(request, plant, *, outputs_only):
    faulty = plant(request)
    outputs = request_net(faulty).outputs if outputs_only else None
    return Reference().forward(replace(faulty, outputs=outputs))


def as_backend(experiment, plant, _):
    """It shows only its outputs, and runs only the whole net."""

    def forward(request):
        if request.prototxt != experiment.request.prototxt:
            raise Unsupported("this is another net")
        return run(request, plant, outputs_only=True)

    return backend_port(forward)


def as_dump(experiment, plant, _):
    """Every blob, from an input large enough to reach a clip."""
    data = experiment.request.inputs["data"]
    sizes = np.float32([1, 100, 1])[: len(data), None, None, None]
    request = replace(experiment.request, inputs={"data": data * sizes})
    return DumpPort("dump.npz", Naming(), run(request, plant, outputs_only=False))


def as_onnx(experiment, plant, folder):
    pytest.importorskip("onnxruntime")
    from caffe_conformance.compare.ports.onnx_file import OnnxPort
    from caffe_conformance.compare.ports.onnx_graph import read_graph
    from caffe_conformance.export.converter.conversion import convert
    from caffe_conformance.export.converter.onnx_file import write_model

    faulty = plant(experiment.request)
    net = request_net(faulty)
    write_model(convert(net, faulty.weights, net.outputs).graph, path := folder / "port.onnx", {})
    return OnnxPort("port.onnx", Naming(), read_graph(path), shared_runtime(), folder)


KINDS = {"backend": as_backend, "dump": as_dump, "onnx": as_onnx}


def compared(experiment, kind, plant, folder):
    return comparing.compare(experiment.model, KINDS[kind](experiment, plant, folder))


@pytest.mark.parametrize("kind", KINDS)
def test_a_port_without_a_fault_passes(experiment_for, tmp_path, kind):
    verdicts = [compared(experiment_for(n), kind, lambda r: r, tmp_path).ok for n in range(NETS)]
    assert verdicts == [True] * NETS


@pytest.mark.parametrize("kind", [pytest.param("backend", marks=pytest.mark.slow), "dump", "onnx"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_never_passes(experiment_for, tmp_path, monkeypatch, fault, kind):
    plant, cause = FAULTS[fault]
    if kind != CAUSES_FROM or not cause:
        monkeypatch.setattr(comparing, "find_cause", lambda *_: None)
    comparison = compared(experiment_for(list(FAULTS).index(fault) % NETS), kind, plant, tmp_path)
    assert comparison.ok is (None if fault == "head-missing" else False)
    if kind == CAUSES_FROM and cause:
        assert cause in cause_of(comparison)
