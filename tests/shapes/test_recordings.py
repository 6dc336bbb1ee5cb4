"""The builder against what real Caffe builds answered for public and generated nets."""

import json

from caffe_conformance.check.lint import lint
from caffe_conformance.files.prototxt import parse_net, read_net
from caffe_conformance.net.build import build_net
from caffe_conformance.spec.dialects import CAFFE_1_0, SSD
from caffe_conformance.spec.findings.finding import Severity
from caffe_conformance.spec.options import NetOptions

COLUMNS = ("name", "type", "bottoms", "tops", "top_shapes", "param_shapes")


def answer(net, recorded):
    """The net in the form of a recording, with the same keys."""
    if not net.ok:
        first = next((f for f in net.findings if f.code.severity is Severity.ERROR), None)
        # A recording names no layer if Caffe died before it created one.
        return {"ok": net.ok, "layer": recorded.get("layer") and first and first.layer}
    layers = [{column: getattr(layer, column) for column in COLUMNS} for layer in net.layers]
    document = {"ok": True, "layers": layers, "outputs": net.outputs}
    return json.loads(json.dumps({**document, "memory_bytes": net.memory_bytes}))


def disagrees(net, recorded):
    return any(recorded.get(key) != value for key, value in answer(net, recorded).items())


def test_public_nets(recordings):
    folder = recordings / "public-nets"
    paths = sorted((folder / "expected").glob("*.json"))
    wrong = []
    for path in paths:
        recorded = json.loads(path.read_text())
        dialect = SSD if path.name.endswith(".ssd.json") else CAFFE_1_0
        options = NetOptions(dialect, recorded["phase"], data_shapes=recorded["data_shapes"])
        net = build_net(read_net(folder / "nets" / recorded["file"], dialect), options)
        if disagrees(net, recorded):
            wrong.append(path.name)
    assert len(paths) >= 187
    assert wrong == []


def test_random_nets(recordings):
    lines = (recordings / "random-nets.jsonl").read_text().splitlines()
    wrong = [
        recorded["id"]
        for recorded in map(json.loads, lines)
        if disagrees(
            build_net(parse_net(recorded["prototxt"], CAFFE_1_0), NetOptions(CAFFE_1_0)), recorded
        )
    ]
    assert len(lines) >= 200
    assert wrong == []


def test_bvlcs_own_models_give_no_warning(recordings):
    paths = sorted((recordings / "public-nets/nets").glob("BVLC--*.prototxt"))
    warned = [
        (path.name, finding.message)
        for path in paths
        for source in [read_net(path, CAFFE_1_0)]
        for phase in ("TRAIN", "TEST")
        for finding in lint(build_net(source, NetOptions(CAFFE_1_0, phase)), source).findings
        if finding.code.severity is Severity.WARNING
    ]
    assert paths
    assert warned == []
