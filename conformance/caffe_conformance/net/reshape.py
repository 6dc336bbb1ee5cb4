"""Giving a built net inputs of other sizes, as Caffe's `Net::Reshape` does after set-up."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from caffe_conformance.files.source import NetSource
from caffe_conformance.net.build import build_net
from caffe_conformance.net.filtering import contradictory_rules
from caffe_conformance.net.layers.limits import check_size, stored_shapes
from caffe_conformance.net.layers.shape_rule import RankUnknown, Refusal, ShapeContext
from caffe_conformance.net.layers.sizes import InferredShape, count
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.contract import Shape
from caffe_conformance.spec.limits import FLOAT32_BYTES
from caffe_conformance.spec.options import NetOptions


def reshape_net(source: NetSource, net: Net, inputs: Mapping[str, Shape]) -> Net:
    """What `build_net` gives for these shapes. It is called only if more than sizes may change."""
    options = replace(net.options, input_shapes={**net.options.input_shapes, **inputs})
    if not net.ok or () in inputs.values():
        return build_net(source, options)
    layers, memory = [], cast("int", net.memory_bytes)
    shapes: dict[str, InferredShape] = {}
    for old in net.layers:
        bottoms, tops = tuple(shapes[name] for name in old.bottoms), old.top_shapes
        if bottoms != old.bottom_shapes or (not bottoms and inputs.keys() & set(old.tops)):
            if (tops := _tops(old, bottoms, options, inputs)) == ():
                return build_net(source, options)
            memory += FLOAT32_BYTES * (_elements(tops) - _elements(old.top_shapes))
        shapes.update(zip(old.tops, tops, strict=True))
        layers.append(replace(old, bottom_shapes=bottoms, top_shapes=tops))
    findings = (*source.findings, *contradictory_rules(source.layers))
    return replace(net, options=options, layers=(*layers,), memory_bytes=memory, findings=findings)


def _tops(
    layer: NetLayer,
    bottoms: tuple[InferredShape, ...],
    options: NetOptions,
    inputs: Mapping[str, Shape],
) -> tuple[InferredShape, ...]:
    """No tops where set-up has to decide: at a refusal, other parameters or an empty blob."""
    kind, message, in_place = layer.known_kind, layer.message, layer.tops[:1] == layer.bottoms[:1]
    # A built net does not tell a scalar from a blob that was never shaped.
    if kind.finds_offsets or () in (layer.bottom_shapes or layer.top_shapes):
        return ()
    stored, weights = stored_shapes(message), layer.loss_weights
    context = ShapeContext(message, bottoms, len(layer.tops), options, in_place, stored, weights)
    tops = tuple(map(inputs.get, layer.tops, layer.top_shapes))
    try:
        if bottoms:
            shapes = kind.rule(context)
            if kind.learns and tuple(each.shape for each in shapes.params) != layer.param_shapes:
                return ()
            tops = shapes.tops
        for index, top in enumerate(tops):
            check_size(context, top, index)
    except (Refusal, RankUnknown):
        return ()
    return tops if all(map(count, tops)) else ()


def _elements(shapes: tuple[InferredShape, ...]) -> int:
    return sum(count(shape) or 0 for shape in shapes)
