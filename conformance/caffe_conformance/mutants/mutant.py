"""A wrong implementation of one suite's method."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from caffe_conformance.mutants.rewriting import Edit, default, without
from caffe_conformance.spec.contract import Answer, Suite
from caffe_conformance.spec.dialects import DEFAULT_DIALECT


@dataclass(frozen=True, eq=False)
class Mutant:
    suite: Suite
    clause: str  # the one that it breaks
    mistake: str  # unique within the clause
    answer: Callable[[Any], Answer]
    # False for a request that the mistake cannot affect, which saves asking.
    touches: Callable[[Any], bool] = lambda _: True
    # Those in which it is wrong. A backend is judged as one dialect, so each must catch it.
    dialects: tuple[str, ...] = (DEFAULT_DIALECT,)
    slow: bool = False  # only the cases tagged slow are large enough to show it


def only_in(dialect: str, *mutants: Mutant) -> Iterator[Mutant]:
    return (replace(mutant, dialects=(dialect,)) for mutant in mutants)


# A suite's way of making a mutant from a clause, a mistake, layer types and an edit to them.
_Edits: TypeAlias = Callable[[str, str, str, Edit], Mutant]


def ignoring(edits: _Edits, clause: str, layer_type: str, fields: str) -> Iterator[Mutant]:
    for field in fields.split():
        yield edits(clause, f"{layer_type} ignores {field}", layer_type, without(field))


def defaulting(edits: _Edits, clause: str, layer_type: str, **values: object) -> Iterator[Mutant]:
    for field, value in values.items():
        mistake = f"{layer_type} has {field} {str(value).lower()} by default"
        yield edits(clause, mistake, layer_type, default(field, value))
