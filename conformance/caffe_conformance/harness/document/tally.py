"""Counts a document's results by backend, subject and clause, once, for every format."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from caffe_conformance.check.against.records import Support
from caffe_conformance.harness.document.model import (
    BackendRecord,
    CaseRecord,
    ClauseRecord,
    Difference,
    Document,
    ResultRecord,
    Total,
)
from caffe_conformance.harness.results import Outcome
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.entry_points import BUILT_IN

FAILURES = frozenset({Outcome.FAIL, Outcome.ERROR, Outcome.CRASH, Outcome.TIMEOUT})

FORKS = "forks"

_NOT_RETURNED = ("nothing", "missing")
_NO_CLAUSE = ClauseRecord("(none)", "", "Cases that cite no clause", "")


class Effect(StrEnum):
    """What a result other than a pass means to someone who replaces Caffe; most severe first."""

    CHANGES = "changes"  # Caffe answers, and the backend answers something else
    BREAKS = "breaks"  # Caffe answers, and the backend raises, crashes or hangs
    REFUSES = "refuses"  # Caffe answers, and the backend rejects the input
    OMITS = "omits"  # the backend does not return a requested blob, and the others match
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
    def unexpected(self) -> bool:
        """Whether this result fails the run."""
        return (self.failed or self.result.strict) and self.result.known_failure is None

    @property
    def known(self) -> bool:
        return self.result.known_failure is not None and self.result.outcome is not Outcome.PASS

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
        if self.result.answer is None:
            return Effect.REFUSES
        differences = self.result.differences
        only_missing = differences and all(map(self.is_missing_blob, differences))
        return Effect.OMITS if only_missing else Effect.CHANGES

    @property
    def support(self) -> Support | None:
        """None unless Caffe answers the case."""
        if self.case.expectation(self.result.dialect).kind != "values":
            return None
        if self.result.outcome in (Outcome.CRASH, Outcome.TIMEOUT):
            return Support.CRASHES
        if (effect := self.effect) is not Effect.CHANGES:
            return {None: Support.RIGHT, Effect.OMITS: Support.MISSING}.get(effect, Support.REFUSED)
        returned = [each for each in self.result.differences if not self.is_missing_blob(each)]
        only_rank = returned and all(each.only_rank for each in returned)
        return Support.WRONG_RANK if only_rank else Support.WRONG

    def is_missing_blob(self, difference: Difference) -> bool:
        return self.case.suite is Suite.LAYERS and difference.actual in _NOT_RETURNED


@dataclass(frozen=True)
class Tally:
    outcomes: Counter[Outcome]
    effects: frozenset[Effect] = frozenset()
    entries: Sequence[Entry] = ()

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
    outcomes = Counter(entry.result.outcome for entry in entries)
    return Tally(outcomes, frozenset(filter(None, effects)), entries)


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
    def dialect_by_case(self) -> Mapping[str, str]:
        """The column of forks holds several dialects."""
        return {entry.case.id: entry.result.dialect for entry in self.entries}

    @cached_property
    def deploy(self) -> dict[Support, int]:
        counts = Counter(entry.support for entry in self.entries if entry.case.deploy)
        return {support: counts[support] for support in Support if counts[support]}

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
    """One column for each backend and dialect, in the order of the run."""
    return _columns(document, lambda dialect: dialect)


def shown_columns(document: Document) -> list[Column]:
    """Real runtimes first. Several dialects with extensions share one column."""
    extended = {result.dialect for result in document.results if "+" in result.dialect}
    folded = extended if len(extended) > 1 else set()
    columns = _columns(document, lambda dialect: FORKS if dialect in folded else dialect)
    order = {backend.name: place for place, backend in enumerate(shown_backends(document))}
    return sorted(columns, key=lambda column: (order[column.backend.name], column.dialect == FORKS))


def shown_backends(document: Document) -> list[BackendRecord]:
    def rank(backend: BackendRecord) -> tuple[bool, bool, bool, bool]:
        spec = backend.spec.partition("@")[0]
        only_accuracy = Suite.LAYERS not in backend.suites
        return spec in BUILT_IN, spec == "caffe", backend.runs_our_export, only_accuracy

    return sorted(document.backends, key=rank)


def _columns(document: Document, label_of: Callable[[str], str]) -> list[Column]:
    cases = {case.id: case for case in document.cases}
    backends = {backend.name: backend for backend in document.backends}
    clauses = {clause.id: clause for clause in document.clauses}
    entries: defaultdict[tuple[str, str], list[Entry]] = defaultdict(list)
    for result in document.results:
        entries[result.backend, label_of(result.dialect)].append(Entry(cases[result.case], result))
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
            deploy=column.deploy,
        )
        for column in columns_of(document)
    )
