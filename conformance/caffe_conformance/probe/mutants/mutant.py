"""A wrong implementation of one suite's method."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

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
