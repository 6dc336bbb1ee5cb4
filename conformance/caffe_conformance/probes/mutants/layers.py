"""Builders of mutants for the `layers` suite, each made from the `reference` backend."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from caffe_conformance.files.source import Message
from caffe_conformance.harness.backends.registry import load_backend
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.net.layers.registry import load_dialect
from caffe_conformance.probes.mutants.mutant import Mutant, Wrong, defaulting, ignoring
from caffe_conformance.probes.mutants.rewriting import Edit, has_any, setting
from caffe_conformance.spec.contract import Array, Blobs, ForwardRequest, Suite


@cache
def reference() -> Any:
    return load_backend("reference")


def edited(call: LayerCall, edit: Edit) -> LayerCall:
    message = deepcopy(call.message)
    edit(message)
    return replace(call, message=message)


def computes(clause: str, mistake: str, types: str, wrong: Wrong) -> Mutant:
    """`wrong` is given the call and the layer's correct function."""

    def around(right: LayerFunction) -> LayerFunction:
        return lambda call: wrong(call, right)

    def answer(request: ForwardRequest) -> Blobs:
        right = reference().layers_for(load_dialect(request.dialect))
        table = {**right, **{name: around(right[name]) for name in right.keys() & types.split()}}
        blobs: Blobs = type(reference())(layers=table).forward(request)
        return blobs

    return Mutant(
        Suite.LAYERS, clause, mistake, answer, has_any(types), layers=tuple(types.split())
    )


def gives(
    clause: str, mistake: str, types: str, wrong: Callable[[LayerCall, Array], Array]
) -> Mutant:
    """`wrong` is given the call and the right first top, and returns another."""

    def tops(call: LayerCall, right: LayerFunction) -> list[Array]:
        first, *rest = right(call)
        return [wrong(call, first), *rest]

    return computes(clause, mistake, types, tops)


def edits(clause: str, mistake: str, types: str, edit: Edit) -> Mutant:
    """The layer runs with other settings than those from which its shapes came."""
    return computes(clause, mistake, types, lambda call, right: right(edited(call, edit)))


ignores, defaults = partial(ignoring, edits), partial(defaulting, edits)


def reads(
    clause: str,
    mistake: str,
    types: str,
    blobs: str,
    index: int,
    wrong: Callable[[LayerCall, Array], Array],
) -> Mutant:
    """`wrong` replaces the array at `index` in the layer's `bottoms` or `params`, if present."""

    def tops(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
        arrays = list(getattr(call, blobs))
        if index < len(arrays):
            arrays[index] = wrong(call, arrays[index])
        changes: dict[str, Any] = {blobs: arrays}
        return right(replace(call, **changes))

    return computes(clause, mistake, types, tops)


def reorders(clause: str, mistake: str, types: str, blobs: str, order: Sequence[int]) -> Mutant:
    """The layer takes its `bottoms` or `params` in another order, if it has that many."""

    def tops(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
        arrays = getattr(call, blobs)
        if len(arrays) != len(order):
            return right(call)
        changes: dict[str, Any] = {blobs: [arrays[index] for index in order]}
        return right(replace(call, **changes))

    return computes(clause, mistake, types, tops)


def misreads(
    clause: str, mistake: str, read: Callable[[ForwardRequest], ForwardRequest], types: str = ""
) -> Mutant:
    """`read` must return the same request object if it changes nothing."""
    return Mutant(
        Suite.LAYERS,
        clause,
        mistake,
        lambda request: reference().forward(read(request)),
        lambda request: read(request) is not request,
        layers=tuple(types.split()),
    )


def operation_as(layer_type: str, right: str, wrong: str) -> Mutant:
    def choose(param: Message) -> object:
        return wrong if param.operation == getattr(param, right) else param.operation

    clause = f"LAY-{layer_type.upper()}"
    return edits(clause, f"computes {right} as {wrong}", layer_type, setting(operation=choose))


def channels_last(_: LayerCall, x: Array) -> Array:
    return np.moveaxis(x, 1, -1).reshape(x.shape) if x.ndim > 2 else x


def zeros(_: LayerCall, blob: Array) -> Array:
    return np.zeros_like(blob)
