"""Answers "can I replace Caffe with this, and what changes?" from one column's results."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

from caffe_conformance.report.model import ClauseRecord
from caffe_conformance.report.tally import Column, Effect, Entry
from caffe_conformance.report.wording import SUITE_NAMES, listed
from caffe_conformance.support.text import counted

_MOST_CLAUSES_NAMED = 3

EFFECT_PHRASES = {
    Effect.CHANGES: "Gives a different answer",
    Effect.BREAKS: "Errors or stops where Caffe answers",
    Effect.REFUSES: "Refuses input that Caffe accepts",
    Effect.GAP: "Does not support the input",
    Effect.ACCEPTS: "Accepts input that Caffe refuses",
    Effect.STUMBLES: "Errors or stops where Caffe refuses",
}


class Standing(StrEnum):
    SAME = "same"
    LENIENT = "lenient"
    GAPS = "gaps"
    DIFFERS = "differs"
    UNKNOWN = "unknown"


_ANSWERS = {
    Standing.SAME: "Yes",
    Standing.LENIENT: "Yes, on valid input",
    Standing.GAPS: "Only where it runs",
    Standing.DIFFERS: "Some answers change",
    Standing.UNKNOWN: "Nothing was scored",
}


@dataclass(frozen=True)
class Change:
    """All of a column's results that have one effect, with their clauses, commonest first."""

    effect: Effect
    count: int
    clauses: tuple[tuple[ClauseRecord, int], ...]

    @property
    def sentence(self) -> str:
        causes = [f"{clause.title} ({n})" for clause, n in self.clauses[:_MOST_CLAUSES_NAMED]]
        if others := self.clauses[_MOST_CLAUSES_NAMED:]:
            causes.append(counted(len(others), "more clause"))
        lead = f"{EFFECT_PHRASES[self.effect]} in {counted(self.count, 'case')}"
        return f"{lead}: {'; '.join(causes)}."


@dataclass(frozen=True)
class Verdict:
    standing: Standing
    answer: str
    scope: str  # the suites that the answer holds for
    changes: tuple[Change, ...]


def verdict_of(column: Column) -> Verdict:
    by_effect: defaultdict[Effect, list[Entry]] = defaultdict(list)
    for entry in column.entries:
        if effect := entry.effect:
            by_effect[effect].append(entry)
    changes = tuple(
        Change(
            effect,
            len(entries),
            tuple((clause, len(group)) for clause, group in column.grouped_by_clause(entries)),
        )
        for effect in Effect
        if (entries := by_effect.get(effect))
    )
    standing = _standing(set(by_effect)) if column.total.scored else Standing.UNKNOWN
    answer = _ANSWERS[standing]
    if not column.full_run and standing in (Standing.SAME, Standing.LENIENT):
        answer = answer.replace("Yes", "So far")
    suites = [name for suite, name in SUITE_NAMES.items() if suite in column.by_suite]
    scope = listed(suites) + (" only" if len(suites) < len(SUITE_NAMES) else "")
    return Verdict(standing, answer, scope, changes)


def _standing(effects: set[Effect]) -> Standing:
    if Effect.CHANGES in effects:
        return Standing.DIFFERS
    if effects & {Effect.BREAKS, Effect.REFUSES, Effect.GAP}:
        return Standing.GAPS
    return Standing.LENIENT if effects else Standing.SAME
