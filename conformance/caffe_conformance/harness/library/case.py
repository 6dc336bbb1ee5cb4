"""A loaded case: a request, and what each dialect answers to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TypeAlias

from caffe_conformance.spec.contract import Answer, Request, Suite


class Provenance(StrEnum):
    RECORDED = "recorded"  # a real Caffe gave this answer
    DERIVED = "derived"  # it follows from the clause


@dataclass(frozen=True, eq=False)
class Values:
    answer: Answer


@dataclass(frozen=True)
class Rejection:
    why: str


@dataclass(frozen=True)
class Unspecified:
    """Caffe's behaviour is undefined, so the answer is shown and never scored."""

    why: str


Expected: TypeAlias = Values | Rejection | Unspecified


@dataclass(frozen=True, eq=False)
class Expectation:
    expected: Expected
    source: Provenance


@dataclass(frozen=True)
class Tolerance:
    """An element matches within `absolute + relative * abs(expected)`."""

    absolute: float = 0.0
    relative: float = 0.0


@dataclass(frozen=True, eq=False)
class Case:
    id: str  # suite/subject/name
    suite: Suite
    why: str
    clauses: tuple[str, ...]
    tags: tuple[str, ...]
    # Builds fresh arrays for a dialect on each call, so a large recipe costs nothing until it runs.
    request: Callable[[str], Request]
    # By dialect name. The case does not apply to a dialect that is absent.
    expectations: Mapping[str, Expectation]
    tolerance: Tolerance
    # Changes when the input, an expectation or the tolerance does, and not with wording or layout.
    digest: str
    path: Path
    line: int

    @property
    def subject(self) -> str:
        """The id without its last part, such as `accuracy/ties`."""
        return self.id.rpartition("/")[0] or self.suite
