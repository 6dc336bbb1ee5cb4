"""The forward pass: it holds the blobs, and hands each layer to its function."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import cast

import numpy as np

from caffe_conformance.layers.sizes import show
from caffe_conformance.net.model import Layer, Net, Slot
from caffe_conformance.net.requests import top_shapes_for
from caffe_conformance.runtime import feeding
from caffe_conformance.runtime.call import LayerCall, LayerFunction
from caffe_conformance.runtime.parameters import filled, parameters, placed_weights, require_fit
from caffe_conformance.runtime.plan import Plan, plan, shares_memory
from caffe_conformance.spec.contract import Array, ForwardRequest, Rejected, Shape, Unsupported
from caffe_conformance.spec.options import NetOptions

Trace = Iterator[tuple[int, Sequence[Array]]]

# In place, these overwrite values that they have yet to read, even if they keep their shape.
_SPOILT_IN_PLACE = frozenset({"BatchReindex", "Filter", "InnerProduct", "LSTM", "RNN", "SPP"})


def forward(request: ForwardRequest, functions: Mapping[str, LayerFunction]) -> dict[str, Array]:
    net = feeding.request_net(request)
    wanted = feeding.blob_names(net) if request.outputs is None else request.outputs
    run = _start(net, request, functions, wanted, every_layer=request.outputs is None)
    for _ in run.layer_by_layer():
        pass
    return {name: run.blob(name) for name in wanted}


def trace(request: ForwardRequest, functions: Mapping[str, LayerFunction]) -> Trace:
    net = feeding.request_net(request)
    return _start(net, request, functions, (), every_layer=True).layer_by_layer()


def _start(
    net: Net,
    request: ForwardRequest,
    functions: Mapping[str, LayerFunction],
    kept: Collection[str],
    *,
    every_layer: bool,
) -> "_Pass":
    planned = plan(net, kept, every_layer=every_layer)
    for layer in (net.layers[index] for index in planned.steps):
        if layer.type not in functions and not feeding.is_source(layer):
            raise Unsupported(f"{layer.label} is a {layer.type} layer, which is not computed")
    weights = placed_weights(net, request.weights)
    return _Pass(net, planned, functions, weights, feeding.as_blobs(request.inputs))


@dataclass(frozen=True, eq=False)
class _Pass:
    net: Net
    plan: Plan
    functions: Mapping[str, LayerFunction]
    weights: Mapping[Slot, Array]
    inputs: Mapping[str, Array]
    # A blob is a shape of its own over a memory that it may share.
    shapes: dict[str, Shape] = field(default_factory=dict)
    memories: dict[str, Array] = field(default_factory=dict)

    def blob(self, name: str) -> Array:
        return self.memories[self.plan.owners[name]].reshape(self.shapes[name])

    def layer_by_layer(self) -> Trace:
        for index, dead in self.plan.steps.items():
            layer = self.net.layers[index]
            try:
                with np.errstate(all="ignore"):  # infinity and NaN are answers
                    self._store(layer, self._tops(index))
            except Rejected as error:
                cause = str(error).removeprefix(f"{layer.label} ")
                raise Rejected(
                    f"{layer.label} ({layer.type}): {cause}", reason=error.reason
                ) from None
            except Unsupported as error:
                raise Unsupported(f"{layer.label} ({layer.type}): {error}") from None
            yield index, [self.blob(top) for top in layer.tops]
            for owner in dead:
                del self.memories[owner]

    def _tops(self, index: int) -> Sequence[Array]:
        layer, owners = self.net.layers[index], self.plan.owners
        if feeding.is_source(layer):
            return [self._supplied(layer, position) for position in range(len(layer.tops))]
        bottoms = [_read_only(self.blob(name)) for name in layer.bottoms]
        shapes = tuple(bottom.shape for bottom in bottoms)
        top_shapes = _top_shapes(layer, shapes, self.net.options)
        _check_in_place(layer, shapes, top_shapes)
        target = owners[layer.tops[0]] if layer.tops else None
        call = LayerCall(
            message=layer.message,
            bottoms=bottoms,
            params=[_read_only(array) for array in parameters(self.net, index, self.weights)],
            top_shapes=top_shapes,
            overwritten=[owners[name] == target for name in layer.bottoms],
            phase=layer.phase,
            dialect=self.net.options.dialect,
        )
        return self.functions[layer.type](call)

    def _supplied(self, layer: Layer, position: int) -> Array:
        name, shape = layer.tops[position], cast("Shape", layer.top_shapes[position])
        if name in self.inputs:
            return _read_only(self.inputs[name])
        values = filled(feeding.dummy_filler(layer, position), shape, self.net.options.dialect)
        if values is None:
            raise Unsupported(f"it fills `{name}` at random, so supply that blob as an input")
        return values

    def _store(self, layer: Layer, tops: Sequence[Array]) -> None:
        for name, top in zip(layer.tops, map(np.asarray, tops), strict=True):
            self.shapes[name] = top.shape
            # A read-only top is a view of a bottom, a parameter or the caller's own array.
            if top.flags.writeable or not shares_memory(layer):
                self.memories[self.plan.owners[name]] = np.require(top, np.float32, ["C", "W"])


def _read_only(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view


def _top_shapes(layer: Layer, shapes: tuple[Shape, ...], options: NetOptions) -> tuple[Shape, ...]:
    """Those of set-up, unless a Filter has changed the batch since."""
    if shapes == layer.bottom_shapes:
        return cast("tuple[Shape, ...]", layer.top_shapes)
    if 0 in shapes[0] and layer.type not in ("Split", "Silence"):
        # Many layers abort then, and others answer only because set-up has sized their buffers.
        raise Unsupported("a Filter has left it no samples")
    top_shapes = top_shapes_for(layer, shapes, options)
    require_fit(layer, shapes, options)
    return top_shapes


def _check_in_place(layer: Layer, shapes: Sequence[Shape], top_shapes: Sequence[Shape]) -> None:
    for top, bottom, after, before in zip(
        layer.tops, layer.bottoms, top_shapes, shapes, strict=False
    ):
        if top != bottom:
            continue
        if after != before and layer.type != "MVN":  # MVN only adds axes of size 1
            change = f"from {show(before)} to {show(after)}"
            raise Unsupported(f"in place, Caffe reshapes `{top}` {change} before it reads it")
        if layer.type in _SPOILT_IN_PLACE:
            raise Unsupported(f"in place, Caffe overwrites `{top}` while it reads it")
