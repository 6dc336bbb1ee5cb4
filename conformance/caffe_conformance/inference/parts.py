"""Cutting a net down to the layers that some blobs need."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from caffe_conformance.files.editing import input_layer, options_for, with_input, with_layers
from caffe_conformance.files.source import LayerSource, NetSource
from caffe_conformance.inference.engine.inputs import blob_names, is_source, require_blobs
from caffe_conformance.inference.engine.plan import memory_owners, plan
from caffe_conformance.net.build import build_net
from caffe_conformance.net.layers.sizes import is_known
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.contract import Shape
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes.unknown import DATA_SHAPE_NEEDED
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.options import NetOptions


class LeftOut(NamedTuple):
    """A layer that cannot be computed."""

    layer: NetLayer
    reason: str  # a sentence
    blocks: bool  # False for a layer that is left out only because of another layer


def inner_blobs(net: Net, names: Iterable[str]) -> list[str]:
    """The names among these that a layer computes, and so are not inputs of the whole net."""
    supplied = {top for layer in net.layers if is_source(layer) for top in layer.tops}
    computed = set(blob_names(net)) - supplied
    return [name for name in names if name in computed]


def cut(
    source: NetSource,
    net: Net,
    outputs: Sequence[str],
    given: Collection[str],
    shapes: Mapping[str, Shape],
) -> tuple[NetSource, NetOptions]:
    """The layers that `outputs` need, once the `given` inner blobs have become inputs.

    A given blob holds its final value, after any in-place layers. `shapes` is used for the inputs
    whose shapes the net leaves open.
    """
    require_blobs(net, (*outputs, *given))
    shapes = _known_shapes(net, shapes)
    if given:
        fed = with_layers(source, (layer.source for layer in net.layers if layer.source))
        for name in given:
            if name not in shapes:
                raise InputError(f"the files do not fix the shape of `{name}`")
            fed = with_input(fed, name, shapes[name])
        net = build_net(fed, options_for(fed.layers, net.options))
    needed = [net.layers[index] for index in plan(net, outputs, every_layer=False).steps]
    used = {*outputs, *(bottom for layer in needed for bottom in layer.bottoms)}
    kept = (new for old in needed for new in _without_unused_inputs(source, old, used, shapes))
    part = with_layers(source, kept)
    return part, options_for(part.layers, net.options)


def downstream_of(source: NetSource, net: Net, blobs: Collection[str]) -> NetSource:
    """The layers that depend on these inputs, and whatever else those layers need."""
    flowing, after = set(blobs), set()
    for layer in net.layers:
        if not flowing.isdisjoint(layer.bottoms):
            flowing.update(layer.tops)
            after.add(layer)
    read = flowing.union(*(layer.bottoms for layer in after)).intersection(memory_owners(net))
    steps = plan(net, read, every_layer=False).steps
    needed = [layer for index, layer in enumerate(net.layers) if index in steps or layer in after]
    used = {bottom for layer in needed for bottom in layer.bottoms}
    shapes = _known_shapes(net, {})
    kept = (new for old in needed for new in _without_unused_inputs(source, old, used, shapes))
    return with_layers(source, kept)


def reachable_blobs(
    net: Net, blockers: Mapping[NetLayer, str]
) -> tuple[list[str], dict[NetLayer, NetLayer]]:
    """The blobs whose final values no blocker affects, and for other blobs' writers, a blocker."""
    owners = memory_owners(net)
    by_blob: dict[str, NetLayer] = {}
    by_memory: dict[str, NetLayer] = {}
    for layer in net.layers:
        causes = (
            by_blob.get(name) or by_memory.get(owners.get(name, "")) for name in layer.bottoms
        )
        if cause := layer if layer in blockers else next(filter(None, causes), None):
            by_blob.update(dict.fromkeys(layer.tops, cause))
            if not (layer.kind and layer.kind.shares_memory):
                by_memory.update((owners[top], cause) for top in layer.tops)
    lost = {
        name: cause
        for name in owners
        if (cause := by_blob.get(name) or by_memory.get(owners[name]))
    }
    affected = {
        layer: lost[name]
        for layer in net.layers
        for name in (*layer.bottoms, *layer.tops)
        if name in lost
    }
    return [name for name in blob_names(net) if name not in lost], affected


def _known_shapes(net: Net, given: Mapping[str, Shape]) -> dict[str, Shape]:
    known = {
        top: cast("Shape", shape)
        for layer in net.layers
        for top, shape in zip(layer.tops, layer.top_shapes, strict=True)
        if is_known(shape) and (shape or top not in given)
    }
    return {**given, **known}


def _without_unused_inputs(
    source: NetSource, layer: NetLayer, used: Collection[str], shapes: Mapping[str, Shape]
) -> Iterator[LayerSource]:
    """An input or data layer with unused tops becomes one Input layer for each used top."""
    if layer.source is None:
        return
    tops = [top for top in layer.tops if top in used]
    is_divisible = is_source(layer) and layer.type != "DummyData" and not layer.refused
    if is_divisible and len(tops) < len(layer.tops) and all(top in shapes for top in tops):
        for top in tops:
            yield input_layer(source, f"{top}_input", {top: shapes[top]}, layer.source.span)
    else:
        yield layer.source


def request_for_input_shape(layer: str, blob: str) -> Finding:
    """For an input that we made, and whose shape nothing in the files gives."""
    flag = option("--input-shape", {blob: tuple("NCHW")})
    message = f"the files do not fix the shape of the input `{blob}`"
    return Finding(DATA_SHAPE_NEEDED, message, f"pass `{flag}`", layer)
