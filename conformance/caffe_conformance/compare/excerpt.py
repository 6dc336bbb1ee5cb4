"""The layers at fault, cut out as a small net that reads the port's own bottoms."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from caffe_conformance.compare.verdicts import Row
from caffe_conformance.files.editing import input_layer, prototxt_of, with_layers
from caffe_conformance.files.source import LayerSource, Message, NetSource
from caffe_conformance.harness.backends.registry import load_backend
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.dataflow import Write
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array, Blobs, ForwardRequest, Shape, Weights


@dataclass(frozen=True, eq=False)
class Excerpt:
    """Some layers of a net, with the port's values as their inputs."""

    layers: Sequence[NetLayer]  # the last one makes the wrong blob
    blob: str
    whole: ForwardRequest  # with the excerpt's own inputs and weights
    actual: Array
    start: NetSource  # a net with only the Input layer

    def request(
        self, changed: NetLayer | None = None, messages: Sequence[Message] = ()
    ) -> ForwardRequest:
        """The excerpt as a net, optionally with `messages` in place of one layer."""
        kept = [m for x in self.layers for m in (messages if x is changed else [x.message])]
        net = with_layers(self.start, (*self.start.layers, *map(LayerSource, kept)))
        return replace(self.whole, prototxt=prototxt_of(net))

    def run(self, request: ForwardRequest) -> Array:
        reference: Any = load_backend("reference")
        return cast("Array", reference.forward(request)[self.blob])

    def run_layer(self, layer: NetLayer, blobs: Blobs, weights: Weights) -> Blobs:
        """The tops of one layer, which takes its bottoms from `blobs`."""
        bottoms = {name: blobs[name] for name in layer.message.bottom}
        shapes = {name: values.shape for name, values in bottoms.items()}
        start = [input_layer(self.start, "", shapes)] if bottoms else []
        net = prototxt_of(with_layers(self.start, [*start, LayerSource(layer.message)]))
        own = {name: params for name, params in weights.items() if name == layer.name}
        request = replace(self.whole, prototxt=net, inputs=bottoms, weights=own, outputs=layer.tops)
        reference: Any = load_backend("reference")
        return cast("Blobs", reference.forward(request))


def excerpt_at(
    model: LoadedNet, inputs: Blobs, origin: Row, shown: Mapping[Write, Array]
) -> Excerpt | None:
    net, indices = model.net, (*origin.suspects, origin.write.layer)
    given: dict[str, Array] = {}
    for layer in (net.layers[index] for index in indices):
        for name, slot in zip(layer.message.bottom, layer.feeds, strict=True):
            if slot is not None and slot[0] not in indices:
                source = net.layers[slot[0]]
                values = shown.get(Write(*slot), None if source.bottoms else inputs.get(name))
                shape = cast("Shape", source.top_shapes[slot[1]])
                if values is None or values.size != math.prod(shape):
                    return None
                given[name] = values.astype(np.float32).reshape(shape)
    if not given or origin.write not in shown:
        return None
    layers = [net.layers[index] for index in indices]
    weights = {
        net.layers[i].name: model.parameters(i) for i in indices if net.layers[i].param_shapes
    }
    blob = layers[-1].tops[origin.write.top]
    request = replace(model.request(inputs), inputs=given, weights=weights, outputs=(blob,))
    file, shapes = model.check.source, {name: values.shape for name, values in given.items()}
    start = with_layers(file, [input_layer(file, "", shapes)])
    return Excerpt(layers, blob, request, shown[origin.write], start)
