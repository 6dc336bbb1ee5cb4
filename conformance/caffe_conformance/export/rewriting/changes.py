"""What a rewrite did, as it is told to the user."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class ChangeKind(StrEnum):
    UPGRADED = "upgraded"
    INPUT = "input"
    OUTPUT = "output"
    REMOVED = "removed"
    REPLACED = "replaced"
    RENAMED = "renamed"
    DROPPED = "dropped"  # of fields, where layers are removed
    WEIGHTS = "weights"
    FOLDED = "folded"
    KEPT = "kept"


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    message: str
    layers: Sequence[str] = ()  # all of them, where the message may name only the first few
