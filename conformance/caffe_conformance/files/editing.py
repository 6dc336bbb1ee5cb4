"""Editing a net. Each function returns a new source, and leaves the one it is given as it was.

An edited source keeps its `text`, to which its spans point. `prototxt_of` writes the new net.
"""

from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any

from caffe_conformance.files.prototxt import format_net
from caffe_conformance.files.source import LayerSource, NetSource
from caffe_conformance.spec.contract import Shape
from caffe_conformance.spec.findings.finding import Span
from caffe_conformance.spec.options import NetOptions


def prototxt_of(source: NetSource) -> str:
    """The upgraded layers and the net's state, which are all that a forward pass reads."""
    state = source.message.state if source.message.HasField("state") else None
    messages = [layer.message for layer in source.layers]
    return format_net(type(source.message)(state=state, layer=messages))


def with_layers(source: NetSource, layers: Iterable[LayerSource]) -> NetSource:
    """These layers in place of the net's, without the findings about those that are gone."""
    kept = tuple(layers)
    gone = {each.message.name for each in source.layers} - {each.message.name for each in kept}
    findings = tuple(found for found in source.findings if found.layer not in gone)
    return replace(source, layers=kept, findings=findings)


def spliced(source: NetSource, changes: Mapping[LayerSource, Iterable[LayerSource]]) -> NetSource:
    """Each layer in `changes` gives way to any number of others."""
    return with_layers(source, (new for old in source.layers for new in changes.get(old, [old])))


def up_to(source: NetSource, last: LayerSource) -> NetSource:
    return with_layers(source, source.layers[: source.layers.index(last) + 1])


def with_input(source: NetSource, blob: str, shape: Shape | None) -> NetSource:
    """An inner blob becomes an input, of an open shape if None. Its writers stay."""
    layers = source.layers
    after = max(index for index, layer in enumerate(layers) if blob in layer.message.top) + 1
    earlier = (renamed(layer, blob, f"{blob}_replaced") for layer in layers[:after])
    given = input_layer(source, f"{blob}_input", {blob: shape or ()}, layers[after - 1].span)
    if shape is None:
        given.message.ClearField("input_param")
        given = replace(given, unparsed_fields=("input_param.shape",))
    return with_layers(source, (*earlier, given, *layers[after:]))


def renamed(layer: LayerSource, old: str, new: str) -> LayerSource:
    """The layer with another name for one blob."""
    if old not in (*layer.message.bottom, *layer.message.top):
        return layer
    message = deepcopy(layer.message)
    for names in (message.bottom, message.top):
        names[:] = [new if name == old else name for name in names]
    return replace(layer, message=message)


def new_layer(source: NetSource, span: Span | None = None, **fields: Any) -> LayerSource:
    """A layer in the net's dialect. Findings about it point to `span`."""
    return LayerSource(type(source.message)().layer.add(**fields), span)


def input_layer(
    source: NetSource, name: str, shapes: Mapping[str, Shape], span: Span | None = None
) -> LayerSource:
    settings = {"shape": [{"dim": shape} for shape in shapes.values()]}
    return new_layer(source, span, name=name, type="Input", top=list(shapes), input_param=settings)


def unused_name(name: str, taken: Collection[str]) -> str:
    return unused_name(f"{name}_out", taken) if name in taken else name


def options_for(layers: Collection[LayerSource], options: NetOptions) -> NetOptions:
    """Without the shapes that were given for other layers than these."""
    names = {layer.message.name for layer in layers}
    tops = {top for layer in layers for top in layer.message.top}
    return replace(
        options,
        data_shapes={name: one for name, one in options.data_shapes.items() if name in names},
        input_shapes={name: one for name, one in options.input_shapes.items() if name in tops},
    )
