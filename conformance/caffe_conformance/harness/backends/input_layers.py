"""Declaring a net's inputs by Input layers, for a backend that asks for that form."""

from dataclasses import replace
from typing import TypeVar

from caffe_conformance.harness.results import BackendInfo
from caffe_conformance.spec.contract import ForwardRequest, Request

# The cases of this clause are about the ways to declare inputs, so they are sent as written.
CLAUSE_ON_INPUTS = "LAY-INPUTS"

_Request = TypeVar("_Request", bound=Request)


def in_form_for(info: BackendInfo, request: _Request) -> _Request:
    return with_input_layers(request) if info.input_layers else request


def with_input_layers(request: _Request) -> _Request:
    """One Input layer for each `input` field. A net with any other old form stays as it is."""
    if not isinstance(request, ForwardRequest):
        return request
    from caffe_conformance.files import editing  # an accuracy run needs no protobuf
    from caffe_conformance.files.prototxt import parse_net
    from caffe_conformance.net.requests import options_of
    from caffe_conformance.spec.findings.finding import errors_in

    source = parse_net(request.prototxt, options_of(request).dialect)
    old = next((layer for layer in source.layers if layer.is_upgraded_input), None)
    if old is None or source.message.layers or errors_in(source.findings):
        return request
    tops, shapes = old.message.top, [tuple(each.dim) for each in old.message.input_param.shape]
    shapes *= len(tops) if len(shapes) == 1 else 1
    if len(shapes) != len(tops):
        return request
    taken = {*request.weights, *(each.message.name for each in source.layers if each is not old)}
    new = [
        editing.input_layer(source, editing.unused_name(top, taken), {top: shape})
        for top, shape in zip(tops, shapes, strict=True)
    ]
    return replace(request, prototxt=editing.prototxt_of(editing.spliced(source, {old: new})))
