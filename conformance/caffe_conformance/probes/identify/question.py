"""A question put to a backend: its probes, and the rules that could explain the answers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from caffe_conformance.spec.contract import Answer, Request
from caffe_conformance.spec.dialects import Dialect

# What a probe showed, in a word or a number: `hit`, `miss`, `0.5`, `1 x 1 x 3 x 3`.
Reading: TypeAlias = str
REFUSED: Reading = "refused"


@dataclass(frozen=True, eq=False)
class Probe:
    label: str
    request: Request
    read: Callable[[Answer], Reading]


@dataclass(frozen=True)
class Explanation:
    id: str
    words: str
    readings: tuple[Reading, ...]  # one for each of the question's probes


@dataclass(frozen=True, eq=False)
class Question:
    id: str
    subject: str
    probes: tuple[Probe, ...]
    rules: tuple[Explanation, ...]
    # The id of the dialect's own rule, or None where its behaviour is undefined.
    rule_of: Callable[[Dialect], str | None]
