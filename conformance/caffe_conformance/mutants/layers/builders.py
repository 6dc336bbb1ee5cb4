"""The ways of making a wrong `forward` from the `reference` backend's."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache, partial
from typing import Any, TypeAlias

from caffe_conformance.harness.registry import load_backend
from caffe_conformance.mutants.mutant import Mutant, defaulting, ignoring
from caffe_conformance.mutants.rewriting import Edit, has_any
from caffe_conformance.runtime.call import LayerCall, LayerFunction
from caffe_conformance.spec.contract import Array, Blobs, ForwardRequest, Suite

Wrong: TypeAlias = Callable[[LayerCall, LayerFunction], Sequence[Array]]


@cache
def reference() -> Any:
    return load_backend("reference")


def edited(step: LayerCall, edit: Edit) -> LayerCall:
    message = deepcopy(step.message)
    edit(message)
    return replace(step, message=message)


def computes(clause: str, mistake: str, types: str, wrong: Wrong) -> Mutant:
    """`wrong` is given the step and the right function for it."""

    def around(right: LayerFunction) -> LayerFunction:
        return lambda step: wrong(step, right)

    def answer(request: ForwardRequest) -> Blobs:
        right = reference().layers
        table = {**right, **{name: around(right[name]) for name in types.split()}}
        blobs: Blobs = type(reference())(layers=table).forward(request)
        return blobs

    return Mutant(Suite.LAYERS, clause, mistake, answer, has_any(types))


def gives(
    clause: str, mistake: str, types: str, wrong: Callable[[LayerCall, Array], Array]
) -> Mutant:
    """`wrong` is given the step and the right first top, and returns another."""

    def tops(step: LayerCall, right: LayerFunction) -> list[Array]:
        first, *rest = right(step)
        return [wrong(step, first), *rest]

    return computes(clause, mistake, types, tops)


def edits(clause: str, mistake: str, types: str, edit: Edit) -> Mutant:
    """The layer runs with other settings than those from which its shapes came."""
    return computes(clause, mistake, types, lambda step, right: right(edited(step, edit)))


ignores, defaults = partial(ignoring, edits), partial(defaulting, edits)


def reads(
    clause: str,
    mistake: str,
    types: str,
    blobs: str,
    index: int,
    wrong: Callable[[LayerCall, Array], Array],
) -> Mutant:
    """The layer sees another array in place of one of its `bottoms` or `params`, if it has it."""

    def tops(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
        arrays = list(getattr(step, blobs))
        if index < len(arrays):
            arrays[index] = wrong(step, arrays[index])
        changes: dict[str, Any] = {blobs: arrays}
        return right(replace(step, **changes))

    return computes(clause, mistake, types, tops)


def misreads(clause: str, mistake: str, read: Callable[[ForwardRequest], ForwardRequest]) -> Mutant:
    """`read` returns the very request that it was given where it changes nothing."""
    return Mutant(
        Suite.LAYERS,
        clause,
        mistake,
        lambda request: reference().forward(read(request)),
        lambda request: read(request) is not request,
    )
