"""Counts a document's results by backend, subject and clause, once, for every format."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from caffe_conformance.harness.results import Outcome
from caffe_conformance.report.document.model import (
    BackendRecord,
    CaseRecord,
    ClauseRecord,
    Document,
    ResultRecord,
    Total,
)
from caffe_conformance.spec.contract import Suite

FAILURES = frozenset({Outcome.FAIL, Outcome.ERROR, Outcome.CRASH, Outcome.TIMEOUT})

_NO_CLAUSE = ClauseRecord("(none)", "", "Cases that cite no clause", "")


class Effect(StrEnum):
    """What a result other than a pass means to someone who replaces Caffe; most severe first."""

    CHANGES = "changes"  # Caffe answers, and the backend answers something else
    BREAKS = "breaks"  # Caffe answers, and the backend raises, crashes or hangs
    REFUSES = "refuses"  # Caffe answers, and the backend rejects the input
    GAP = "gap"  # the backend declares the case unsupported
    ACCEPTS = "accepts"  # Caffe refuses, and the backend answers
    BREAKS_ON_INVALID = "breaks-on-invalid"  # the same as BREAKS, where Caffe refuses


@dataclass(frozen=True, slots=True)
class Entry:
    """A result with its case."""

    case: CaseRecord
    result: ResultRecord

    @property
    def failed(self) -> bool:
        return self.result.outcome in FAILURES

    @property
    def effect(self) -> Effect | None:
        if self.result.outcome is Outcome.UNSUPPORTED:
            return Effect.GAP
        if not self.failed:
            return None
        answered = self.result.outcome is Outcome.FAIL
        if self.case.expectation(self.result.dialect).kind == "rejection":
            return Effect.ACCEPTS if answered else Effect.BREAKS_ON_INVALID
        if not answered:
            return Effect.BREAKS
        return Effect.REFUSES if self.result.answer is None else Effect.CHANGES


@dataclass(frozen=True)
class Tally:
    outcomes: Counter[Outcome]
    effects: frozenset[Effect] = frozenset()

    @property
    def passed(self) -> int:
        return self.outcomes[Outcome.PASS]

    @property
    def scored(self) -> int:
        return self.outcomes.total() - self.outcomes[Outcome.UNSPECIFIED]

    @property
    def clean(self) -> bool:
        return self.passed == self.scored

    @property
    def percent(self) -> float | None:
        """Rounded down to a tenth, so that 100 means every case."""
        return self.passed * 1000 // self.scored / 10 if self.scored else None


def tally_of(entries: Iterable[Entry]) -> Tally:
    entries = list(entries)
    effects = {entry.effect for entry in entries if entry.result.outcome is not Outcome.PASS}
    return Tally(Counter(e.result.outcome for e in entries), frozenset(filter(None, effects)))


@dataclass(frozen=True, eq=False)
class Column:
    """One backend, judged as one dialect."""

    backend: BackendRecord
    dialect: str
    entries: Sequence[Entry]
    clauses: Mapping[str, ClauseRecord]
    full_run: bool

    @property
    def label(self) -> str:
        return f"{self.backend.name} as {self.dialect}"

    @property
    def conformant(self) -> bool:
        return self.full_run and self.total.scored > 0 and self.total.clean

    @cached_property
    def total(self) -> Tally:
        return tally_of(self.entries)

    @cached_property
    def by_suite(self) -> Mapping[str, Tally]:
        return self._tallies(lambda case: (case.suite,))

    @cached_property
    def by_subject(self) -> Mapping[str, Tally]:
        return self._tallies(lambda case: (case.subject,))

    @cached_property
    def by_clause(self) -> Mapping[str, Tally]:
        return self._tallies(lambda case: case.clauses)

    def grouped_by_clause(self, entries: Iterable[Entry]) -> list[tuple[ClauseRecord, list[Entry]]]:
        """Each entry under one clause, largest group first.

        Of the clauses that a case cites, the one with the lowest pass rate here is the likeliest
        cause: a port with another tie rule breaks the clause on ties, not the clause on `top_k`.
        """
        rate = {name: each.passed / (each.scored or 1) for name, each in self.by_clause.items()}
        groups: defaultdict[ClauseRecord, list[Entry]] = defaultdict(list)
        for entry in entries:
            cited = entry.case.clauses
            clause = self.clauses[min(cited, key=rate.__getitem__)] if cited else _NO_CLAUSE
            groups[clause].append(entry)
        return sorted(groups.items(), key=lambda group: -len(group[1]))

    def _tallies(self, keys_of: Callable[[CaseRecord], Iterable[str]]) -> dict[str, Tally]:
        groups: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            for key in keys_of(entry.case):
                groups[key].append(entry)
        return {key: tally_of(group) for key, group in groups.items()}


def columns_of(document: Document) -> list[Column]:
    cases = {case.id: case for case in document.cases}
    backends = {backend.name: backend for backend in document.backends}
    clauses = {clause.id: clause for clause in document.clauses}
    entries: defaultdict[tuple[str, str], list[Entry]] = defaultdict(list)
    for result in document.results:
        entries[result.backend, result.dialect].append(Entry(cases[result.case], result))
    return [
        Column(backends[name], dialect, own, clauses, full_run=not document.partial_because)
        for (name, dialect), own in entries.items()
    ]


def tally_across(columns: Sequence[Column]) -> Tally:
    return tally_of(entry for column in columns for entry in column.entries)


def suites_in(columns: Sequence[Column]) -> list[Suite]:
    return [suite for suite in Suite if any(suite in column.by_suite for column in columns)]


def totals_of(document: Document) -> tuple[Total, ...]:
    return tuple(
        Total(
            backend=column.backend.name,
            dialect=column.dialect,
            passed=column.total.passed,
            scored=column.total.scored,
            percent=column.total.percent,
            conformant=column.conformant,
            outcomes={each: n for each in Outcome if (n := column.total.outcomes[each])},
            clauses={
                name: (tally.passed, tally.scored)
                for name, tally in sorted(column.by_clause.items())
            },
        )
        for column in columns_of(document)
    )
