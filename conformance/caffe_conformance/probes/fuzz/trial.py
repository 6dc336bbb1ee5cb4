"""One generated request, and the choices from which every generator builds one.

A generator is a pure function of a few byte strings: one for the whole, and one for each sample or
layer. Hypothesis draws and shrinks those, which costs far less than a draw for every choice.
"""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias, TypeVar

from caffe_conformance.spec.contract import Request
from caffe_conformance.spec.dialects import Dialect

_T = TypeVar("_T")
_WORDS_IN_A_NAME = 3


@dataclass(frozen=True, eq=False)
class FuzzTrial:
    request: Request
    # What the request exercises, such as `tie` or `Pooling`. The features left after shrinking
    # are the likely cause of a disagreement, and distinguish it from other disagreements.
    features: tuple[str, ...]
    clauses: tuple[str, ...]

    @property
    def name(self) -> str:
        """For a case's id."""
        words = " ".join(self.features[:_WORDS_IN_A_NAME]).lower()
        return re.sub("[^a-z0-9]+", "-", words).strip("-") or "plain"


Build: TypeAlias = Callable[[Dialect, bytes, Sequence[bytes]], FuzzTrial]


@dataclass(frozen=True)
class Generator:
    build: Build
    whole_bytes: int
    part_bytes: int
    most_parts: int

    def sample(self, dialect: Dialect, seed: int, most_parts: int | None = None) -> FuzzTrial:
        """One trial without Hypothesis. The same seed gives the same trial."""
        source = random.Random(seed)
        count = source.randint(1, most_parts or self.most_parts)
        parts = [source.randbytes(self.part_bytes) for _ in range(count)]
        return self.build(dialect, source.randbytes(self.whole_bytes), parts)


@dataclass(frozen=True)
class Choices:
    """Bytes shrink towards zero and choices towards their first option, so that is the plainest."""

    stream: Iterator[int]

    def number(self, low: int, high: int) -> int:
        options = high - low + 1
        width = 1 if options <= 256 else 2
        return low + (int.from_bytes(bytes(islice(self.stream, width))) * options >> 8 * width)

    def pick(self, *options: _T) -> _T:
        return options[self.number(0, len(options) - 1)]

    def one_in(self, times: int) -> bool:
        return self.number(1, times) == times

    def maybe(self, *options: _T) -> _T | None:
        """One of the options, or half of the time None."""
        return self.pick(*[None] * len(options), *options)

    def seldom(self, *options: _T) -> _T | None:
        return self.pick(*[None] * (5 * len(options)), *options)
