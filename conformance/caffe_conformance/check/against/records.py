"""What a run shows about layers. These records are stored in reports, so keys can only be added."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path

import msgspec
from msgspec import Struct

WHOLE_NET = "(net)"
PUBLISHED = Path(__file__).with_name("published.json")


class Support(StrEnum):
    """What a runtime does with a layer that Caffe computes; most severe first."""

    WRONG = "silently wrong"
    WRONG_RANK = "wrong rank"  # Caffe's values, with axes of size 1 added or dropped
    CRASHES = "crashes"  # the process dies or hangs
    REFUSED = "refused"
    MISSING = "missing"  # no error, but a requested blob is not returned
    RIGHT = "right"

    @property
    def severity(self) -> int:
        return len(Support) - list(Support).index(self)


class LayerUse(Struct, frozen=True, omit_defaults=True):
    """One layer of a net, or the net as a whole, as traits of the form `setting: value`.

    A setting that is not listed is omitted from the layer. `focus` marks a layer of the type that
    the case's clauses are about.
    """

    type: str
    traits: tuple[str, ...] = ()
    focus: bool = False


class Fault(Struct, frozen=True, omit_defaults=True):
    """A runtime fails on layers of this type that have all the traits in `when`.

    `cases` show the fault, the simplest first, and `detail` is what happened in the first case.
    `may_refuse` marks a silent fault that made the runtime refuse some of its cases, or crash.
    """

    type: str
    when: tuple[str, ...]
    support: Support
    cases: tuple[str, ...]
    detail: str
    may_refuse: bool = False


class Runtime(Struct, frozen=True):
    """All that a run shows about one backend. `passed` lists, by type, the traits that passed."""

    name: str
    version: str | None
    faults: tuple[Fault, ...]
    passed: dict[str, tuple[str, ...]]


def published_runtimes() -> list[Runtime]:
    """`make compatibility` derives their file from the published report."""
    return msgspec.json.decode(PUBLISHED.read_bytes(), type=list[Runtime])


def runtimes_text(runtimes: Iterable[Runtime]) -> str:
    """One runtime a line."""
    return "[\n" + ",\n".join(msgspec.json.encode(each).decode() for each in runtimes) + "\n]\n"
