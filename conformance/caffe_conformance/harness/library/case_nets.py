"""The net inside a case, for choosing cases by layer type and for the table by layer."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.files.source import NetSource
from caffe_conformance.harness.library.case import Case, Values
from caffe_conformance.net.build import build_net
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.net.requests import options_of
from caffe_conformance.spec.contract import ForwardRequest, ShapesRequest, Suite
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import encodable

_TRAINING_TYPES = ("DummyData", "HDF5Output")


class CaseNet(NamedTuple):
    request: ShapesRequest
    source: NetSource
    net: Net


@lru_cache(maxsize=4096)
def case_net(case: Case) -> CaseNet | None:
    """Set up in the first dialect that accepts the case. None if the case has no net."""
    if case.suite is Suite.ACCURACY:
        return None
    answering = (name for name, e in case.expectations.items() if isinstance(e.expected, Values))
    request = case.request(next(answering, next(iter(case.expectations))))
    assert isinstance(request, ShapesRequest)
    options = options_of(request)
    source = parse_net(encodable(request.prototxt), options.dialect)
    try:
        net = build_net(source, options)
        if resized := _resized_inputs(request, net):
            net = build_net(source, replace(options, input_shapes=resized))
    except InputError:  # a user's case may give shapes for a layer that its net lacks
        return None
    return CaseNet(request, source, net)


def _resized_inputs(request: ShapesRequest, net: Net) -> dict[str, tuple[int, ...]]:
    inputs = request.inputs if isinstance(request, ForwardRequest) else {}
    return {
        top: inputs[top].shape
        for layer in net.layers
        if not layer.bottoms
        for top, shape in zip(layer.tops, layer.top_shapes, strict=False)
        if top in inputs and inputs[top].shape != shape
    }


def layer_types(case: Case) -> set[str]:
    if case.suite is Suite.ACCURACY:
        return {"Accuracy"}
    for expected in (each.expected for each in case.expectations.values()):
        if isinstance(expected, Values) and isinstance(expected.answer, tuple):
            return {row.type for row in expected.answer}  # which saves parsing the net
    built = case_net(case)
    return {layer.message.type for layer in built.source.layers} if built else set()


def is_deploy(case: Case) -> bool:
    """Whether the case runs a valid TEST net with stored weights and no layer for training."""
    if case.suite is not Suite.LAYERS or (built := case_net(case)) is None:
        return False
    request, _, net = built
    if not isinstance(case.expectations[request.dialect].expected, Values):
        return False
    if request.phase != "TEST" or request.stages or request.level:
        return False
    if isinstance(request, ForwardRequest) and any(
        layer.param_shapes and layer.name not in request.weights and not any(layer.shared_params)
        for layer in net.layers
    ):
        return False
    return not any(map(is_for_training, net.layers))


def is_for_training(layer: NetLayer) -> bool:
    return is_training_type(layer.type, layer.kind)


def is_training_type(name: str, kind: LayerType | None) -> bool:
    return name in _TRAINING_TYPES or bool(
        kind and (kind.is_loss or kind.is_metric or kind.is_data)
    )
