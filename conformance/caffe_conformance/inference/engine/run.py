"""The forward pass, which holds the blobs and calls each layer's function."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import cast

import numpy as np

from caffe_conformance.files.source import Message
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.inference.engine.inputs import (
    blob_names,
    dummy_filler,
    is_source,
    require_blobs,
)
from caffe_conformance.inference.engine.parameters import (
    filled,
    parameters,
    parameters_fit,
    placed_weights,
)
from caffe_conformance.inference.engine.plan import RunPlan, plan
from caffe_conformance.inference.engine.products import one_blas_thread
from caffe_conformance.net.layers.layer_type import InPlace
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.net.requests import top_shapes_for
from caffe_conformance.spec.contract import Array, Blobs, Rejected, Shape, Unsupported, Weights
from caffe_conformance.spec.progress import in_steps
from caffe_conformance.spec.text import shape_text

Trace = Iterator[tuple[int, Sequence[Array]]]


def is_computed(layer: NetLayer, functions: Mapping[str, LayerFunction]) -> bool:
    if layer.kind is None or layer.kind.needs_user_code:
        return False
    return bool(layer.kind.function or layer.type in functions or is_source(layer))


class Engine:
    """Runs a net whose shapes are all known. The weights are placed once, and never copied."""

    def __init__(self, net: Net, weights: Weights, functions: Mapping[str, LayerFunction]) -> None:
        self.net = net
        self._functions = functions
        self._placed = placed_weights(net, weights)
        self._parameters: dict[int, list[Array]] = {}
        self._plans: dict[tuple[tuple[str, ...], bool], RunPlan] = {}

    def forward(self, inputs: Blobs, outputs: Sequence[str] | None = None) -> dict[str, Array]:
        wanted = blob_names(self.net) if outputs is None else tuple(outputs)
        run = _Pass(self, self._plan(wanted, every_layer=outputs is None), inputs)
        with one_blas_thread():  # once, and not again for each layer
            for _ in run.layer_by_layer():
                pass
        return {name: run.blob(name) for name in wanted}

    def trace(self, inputs: Blobs) -> Trace:
        return _Pass(self, self._plan((), every_layer=True), inputs).layer_by_layer()

    def parameters(self, index: int) -> Sequence[Array]:
        if index not in self._parameters:
            arrays = parameters(self.net, index, self._placed)
            self._parameters[index] = list(map(_read_only, arrays))
        return self._parameters[index]

    def run_layer(
        self, index: int, bottoms: Sequence[Array], message: Message | None = None
    ) -> list[Array]:
        layer = self.net.layers[index]
        self._require_function(layer)
        bottoms = [np.asarray(bottom, np.float32, order="C") for bottom in bottoms]
        if message is not None:
            shapes = tuple(bottom.shape for bottom in bottoms)
            layer = replace(layer, message=message, bottom_shapes=shapes)
            layer = replace(layer, top_shapes=top_shapes_for(layer, shapes, self.net.options))
        with _running(layer):
            tops = self.call(layer, bottoms, self.parameters(index), [False] * len(bottoms))
            return [np.asarray(top, np.float32) for top in tops]

    def call(
        self,
        layer: NetLayer,
        bottoms: Sequence[Array],
        params: Sequence[Array],
        overwritten: Sequence[bool],
    ) -> Sequence[Array]:
        shapes = tuple(bottom.shape for bottom in bottoms)
        top_shapes = _top_shapes(self.net, layer, shapes)
        check_in_place(layer, shapes, top_shapes)
        call = LayerCall(
            message=layer.message,
            bottoms=list(map(_read_only, bottoms)),
            params=params,
            top_shapes=top_shapes,
            overwritten=overwritten,
            phase=layer.phase,
            dialect=self.net.options.dialect,
        )
        function = layer.known_kind.function or self._functions[layer.type]
        return function(call)

    def _plan(self, kept: tuple[str, ...], *, every_layer: bool) -> RunPlan:
        if (kept, every_layer) not in self._plans:
            require_blobs(self.net, kept)
            planned = plan(self.net, kept, every_layer=every_layer)
            for layer in (self.net.layers[index] for index in planned.steps):
                self._require_function(layer)
            self._plans[kept, every_layer] = planned
        return self._plans[kept, every_layer]

    def _require_function(self, layer: NetLayer) -> None:
        if not is_computed(layer, self._functions):
            raise Unsupported(f"{layer.label} is a {layer.type} layer, which is not computed")


@dataclass(frozen=True, eq=False)
class _Pass:
    engine: Engine
    plan: RunPlan
    inputs: Blobs
    # Each blob has its own shape, but several blobs may share one memory.
    shapes: dict[str, Shape] = field(default_factory=dict)
    memories: dict[str, Array] = field(default_factory=dict)

    def blob(self, name: str) -> Array:
        return self.memories[self.plan.owners[name]].reshape(self.shapes[name])

    def layer_by_layer(self) -> Trace:
        steps = self.plan.steps
        for index, dead in in_steps("forward pass", steps.items(), len(steps), "layers"):
            layer = self.engine.net.layers[index]
            with _running(layer):
                self._store(layer, self._tops(index, layer))
            yield index, [self.blob(top) for top in layer.tops]
            for owner in dead:
                del self.memories[owner]

    def _tops(self, index: int, layer: NetLayer) -> Sequence[Array]:
        if is_source(layer):
            return [self._supplied(layer, position) for position in range(len(layer.tops))]
        owners = self.plan.owners
        target = owners[layer.tops[0]] if layer.tops else None
        overwritten = [owners[name] == target for name in layer.bottoms]
        bottoms = list(map(self.blob, layer.bottoms))
        return self.engine.call(layer, bottoms, self.engine.parameters(index), overwritten)

    def _supplied(self, layer: NetLayer, position: int) -> Array:
        name, shape = layer.tops[position], cast("Shape", layer.top_shapes[position])
        if name in self.inputs:
            return _read_only(self.inputs[name])
        values = filled(dummy_filler(layer, position), shape, self.engine.net.options.dialect)
        if values is None:
            raise Unsupported(f"it fills `{name}` at random, so supply that blob as an input")
        return values

    def _store(self, layer: NetLayer, tops: Sequence[Array]) -> None:
        for name, top in zip(layer.tops, map(np.asarray, tops), strict=True):
            self.shapes[name] = top.shape
            # A read-only top is a view of a bottom, a parameter or the caller's own array.
            if top.flags.writeable or not layer.known_kind.shares_memory:
                self.memories[self.plan.owners[name]] = np.require(top, np.float32, ["C", "W"])


@contextmanager
def _running(layer: NetLayer) -> Iterator[None]:
    """Names the layer in refusals. Infinity and NaN are answers, so NumPy does not warn of them."""
    try:
        with np.errstate(all="ignore"), one_blas_thread():
            yield
    except Rejected as error:
        cause = str(error).removeprefix(f"{layer.label} ")
        raise Rejected(f"{layer.label} ({layer.type}): {cause}", reason=error.reason) from None
    except Unsupported as error:
        raise Unsupported(f"{layer.label} ({layer.type}): {error}") from None


def _read_only(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view


def _top_shapes(net: Net, layer: NetLayer, shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
    """The shapes from set-up, unless a layer whose size depends on the data has changed them."""
    if shapes == layer.bottom_shapes:
        return cast("tuple[Shape, ...]", layer.top_shapes)
    if 0 in shapes[0] and not (layer.known_kind.function or layer.type in ("Split", "Silence")):
        # Many layers abort then, and others answer only because set-up has sized their buffers.
        raise Unsupported(f"{_resized_by(net, layer)} has left it no samples")
    top_shapes = top_shapes_for(layer, shapes, net.options)
    if not parameters_fit(layer, shapes, net.options):
        left = f"the {shape_text(shapes[0])} that {_resized_by(net, layer)} has left"
        raise Rejected(f"its parameters do not fit {left}", reason="weights")
    return top_shapes


def _resized_by(net: Net, layer: NetLayer) -> str:
    """The nearest earlier layer that feeds this layer, and whose size depends on the data."""
    waiting, seen = [layer], set[int]()
    for each in waiting:
        if each is not layer and each.known_kind.size_depends_on_data:
            return f"the {each.type} layer {each.label}"
        feeding = {feed[0] for feed in each.feeds if feed} - seen
        seen |= feeding
        waiting += [net.layers[index] for index in sorted(feeding)]
    return "the caller"


def check_in_place(layer: NetLayer, shapes: Sequence[Shape], top_shapes: Sequence[Shape]) -> None:
    for top, bottom, after, before in zip(
        layer.tops, layer.bottoms, top_shapes, shapes, strict=False
    ):
        if top != bottom:
            continue
        is_padded = layer.known_kind.keeps_positions and after == (*before, 1, 1, 1, 1)[:4]
        if after != before and not is_padded:
            change = f"from {shape_text(before)} to {shape_text(after)}"
            raise Unsupported(f"in place, Caffe reshapes `{top}` {change} before it reads it")
        if layer.known_kind.in_place is InPlace.UNDEFINED:
            raise Unsupported(f"in place, Caffe overwrites `{top}` while it reads it")
