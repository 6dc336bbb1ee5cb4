"""Mistakes in running a net as a whole: inputs, weights, shared memory and fused layers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from caffe_conformance.files.source import Message
from caffe_conformance.probes.mutants.layers import computes, misreads
from caffe_conformance.probes.mutants.mutant import Mutant, only_in
from caffe_conformance.probes.mutants.rewriting import (
    default,
    each_layer,
    mentions,
    source_of,
    unshared,
    with_layers,
    without,
)
from caffe_conformance.spec.contract import ForwardRequest
from caffe_conformance.spec.dialects import CAFFE_1_0, CAFFE_MASTER

_Reading = Callable[[ForwardRequest], ForwardRequest]


def _scaled_again(request: ForwardRequest) -> ForwardRequest:
    layers = (layer.message for layer in source_of(request).layers)
    scales = {x.top[0]: x.transform_param.scale for x in layers if x.HasField("transform_param")}
    inputs = {name: blob * scales.get(name, 1) for name, blob in request.inputs.items()}
    return replace(request, inputs=inputs) if scales else request


def _copies(layer_type: str) -> _Reading:
    """Dropout stands in for the copy."""

    def change(layers: list[Message]) -> Iterator[Message]:
        for layer in layers:
            if layer.type == layer_type and layer.bottom[0] not in layer.top:
                copy = f"{layer.name}/copy"
                yield type(layer)(
                    name=copy, type="Dropout", bottom=layer.bottom[:1], top=[copy], phase="TEST"
                )
                layer.bottom[0] = copy
            yield layer

    return lambda request: with_layers(request, lambda layers: list(change(layers)))


def _fused(first: str, second: str, loses: str) -> Mutant:
    """A fusion that forgets one of the second layer's settings."""

    def change(layers: list[Message]) -> Sequence[Message]:
        for before, after in pairwise(layers):
            if (before.type, after.type) == (first, second) and after.bottom[0] in before.top:
                without(loses)(after)
        return layers

    mistake = f"fuses {second} into {first} without its {loses}"
    return misreads("LAY-ORDER", mistake, lambda request: with_layers(request, change))


def _by_position(request: ForwardRequest) -> ForwardRequest:
    order = [x.message.name for x in source_of(request).layers if x.message.name in request.weights]
    weights = dict(zip(order, request.weights.values(), strict=False))
    return request if order == list(request.weights) else replace(request, weights=weights)


def _written_blobs_win(request: ForwardRequest) -> ForwardRequest:
    written = {x.message.name for x in source_of(request).layers if x.message.blobs}
    weights = {name: blobs for name, blobs in request.weights.items() if name not in written}
    return request if len(weights) == len(request.weights) else replace(request, weights=weights)


def _filler_as(dialect: str, mistake: str) -> Mutant:
    mutant = misreads("LAY-FILLERS", mistake, lambda request: replace(request, dialect=dialect))
    return replace(mutant, touches=mentions("bilinear"))


MUTANTS = (
    misreads("LAY-INPUTS", "applies a data layer's scale again", _scaled_again),
    misreads(
        "LAY-ORDER", "runs layers of the other phase", each_layer(without("include", "exclude"))
    ),
    misreads(
        "LAY-ORDER",
        "ignores stages and level",
        lambda r: replace(r, stages=(), level=0) if r.stages or r.level else r,
    ),
    _fused("Convolution", "ReLU", "negative_slope"),
    _fused("Convolution", "BatchNorm", "eps"),
    _fused("Convolution", "Scale", "axis"),
    _fused("InnerProduct", "ReLU", "negative_slope"),
    _fused("Eltwise", "ReLU", "negative_slope"),
    *(
        misreads("LAY-SHARING", f"{name} copies", _copies(name), name)
        for name in ("Split", "Reshape", "Flatten", "Concat", "Slice")
    ),
    *(
        computes(
            "LAY-IN-PLACE",
            f"{name} reads its bottom before it writes",
            name,
            lambda call, right: right(replace(call, overwritten=[False] * len(call.bottoms))),
        )
        for name in ("Eltwise", "LRN", "Pooling")
    ),
    misreads("LAY-WEIGHTS", "shares no parameters", each_layer(unshared)),
    misreads("LAY-WEIGHTS", "gives out weights by position", _by_position),
    misreads("LAY-WEIGHTS", "ignores blobs in the layer", each_layer(without("blobs"))),
    misreads("LAY-WEIGHTS", "prefers blobs in the layer", _written_blobs_win),
    misreads(
        "LAY-FILLERS", "starts Scale at 0", each_layer(default("filler", {"value": 0}), "Scale")
    ),
    misreads(
        "LAY-FILLERS", "starts PReLU at 0", each_layer(default("filler", {"value": 0}), "PReLU")
    ),
    misreads(
        "LAY-FILLERS",
        "ignores bias_filler",
        each_layer(without("bias_filler"), "Convolution InnerProduct"),
    ),
    misreads(
        "LAY-FILLERS", "leaves DummyData at 0", each_layer(without("data_filler"), "DummyData")
    ),
    _filler_as(CAFFE_MASTER.name, "centres bilinear as master does"),
    *only_in(CAFFE_MASTER.name, _filler_as(CAFFE_1_0.name, "centres bilinear as 1.0 does")),
)
