"""Where each field of a message is written."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cached_property

from caffe_conformance.spec.findings.finding import Span


class Lines:
    """Turns offsets in a text into lines and columns."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _starts(self) -> list[int]:
        ends = (match.end() for match in re.finditer("\n", self._text))
        return [0, *ends, len(self._text) + 1]

    def span(self, start: int, end: int) -> Span:
        """The stretch from `start`, cut at the end of its first line."""
        line = bisect_right(self._starts, start)
        length = min(end, self._starts[line] - 1) - start
        return Span(line, start - self._starts[line - 1] + 1, max(length, 1))


class Outline(Mapping[str, Span]):
    """One field as written, and the spans of the fields inside it by dotted path.

    Spans are worked out on demand, because most nets have no finding to ask for one.
    """

    __slots__ = ("children", "end", "lines", "start")

    def __init__(self, lines: Lines, start: int, end: int) -> None:
        self.lines = lines
        self.start = start
        self.end = end
        self.children: dict[str, Outline] = {}  # by name, with `[i]` on repeated fields

    @property
    def span(self) -> Span:
        return self.lines.span(self.start, self.end)

    def __getitem__(self, path: str) -> Span:
        node = self
        for key in path.split("."):
            node = node.children[key]
        return node.span

    def __iter__(self) -> Iterator[str]:
        for key, child in self.children.items():
            yield key
            yield from (f"{key}.{path}" for path in child)

    def __len__(self) -> int:
        return sum(1 for _ in self)
