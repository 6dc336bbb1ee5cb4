"""The report for a terminal. Whatever fails the run comes last, where a log's reader looks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import click
from tabulate import tabulate

from caffe_conformance.files.escape import wrapped
from caffe_conformance.harness.document.model import Document, PinnedNet
from caffe_conformance.harness.document.tally import Column, shown_columns, suites_in
from caffe_conformance.harness.render import by_layer, terminal_cases, wording
from caffe_conformance.harness.render.terminal_cases import ShownEntry, styled
from caffe_conformance.harness.render.terminal_layers import layers_section
from caffe_conformance.harness.render.verdict import verdict_of
from caffe_conformance.harness.results import Outcome
from caffe_conformance.spec.text import counted, listed, printable

_MOST_LINES = 96  # a hundred, less a few for notes on standard error
# Up to this many results are few enough to be listed, though they do not fail the run.
_FEW = 5
_FEW_UNSCORED = 20
_FEW_CLAUSES = 15
# What fails the run gets this many lines, however long the tables are.
_LEAST_ROOM = 14
_SCORE_LEGEND = (
    "A dialect is a version or fork of Caffe. A cell is right/scored cases, or a dash if none ran."
)


def render_terminal(document: Document, colour: bool = False, *, details: bool = False) -> str:
    columns = shown_columns(document)
    results = [ShownEntry(column, entry) for column in columns for entry in column.entries]
    unexpected = [each for each in results if each.entry.unexpected]
    accepted = [each for each in results if each.entry.effect and not each.entry.unexpected]
    is_small = details or len(unexpected) + len(accepted) <= _FEW
    is_one_case = len(document.cases) == 1
    if not (details or is_one_case):
        accepted = [each for each in accepted if is_small and not each.entry.known]
    # One case cannot show which of its clauses or layers is at fault.
    breakdown = (
        []
        if is_one_case and not details
        else [
            _by_clause(document, columns, details=details),
            layers_section(by_layer.layer_table(document), details=details),
        ]
    )
    tables = _joined(
        [
            printable(wording.provenance(document)),
            _lenet(document.lenet, columns) if document.lenet and is_small else "",
            *breakdown,
            _by_backend(columns),
            _verdicts(columns, with_causes=is_small or len(columns) == 1),
            _deploy(columns),
            _unscored(columns),
            terminal_cases.input_section(document.cases[0]) if is_one_case else "",
            *terminal_cases.in_full(document, accepted),
        ]
    )
    ending = "\n".join(_ending(document, columns, unexpected, abridged=not is_small))
    failures = _joined(terminal_cases.in_full(document, unexpected))
    room = max(_LEAST_ROOM, _MOST_LINES - _height(tables) - _height(ending) - 2)
    if not (is_small or is_one_case) and _height(failures) > room:
        failures = terminal_cases.in_brief(document, unexpected, room)
    text = _joined([tables, failures, ending]) + "\n"
    return text if colour else click.unstyle(text)


def _joined(sections: Iterable[str]) -> str:
    return "\n\n".join(filter(None, sections))


def _height(text: str) -> int:
    return text.count("\n") + 1


def _table(headers: Sequence[str], rows: Sequence[Sequence[str]], left: int) -> str:
    """The first `left` columns are text, and the others figures."""
    align = ["left"] * left + ["right"] * (len(headers) - left)
    return tabulate(rows, headers, disable_numparse=True, colalign=align if rows else None)


def _unscored(columns: Sequence[Column]) -> str:
    """A small run lists its unscored results, because it might otherwise print no result."""
    entries = [(column, entry) for column in columns for entry in column.entries]
    if len(entries) > _FEW_UNSCORED:
        return ""
    return "\n".join(
        printable(f"{column.label}, {entry.case.id}: {wording.actual_text(entry)}")
        for column, entry in entries
        if entry.result.outcome is Outcome.UNSPECIFIED
    )


def _lenet(net: PinnedNet, columns: Sequence[Column]) -> str:
    rows = [
        [str(number), *map(printable, (layer.name, layer.type, wording.top_shapes_text(layer)))]
        for number, layer in enumerate(net.layers, start=1)
    ]
    return "\n".join(
        [
            styled("LeNet test net, as Caffe sets it up"),
            _table(["#", "layer", "type", "tops"], rows, left=4),
            wrapped(wording.lenet_summary(net, columns)),
        ]
    )


def _by_backend(columns: Sequence[Column]) -> str:
    suites = suites_in(columns)
    rows = [
        [
            *map(printable, (column.backend.name, column.backend.version or "", column.dialect)),
            *(wording.fraction(column.by_suite.get(suite)) for suite in suites),
            styled(wording.percentage(column.total), "green" if column.total.clean else "red"),
        ]
        for column in columns
    ]
    headers = ["backend", "version", "dialect", *suites, "score"]
    return f"{styled('By backend')}\n{_table(headers, rows, left=3)}\n{_SCORE_LEGEND}"


def _by_clause(document: Document, columns: Sequence[Column], *, details: bool) -> str:
    """A row for each clause that some backend does not meet, and a count of the others."""
    short = [column for column in columns if not column.total.clean]
    rows, met = [], []
    for clause in document.clauses:
        tallies = [column.by_clause.get(clause.id) for column in short]
        if any(tally and not tally.clean for tally in tallies):
            rows.append([printable(clause.id), *map(wording.fraction, tallies)])
        elif any((tally := each.by_clause.get(clause.id)) and tally.scored for each in columns):
            met.append(clause.id)
    if len(rows) > _FEW_CLAUSES and not details:
        return ""
    parts = []
    if rows:
        headers = [f"{printable(c.backend.name)}\n{printable(c.dialect)}" for c in short]
        parts.append(_table(["clause", *headers], rows, left=1))
    if met:
        other = "other " if rows else ""
        parts.append(f"{counted(len(met), other + 'clause')} met in every result.")
    return "\n".join([styled("By clause"), *parts]) if parts else ""


def _verdicts(columns: Sequence[Column], *, with_causes: bool) -> str:
    """Backends with the same answer in all of their dialects share a line."""
    lines = [styled("Can it replace Caffe?")]
    groups: dict[tuple[str, str], list[Column]] = {}
    for column in columns:
        verdict = verdict_of(column)
        groups.setdefault((verdict.answer, verdict.scope), []).append(column)
    for (answer, scope), group in groups.items():
        others = {column.backend.name for column in columns if column not in group}
        names = [
            f"{name} as {listed([c.dialect for c in own])}" if name in others else name
            for name, own in groupby(group, lambda column: column.backend.name)
        ]
        lines.append(wrapped(f"{listed(names)}: {answer} ({scope}).", "  ", "  "))
        for column in group if with_causes else ():
            lead = f"{column.label}: " if len(group) > 1 else ""
            changes = verdict_of(column).changes
            lines += (wrapped(lead + change.sentence, "    ", "  ") for change in changes)
    return "\n".join(lines)


def _deploy(columns: Sequence[Column]) -> str:
    """A full run that is clean needs no such line."""
    shown = (column for column in columns if column.deploy and not column.conformant)
    return "\n".join(printable(f"{c.label}: {by_layer.deploy_headline(c)}.") for c in shown)


def _ending(
    document: Document,
    columns: Sequence[Column],
    unexpected: Sequence[ShownEntry],
    *,
    abridged: bool,
) -> Iterator[str]:
    stale = document.stale_known_failures
    yield from (styled(f"Stale known failure: {entry}", "red") for entry in stale)
    if stale:
        yield "`run --write-known-failures FILE` drops stale entries."
    if abridged:
        yield "--details shows every failure and every table in full."
    if notice := wording.partial_notice(document):
        yield styled(notice, "yellow")
    clean = all(column.total.clean for column in columns)
    yield styled(wording.grand_total(document, columns), "green" if clean else None)
    if reasons := wording.reasons_for_failing(document, [each.entry for each in unexpected]):
        yield styled(reasons, "red")
    elif not clean:
        yield styled(_why_accepted(columns), "green")
    elif all(column.conformant for column in columns):
        yield styled(
            "Every backend does what Caffe does, wherever Caffe defines the result.", "green"
        )


def _why_accepted(columns: Sequence[Column]) -> str:
    gaps = sum(
        bool(entry.effect) and not entry.known for column in columns for entry in column.entries
    )
    if not gaps:
        return "Nothing unexpected: every failure is a known one."
    return f"No result fails the run. With --strict, {counted(gaps, 'unsupported result')} would."
