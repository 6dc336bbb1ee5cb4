"""What changed between two documents, joined on case id within each backend and dialect."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

import msgspec
from tabulate import tabulate

from caffe_conformance.files.escape import markdown_table, markdown_text
from caffe_conformance.harness.document.model import Document
from caffe_conformance.harness.document.tally import Column, Entry, columns_of
from caffe_conformance.harness.render import wording
from caffe_conformance.harness.results import Outcome
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import printable

DIFF_FORMATS = ("terminal", "json", "markdown")

_HEADERS = ["change", "case", "backend", "dialect", "old", "new"]


class DiffKind(StrEnum):
    REGRESSED = "regressed"
    FIXED = "fixed"
    OUTCOME_CHANGED = "outcome-changed"  # from one way of not passing to another
    CASE_CHANGED = "case-changed"  # another input or expectation, so the outcomes do not compare
    ADDED = "added"
    REMOVED = "removed"


class CaseChange(msgspec.Struct, frozen=True):
    change: DiffKind
    case: str
    backend: str
    dialect: str
    old: Outcome | None
    new: Outcome | None


class Diff(msgspec.Struct, frozen=True):
    notes: tuple[str, ...]
    counts: dict[DiffKind, int]
    changes: tuple[CaseChange, ...]
    format: int = 1

    @property
    def regressed(self) -> bool:
        return self.counts[DiffKind.REGRESSED] > 0


def diff_documents(old: Document, new: Document) -> Diff:
    # Two reports of one backend each are compared whatever it is called in them.
    by_name = len(old.backends) > 1 or len(new.backends) > 1
    before, after = (
        {(each.backend.name if by_name else "", each.dialect): each for each in columns_of(side)}
        for side in (old, new)
    )
    if not before.keys() & after.keys():
        labels = (", ".join(each.label for each in side.values()) for side in (before, after))
        raise InputError(
            "the reports have no backend and dialect in common",
            hint="the old has {}; the new has {}".format(*labels),
        )
    changes = [
        change
        for key in before | after
        for change in _changes(before.get(key), after.get(key), (before | after)[key])
    ]
    changes.sort(key=lambda change: list(DiffKind).index(change.change))
    counts = Counter(change.change for change in changes)
    return Diff(tuple(_notes(old, new)), {kind: counts[kind] for kind in DiffKind}, tuple(changes))


def _changes(old: Column | None, new: Column | None, named: Column) -> Iterator[CaseChange]:
    before, after = ({e.case.id: e for e in side.entries} if side else {} for side in (old, new))
    for case in before | after:
        pair = before.get(case), after.get(case)
        if kind := _kind(*pair):
            was, now = (entry.result.outcome if entry else None for entry in pair)
            yield CaseChange(kind, case, named.backend.name, named.dialect, was, now)


def _kind(old: Entry | None, new: Entry | None) -> DiffKind | None:
    if old is None or new is None:
        return DiffKind.ADDED if old is None else DiffKind.REMOVED
    if old.case.digest != new.case.digest:
        return DiffKind.CASE_CHANGED
    was, now = old.result.outcome, new.result.outcome
    if was is now:
        return None
    if was is Outcome.PASS or (was is Outcome.UNSUPPORTED and new.failed):
        return DiffKind.REGRESSED
    return DiffKind.FIXED if now is Outcome.PASS else DiffKind.OUTCOME_CHANGED


def _notes(old: Document, new: Document) -> Iterator[str]:
    before, after = (
        {"tool": side.tool.version, "case library": side.library.version}
        | {f"backend {each.name}": each.version or "no version" for each in side.backends}
        for side in (old, new)
    )
    for name in before | after:
        was, now = before.get(name, "absent"), after.get(name, "absent")
        if was != now:
            yield f"{name}: {was}, then {now}"
    for name, side in (("old", old), ("new", new)):
        if side.partial_because:
            yield f"the {name} run is partial ({'; '.join(side.partial_because)})"


def render_diff(diff: Diff, format: str) -> str:  # noqa: A002
    if format == "json":
        return msgspec.json.format(msgspec.json.encode(diff).decode())
    escaped = markdown_text if format == "markdown" else printable
    rows = [
        [escaped(value or wording.NOT_RUN) for value in msgspec.structs.astuple(change)]
        for change in diff.changes
    ]
    notes = "\n".join(f"- {escaped(note)}" for note in diff.notes)
    if not rows:
        return "\n\n".join(filter(None, [notes, "No result changed."]))
    table = (
        markdown_table(_HEADERS, rows)
        if format == "markdown"
        else tabulate(rows, _HEADERS, disable_numparse=True)
    )
    counts = (f"{n:,} {kind.replace('-', ' ')}" for kind, n in diff.counts.items() if n)
    return "\n\n".join(filter(None, [notes, table, f"{', '.join(counts)}."]))
