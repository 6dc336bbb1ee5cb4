"""Single results on a terminal: each in full, or each on a line."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, zip_longest
from typing import NamedTuple

import click

from caffe_conformance.files.escape import SCREEN_WIDTH, wrapped
from caffe_conformance.harness.document.model import (
    CaseRecord,
    Document,
    NetExcerpt,
    ScoresExcerpt,
)
from caffe_conformance.harness.document.tally import Column, Effect, Entry
from caffe_conformance.harness.judge import REFUSAL_PREFIX
from caffe_conformance.harness.render import wording
from caffe_conformance.harness.render.outcomes import term_of
from caffe_conformance.harness.results import Outcome
from caffe_conformance.spec.text import counted, printable, shape_text, shortened

_NO_ANSWER = {
    Outcome.ERROR: "gives an error",
    Outcome.CRASH: "crashes",
    Outcome.TIMEOUT: "runs out of time",
    Outcome.UNSUPPORTED: "refuses, as unsupported",
}
_LEAST_REASON_WIDTH = 60
_LEAST_LINES = 4


class ShownEntry(NamedTuple):
    column: Column
    entry: Entry


def styled(text: str, colour: str | None = None) -> str:
    return click.style(printable(text), fg=colour, bold=True)


def in_full(
    document: Document, results: Sequence[ShownEntry], *, as_example: bool = False
) -> Iterator[str]:
    """An example stands for many results, so it has no count, and leaves its net out."""
    for column, own in groupby(results, lambda each: each.column):
        for heading, text, entries in _groups(column, [each.entry for each in own]):
            title = styled(f"{column.label} {heading}", _colour(entries[0]))
            count = "for example" if as_example else f"in {counted(len(entries), 'case')}"
            yield f"{title}, {count}\n{wrapped(text, '  ')}".rstrip()
            yield from (_block(document, column, e, with_net=not as_example) for e in entries)


def in_brief(document: Document, results: Sequence[ShownEntry], most_lines: int) -> str:
    """One result in full, and then a line for each other case, in whichever dialects it fails."""
    by_case: dict[tuple[str, str], ShownEntry] = {}
    for each in results:
        by_case.setdefault((each.column.backend.name, each.entry.case.id), each)
    varied = _varied_first(list(by_case.values()))
    first, *others = varied
    head = "\n\n".join(in_full(document, [first], as_example=True))
    room = max(_LEAST_LINES, most_lines - len(head.splitlines()) - 2)
    shown = others if len(others) <= room else others[: room - 1]
    lines = [_line(each, first) for each in shown]
    if rest := len(others) - len(shown):
        lines.append(f"  ... and {counted(rest, 'more case')}")
    title = styled("What else fails the run", "red")
    return "\n".join([head, "", title, *lines]) if lines else head


def input_section(case: CaseRecord) -> str:
    if case.input is None:
        return ""
    given = case.input
    lines = _net_lines(given) if isinstance(given, NetExcerpt) else _score_lines(given)
    return "\n".join([styled(f"The input of {case.id}"), *(f"  {printable(x)}" for x in lines)])


def _net_lines(net: NetExcerpt) -> Iterator[str]:
    lines = net.prototxt.split("\n")
    yield from lines
    if len(lines) < net.lines:
        yield f"(lines {net.first_line} to {net.first_line + len(lines) - 1} of {net.lines})"
    yield net.settings
    for blob in net.blobs:
        more = ["..."] * (len(blob.values) < math.prod(blob.shape))
        yield f"{blob.name}, {shape_text(blob.shape)}: {' '.join([*blob.values, *more])}"


def _score_lines(scores: ScoresExcerpt) -> Iterator[str]:
    ignored = "" if scores.ignore_label is None else f", ignore_label {scores.ignore_label}"
    shapes = f"scores {shape_text(scores.shape)}, labels {shape_text(scores.label_shape)}"
    yield f"{shapes}, top_k {scores.top_k}, axis {scores.axis}{ignored}"
    for row in scores.rows:
        by_class = ", ".join(f"{c}: {x}" for c, x in zip(row.classes, row.scores, strict=False))
        yield f"position {row.position}, label {row.label}; scores by class {by_class}"
    if 0 < len(scores.rows) < scores.positions:
        yield f"({len(scores.rows)} of {scores.positions:,} positions)"


def _groups(column: Column, entries: Sequence[Entry]) -> Iterator[tuple[str, str, list[Entry]]]:
    """A heading, a text and the entries. Only a wrong answer is attributed to a clause."""
    answered = [entry for entry in entries if entry.result.outcome is Outcome.FAIL]
    differing = (entry for entry in answered if entry.effect is not Effect.OMITS)
    for clause, group in column.grouped_by_clause(differing):
        yield f"breaks {wording.clause_heading(clause)}", clause.text, group
    if group := [entry for entry in answered if entry.effect is Effect.OMITS]:
        yield "does not return a blob", "", group
    for outcome, heading in _NO_ANSWER.items():
        if group := [entry for entry in entries if entry.result.outcome is outcome]:
            yield heading, "", group


def _colour(entry: Entry) -> str:
    return "red" if entry.unexpected else "yellow"


def _tag(entry: Entry) -> str:
    """Says what a result does to the run. The outcome's own word follows the case's id."""
    tag = "FAIL" if entry.unexpected else "KNOWN" if entry.known else "ALLOWED"
    return styled(tag, _colour(entry))


def _block(document: Document, column: Column, entry: Entry, *, with_net: bool) -> str:
    case, result = entry.case, entry.result
    details = [line for text in wording.comparison_lines(entry) for line in text.splitlines()]
    if len(document.cases) == 1:
        details += _value_lines(entry)
    elif with_net and result.outcome is Outcome.UNSUPPORTED:
        details += wording.net_text(entry).splitlines()
    details += (f"stderr: {line}" for line in wording.stderr_lines(entry))
    if entry.known:
        details.append(f"known failure: {result.known_failure}")
    details += wording.command_lines(document, column, case.id)
    title = printable(f"{case.id}  [{', '.join(case.clauses)}]  {term_of(entry).word}")
    lines = (f"    {printable(line)}" for line in details if line)
    return "\n".join([f"  {_tag(entry)} {title}", wrapped(case.why, "    "), *lines])


def _value_lines(entry: Entry) -> Iterator[str]:
    for difference in entry.result.differences:
        if not (differing := difference.differing):
            continue
        yield f"{difference.field} differs in {differing.count:,} of {differing.size:,} values:"
        for each in differing.first:
            yield f"  {list(each.index)}: expected {each.expected}, actual {each.actual}"
        if rest := differing.count - len(differing.first):
            yield f"  ... and {rest:,} more"
    is_of_net = isinstance(entry.case.input, NetExcerpt)
    if is_of_net and any(each.index is None for each in entry.result.differences):
        yield f"expected: {wording.expected_text(entry)}"
        yield f"actual: {wording.actual_text(entry)}"


def _line(shown: ShownEntry, example: ShownEntry) -> str:
    """Names the backend and the dialect where they are not the example's."""
    entry, result, other = shown.entry, shown.entry.result, example.entry.result
    backend = f" on {result.backend}" if result.backend != other.backend else ""
    dialect = f" as {result.dialect}" if result.dialect != other.dialect else ""
    head = f"{entry.case.id}{backend}{dialect}  {term_of(entry).word}"
    width = max(_LEAST_REASON_WIDTH, SCREEN_WIDTH - len(f"  FAIL {head}: "))
    reason = shortened(" ".join(_reason(entry).split()), width)
    return f"  {_tag(entry)} {printable(f'{head}: {reason}'.removesuffix(': '))}"


def _reason(entry: Entry) -> str:
    if not entry.result.differences:
        return entry.result.message.removeprefix(REFUSAL_PREFIX)
    first = entry.result.differences[0]
    if entry.is_missing_blob(first):
        return f"{first.field} is not returned"
    return f"{first.field}{list(first.index or ()) or ''} is {first.actual}, not {first.expected}"


def _varied_first(results: Sequence[ShownEntry]) -> list[ShownEntry]:
    """Each backend, outcome, subject and message takes its turn, since only the first are shown."""
    groups: defaultdict[tuple[str, str], defaultdict[str, list[ShownEntry]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for each in results:
        entry = each.entry
        kind = entry.result.message if entry.result.answer is None else entry.case.subject
        groups[each.column.backend.name, term_of(entry).word][kind].append(each)
    return _in_turn([_in_turn(list(kinds.values())) for kinds in groups.values()])


def _in_turn(groups: list[list[ShownEntry]]) -> list[ShownEntry]:
    largest_first = sorted(groups, key=len, reverse=True)
    return list(filter(None, chain.from_iterable(zip_longest(*largest_first))))
