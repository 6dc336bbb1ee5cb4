"""Every rewrite that `check --against` can offer gives Caffe's recorded answers."""

from dataclasses import replace
from functools import cache
from importlib.util import find_spec

import pytest

from caffe_conformance.check.against import rewrites
from caffe_conformance.check.against.prediction import predict, rewritten
from caffe_conformance.check.against.records import published_runtimes
from caffe_conformance.files.prototxt import format_net
from caffe_conformance.harness.backends.registry import load_backend
from caffe_conformance.harness.backends.session import open_backend, session_of
from caffe_conformance.harness.library.case_nets import case_net, is_deploy
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.runner import run_case
from caffe_conformance.spec.contract import Suite


@cache
def deploy_cases():
    return [
        case
        for case in load_cases()
        if case.suite is Suite.LAYERS and "caffe-1.0" in case.expectations and is_deploy(case)
    ]


def outcome(session, case, by_index):
    request, source, net = case_net(case)
    layers = rewritten(net, source, by_index).layers
    weights = dict(request.weights)
    for index, rewrite in by_index.items():
        if rewrite.transposes_weights:
            first, *rest = weights[net.layers[index].name]
            weights[net.layers[index].name] = [first.T.copy(), *rest]
    text = "".join(f"layer {{\n{format_net(layer.message)}}}\n" for layer in layers)
    edited = replace(request, prototxt=text, weights=weights)
    return run_case(session, replace(case, request=lambda _: edited), request.dialect).outcome


def test_each_rewrite_keeps_caffes_values():
    session, tried = session_of(load_backend("reference")), set()
    for case in deploy_cases():
        layers = case_net(case).net.layers
        found = {i: each for i, layer in enumerate(layers) if (each := rewrites.rewrite_of(layer))}
        if found:
            assert outcome(session, case, found) == "pass", case.id
            tried |= {layers[index].type for index in found}
    assert tried == set(rewrites.RULES)


@pytest.mark.parametrize(
    ("name", "module"), [("opencv", "cv2"), ("mnn", "MNN"), ("caffe2onnx", "caffe2onnx")]
)
def test_an_offered_rewrite_mends_the_case_on_the_runtime(name, module):
    if not find_spec(module):
        pytest.skip(f"needs {module}")
    runtime = next(each for each in published_runtimes() if each.name == name)
    outcomes = {}
    with open_backend(name) as session:
        for case in (case for case in deploy_cases() if "one-setting" in case.tags):
            _, source, net = case_net(case)
            failures = [each for each in predict(net, source, runtime).affected if each.is_failure]
            if failures and all(each.rewrite for each in failures):
                offered = {net.layers.index(each.layer): each.rewrite for each in failures}
                outcomes[case.id] = outcome(session, case, offered)
    assert len(outcomes) >= 3
    assert {case: each for case, each in outcomes.items() if each != "pass"} == {}
