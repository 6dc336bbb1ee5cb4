"""A net that starts at inner blobs, so that what comes before them does not matter."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from caffe_conformance.files.editing import options_for, prototxt_of, with_input, with_layers
from caffe_conformance.inference.engine.inputs import blob_names
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.named_values import LAYER_PREFIX, layers_by_name, overwriters
from caffe_conformance.inference.parts import downstream_of, inner_blobs, request_for_input_shape
from caffe_conformance.net.build import build_net
from caffe_conformance.net.layers.sizes import is_known
from caffe_conformance.net.model import Net
from caffe_conformance.spec.contract import Shape
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import unknown_name


def starting_at(
    whole: LoadedNet, names: Sequence[str], input_shapes: Mapping[str, Sequence[int]]
) -> LoadedNet:
    """The layers that depend on these blobs' last values, and the others that those layers need.

    `input_shapes` may name the blobs, and any input that remains.
    """
    net = whole.net
    blobs = list(dict.fromkeys(_blob(net, name) for name in names))
    shapes = {
        top: cast("Shape", shape)
        for layer in net.layers
        for top, shape in zip(layer.tops, layer.top_shapes, strict=True)
        if is_known(shape) and shape
    }
    source = with_layers(whole.check.source, (each.source for each in net.layers if each.source))
    for blob in inner_blobs(net, blobs):
        source = with_input(source, blob, shapes.get(blob))
        if blob not in shapes and blob not in input_shapes:
            request = request_for_input_shape(f"{blob}_input", blob)
            source = replace(source, findings=(*source.findings, request))
    options = replace(options_for(source.layers, net.options), input_shapes=input_shapes)
    source = downstream_of(source, build_net(source, options), blobs)
    stored = whole.caffemodel
    if stored is not None:
        gone = {each.name for each in net.layers} - {each.message.name for each in source.layers}
        stored = replace(stored, layers=tuple(s for s in stored.layers if s.name not in gone))
    check = replace(whole.check, source=source)
    part = replace(whole, check=check, caffemodel=stored, part_prototxt=prototxt_of(source))
    return part.with_options(options_for(source.layers, options))


def _blob(net: Net, name: str) -> str:
    """A layer's name stands for its first top, if that keeps the layer's value."""
    blobs, layers = blob_names(net), layers_by_name(net)
    layer = layers.get(name) or layers.get(name.removeprefix(LAYER_PREFIX))
    if name not in blobs:
        if layer is None:
            raise unknown_name("blob or layer", name, dict.fromkeys((*blobs, *layers)))
        if later := overwriters(net, layer):
            raise InputError(
                f"a net cannot start at {layer.label}, whose top {later[0].label} overwrites",
                hint=f"`{option('--from', layer.tops[:1])}` starts at that blob's last value",
            )
        name = layer.tops[0]
    last = next(each for each in reversed(net.layers) if name in each.tops)
    after = net.layers[net.layers.index(last) + 1 :]
    if not any(name in each.message.bottom for each in after):
        raise InputError(f"{option('--from')}: no layer reads the last value of `{name}`")
    return name
