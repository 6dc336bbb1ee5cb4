"""A wrong implementation of one suite's method."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.probes.mutants.rewriting import Edit, default, without
from caffe_conformance.spec.contract import Answer, Array, Suite
from caffe_conformance.spec.dialects import DEFAULT_DIALECT

# A wrong way to compute one layer, given the call and the right function.
Wrong: TypeAlias = Callable[[LayerCall, LayerFunction], Sequence[Array]]


@dataclass(frozen=True, eq=False)
class Mutant:
    suite: Suite
    clause: str  # the clause that the mutant breaks
    mistake: str  # unique within the clause
    answer: Callable[[Any], Answer]
    # False for a request that the mistake cannot affect, which saves asking.
    touches: Callable[[Any], bool] = lambda _: True
    # The dialects in which it is wrong. The cases of each dialect must catch it.
    dialects: tuple[str, ...] = (DEFAULT_DIALECT,)
    slow: bool = False  # only the cases tagged slow are large enough to show it
    layers: tuple[str, ...] = ()  # the layer types that it gets wrong, if it concerns any
    field: str | None = None  # the setting that it ignores or gives another default
    default: str | None = None  # that other default, as a prototxt spells it


def only_in(dialect: str, *mutants: Mutant) -> Iterator[Mutant]:
    return (replace(mutant, dialects=(dialect,)) for mutant in mutants)


def with_extension(name: str, *mutants: Mutant) -> tuple[Mutant, ...]:
    return tuple(only_in(f"{DEFAULT_DIALECT}+{name}", *mutants))


# A suite's way of making a mutant from a clause, a mistake, layer types and an edit to them.
_Edits: TypeAlias = Callable[[str, str, str, Edit], Mutant]


def ignoring(edits: _Edits, clause: str, layer_type: str, fields: str) -> Iterator[Mutant]:
    for field in fields.split():
        mistake = f"{layer_type} ignores {field}"
        yield replace(edits(clause, mistake, layer_type, without(field)), field=field)


def defaulting(edits: _Edits, clause: str, layer_type: str, **values: object) -> Iterator[Mutant]:
    for field, value in values.items():
        text = str(value).lower()
        mistake = f"{layer_type} has {field} {text} by default"
        mutant = edits(clause, mistake, layer_type, default(field, value))
        yield replace(mutant, field=field, default=text)
