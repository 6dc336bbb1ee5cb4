"""Answers "can I replace Caffe with this, and what changes?" from one column's results."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from caffe_conformance.harness.document.model import ClauseRecord
from caffe_conformance.harness.document.tally import Column, Entry
from caffe_conformance.harness.judge import REFUSAL_PREFIX
from caffe_conformance.harness.render.outcomes import TERMS, Term, term_of
from caffe_conformance.harness.render.wording import SUITE_NAMES
from caffe_conformance.spec.text import counted, listed

_MAX_CLAUSES = 3
_MAX_REASON_LENGTH = 80


class Standing(StrEnum):
    SAME = "same"
    LENIENT = "lenient"
    GAPS = "gaps"
    DIFFERS = "differs"
    UNKNOWN = "unknown"


_ANSWERS = {
    Standing.SAME: "Yes",
    Standing.LENIENT: "Yes, on valid input",
    Standing.GAPS: "Partly: its answers match, but it refuses some inputs",
    Standing.DIFFERS: "No, answers change",
    Standing.UNKNOWN: "Nothing was scored",
}


@dataclass(frozen=True)
class OutcomeGroup:
    """All of a column's results that have one outcome, with their clauses, commonest first."""

    term: Term
    count: int
    clauses: tuple[tuple[ClauseRecord, int], ...]
    reason: str = ""  # the backend's own words, when most of these results share them

    @property
    def sentence(self) -> str:
        causes = [f"{clause.title} ({n})" for clause, n in self.clauses[:_MAX_CLAUSES]]
        if others := self.clauses[_MAX_CLAUSES:]:
            causes.append(counted(len(others), "more clause"))
        lead = f"{self.term.word.capitalize()} in {counted(self.count, 'case')}"
        return f"{lead}: {self.reason or '; '.join(causes)}."


@dataclass(frozen=True)
class ColumnVerdict:
    standing: Standing
    answer: str
    scope: str  # the suites that the answer holds for
    changes: tuple[OutcomeGroup, ...]


def verdict_of(column: Column) -> ColumnVerdict:
    by_term: defaultdict[Term, list[Entry]] = defaultdict(list)
    for entry in column.entries:
        if entry.effect:
            by_term[term_of(entry)].append(entry)
    changes = tuple(_change(column, each, by_term[each]) for each in TERMS if each in by_term)
    kinds = {term.kind for term in by_term}
    standing = _standing(kinds) if column.total.scored else Standing.UNKNOWN
    answer = _ANSWERS[standing]
    if not column.full_run and standing in (Standing.SAME, Standing.LENIENT):
        answer = answer.replace("Yes", "So far")
    suites = [name for suite, name in SUITE_NAMES.items() if suite in column.by_suite]
    scope = f"{listed(suites)} only" if len(suites) < len(SUITE_NAMES) else "every suite"
    return ColumnVerdict(standing, answer, scope, changes)


def _change(column: Column, term: Term, entries: Sequence[Entry]) -> OutcomeGroup:
    clauses = tuple((clause, len(group)) for clause, group in column.grouped_by_clause(entries))
    # A backend that lacks top-5 gives no answer under many clauses, none of which is the cause.
    said = Counter(entry.result.message for entry in entries if entry.result.answer is None)
    message, count = next(iter(said.most_common(1)), ("", 0))
    if not message or count < 2 or 2 * count <= len(entries):
        return OutcomeGroup(term, len(entries), clauses)
    sentence = message.removeprefix(REFUSAL_PREFIX).partition(". ")[0].rstrip(".")
    reason = textwrap.shorten(sentence, _MAX_REASON_LENGTH, placeholder="...")
    share = "" if count == len(entries) else "mostly "
    return OutcomeGroup(term, len(entries), clauses, f'{share}"{reason}"')


def _standing(kinds: set[str]) -> Standing:
    if "changed" in kinds:
        return Standing.DIFFERS
    if "missing" in kinds:
        return Standing.GAPS
    return Standing.LENIENT if kinds else Standing.SAME
