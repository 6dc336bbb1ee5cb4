"""A case of any suite as a net, its inputs and the blobs that Caffe gives."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from caffe_conformance.files import editing
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.files.source import LayerSource, NetSource
from caffe_conformance.harness.backends.input_layers import CLAUSE_ON_INPUTS, with_input_layers
from caffe_conformance.harness.library.case import Case, Expectation, Values
from caffe_conformance.net.accuracy_net import accuracy_as_net
from caffe_conformance.net.layers.registry import type_of
from caffe_conformance.net.requests import options_of
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    Answer,
    Blobs,
    ForwardRequest,
    ShapesRequest,
)
from caffe_conformance.spec.dialects import covers
from caffe_conformance.spec.findings.finding import errors_in


@dataclass(frozen=True, eq=False)
class Standalone:
    case: Case
    request: ShapesRequest
    replaced_layers: tuple[str, ...] = ()  # data layers that have become Input layers

    @property
    def expectation(self) -> Expectation:
        return self.case.expectations[self.request.dialect]

    @property
    def answer(self) -> Answer | None:
        expected = self.expectation.expected
        return expected.answer if isinstance(expected, Values) else None

    @property
    def inputs(self) -> Blobs:
        return self.request.inputs if isinstance(self.request, ForwardRequest) else {}

    @property
    def expected(self) -> Blobs:
        answer = self.answer
        if isinstance(answer, AccuracyResult):
            tops = {"accuracy": answer.accuracy, "per_class": answer.per_class}
            return {name: np.asarray(top) for name, top in tops.items() if top is not None}
        return answer if isinstance(answer, Mapping) else {}


def dialect_for(case: Case, asked: str | None) -> str | None:
    """The one asked for, or else the case's first that it covers. None if it covers none."""
    if asked in case.expectations:
        return asked
    return next((name for name in case.expectations if not asked or covers(asked, name)), None)


def standalone(case: Case, dialect: str, *, input_layers: bool = False) -> Standalone:
    request = case.request(dialect)
    if isinstance(request, AccuracyRequest):
        return Standalone(case, accuracy_as_net(request))
    if not isinstance(request, ForwardRequest):
        return Standalone(case, request)
    if input_layers and CLAUSE_ON_INPUTS not in case.clauses:
        request = with_input_layers(request)
    return _without_data_layers(case, request)


def _without_data_layers(case: Case, request: ForwardRequest) -> Standalone:
    """A data layer would open a database, where the case supplies its tops."""
    dialect = options_of(request).dialect
    source = parse_net(request.prototxt, dialect)
    changes = {
        layer: [_as_input(source, layer, request.inputs)]
        for layer in source.layers
        if (kind := type_of(layer.message, dialect)) and kind.is_data
        if layer.message.top and set(layer.message.top) <= request.inputs.keys()
    }
    if not changes or errors_in(source.findings):
        return Standalone(case, request)
    prototxt = editing.prototxt_of(editing.spliced(source, changes))
    names = tuple(dict.fromkeys(layer.message.name for layer in changes))
    return Standalone(case, replace(request, prototxt=prototxt, data_shapes={}), names)


def _as_input(source: NetSource, layer: LayerSource, inputs: Blobs) -> LayerSource:
    old = layer.message
    new = editing.input_layer(source, old.name, {top: inputs[top].shape for top in old.top})
    new.message.include.extend(old.include)
    new.message.exclude.extend(old.exclude)
    return new
