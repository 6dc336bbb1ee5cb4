"""Writing a whole caffemodel, with each layer's type, wiring and settings, as Caffe saves a net."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from typing import BinaryIO

from caffe_conformance.files.caffemodel.encoding import SavedLayer, encoded_net
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.files.schema import message_class
from caffe_conformance.files.source import Message
from caffe_conformance.inference.engine.inputs import request_net
from caffe_conformance.inference.engine.parameters import parameters, placed_weights
from caffe_conformance.net.layers.registry import type_of
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.net.requests import net_for, options_of
from caffe_conformance.spec.contract import (
    PHASES,
    ForwardRequest,
    Rejected,
    Unsupported,
    Weights,
)
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.errors import InputError


def save_net(request: ForwardRequest, file: BinaryIO) -> None:
    """A net that Caffe refuses is saved as it is written, so that a backend can refuse it too."""
    dialect = options_of(request).dialect
    try:
        net = request_net(request) if request.inputs else net_for(request)
        name, layers = net.name, list(_set_up_layers(net, request.weights))
        present = {layer.name for layer in net.layers}
        absent = {key: blobs for key, blobs in request.weights.items() if key not in present}
        if absent:
            layers += [each for each in _written_layers(request, dialect) if each[0].name in absent]
    except (InputError, Rejected, Unsupported):
        name, layers = "", list(_written_layers(request, dialect))
    file.writelines(encoded_net(layers, dialect.base, name))


def _set_up_layers(net: Net, weights: Weights) -> Iterator[SavedLayer]:
    placed, first_named = placed_weights(net, weights), net.first_named()
    for index, layer in enumerate(net.layers):
        # On loading, every layer of one name is copied to the first layer of that name.
        first = net.layers[first_named[layer.name]]
        if first is not layer and (first.param_shapes or layer.param_shapes):
            continue
        with suppress(Unsupported):  # a layer whose values are random is left to its fillers
            yield _after_set_up(layer), parameters(net, index, placed)


def _after_set_up(layer: NetLayer) -> Message:
    message = deepcopy(layer.message)
    message.bottom[:] = layer.bottoms
    message.phase = PHASES.index(layer.phase)
    if not any(layer.loss_weights) and any(message.loss_weight):
        message.ClearField("loss_weight")  # it has moved to a Split
    elif not message.loss_weight and any(layer.loss_weights):
        message.loss_weight[:] = layer.loss_weights
    return message


def _written_layers(request: ForwardRequest, dialect: Dialect) -> Iterator[SavedLayer]:
    """The prototxt's layers, but for those that lack their weights, and then any other weights."""
    first_named: dict[str, Message] = {}
    for layer in parse_net(request.prototxt, dialect).layers:
        first_named.setdefault(layer.message.name, layer.message)
    for name, message in first_named.items():
        kind = type_of(message, dialect)
        if name in request.weights or (kind and not kind.learns):
            yield message, request.weights.get(name, ())
    for name, blobs in request.weights.items():
        if name not in first_named:
            yield message_class("LayerParameter", dialect)(name=name), blobs
