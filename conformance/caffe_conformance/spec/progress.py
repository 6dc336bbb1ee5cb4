"""What the work is doing now, and how far it is. Nothing here prints: a command draws the steps."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

_Item = TypeVar("_Item")

# The thread that draws the steps holds no lock across a fork, so it does not rule one out.
DRAWING_THREAD = "progress"


@dataclass(eq=False)
class Step:
    doing: str
    total: int | None
    unit: str  # in the plural
    done: int = 0
    started: float = field(default_factory=time.monotonic)

    def advance(self, amount: int) -> None:
        self.done += amount


_under_way: list[Step] = []


def steps_under_way() -> list[Step]:
    """Of all threads, the oldest first."""
    return _under_way.copy()


@contextmanager
def step(doing: str, total: int | None = None, unit: str = "") -> Iterator[Callable[[int], None]]:
    """Yields a function to call with each amount done. It is cheap, and also a decorator."""
    _under_way.append(current := Step(doing, total, unit))
    try:
        yield current.advance
    finally:
        _under_way.remove(current)


def in_steps(doing: str, items: Iterable[_Item], total: int | None, unit: str) -> Iterator[_Item]:
    """The items, as a step in which each is done when the next is asked for."""
    with step(doing, total, unit) as advance:
        for item in items:
            yield item
            advance(1)
