"""The report for a terminal: failures first, so that the tables stay on the screen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import click
from tabulate import tabulate

from caffe_conformance.check.against.records import Runtime, Support
from caffe_conformance.files.escape import wrapped
from caffe_conformance.harness.document.model import Document, PinnedNet
from caffe_conformance.harness.document.tally import Column, Effect, Entry, shown_columns, suites_in
from caffe_conformance.harness.render import by_layer, wording
from caffe_conformance.harness.render.outcomes import term_of
from caffe_conformance.harness.render.verdict import verdict_of
from caffe_conformance.harness.results import Outcome
from caffe_conformance.spec.text import counted, printable

# Up to this many failures of a backend are all shown. Beyond it, a few for each group.
_FEW_FAILURES = 20
_FAILURES_PER_GROUP = 3
_NO_ANSWER = {
    Outcome.ERROR: "gives an error",
    Outcome.CRASH: "crashes",
    Outcome.TIMEOUT: "runs out of time",
}


def render_terminal(document: Document, colour: bool = False) -> str:
    columns = shown_columns(document)
    table = by_layer.layer_table(document)
    sections = [
        printable(wording.provenance(document)),
        *(section for column in columns for section in _failures(document, column)),
        *(section for column in columns for section in _unsupported(column, table)),
        _unscored(columns),
        _lenet(document.lenet, columns) if document.lenet else "",
        _by_clause(document, columns),
        _by_layer(table),
        _by_backend(columns),
        *map(_changes, columns),
        _deploy(columns),
        _ending(document, columns),
    ]
    text = "\n\n".join(filter(None, sections)) + "\n"
    return text if colour else click.unstyle(text)


def _styled(text: str, colour: str | None = None) -> str:
    return click.style(printable(text), fg=colour, bold=True)


def _table(headers: Sequence[str], rows: Sequence[Sequence[str]], left: int) -> str:
    """The first `left` columns are text, and the others figures."""
    align = ["left"] * left + ["right"] * (len(headers) - left)
    return tabulate(rows, headers, disable_numparse=True, colalign=align if rows else None)


def _failures(document: Document, column: Column) -> Iterator[str]:
    failures = [entry for entry in column.entries if entry.failed]
    most = _FEW_FAILURES if len(failures) <= _FEW_FAILURES else _FAILURES_PER_GROUP
    for heading, text, entries in _groups(column, failures):
        styled = _styled(f"{column.label} {heading}", "red")
        yield f"{styled}, in {counted(len(entries), 'case')}\n{wrapped(text, '  ')}".rstrip()
        # New failures come first, so that known failures never displace them.
        entries.sort(key=lambda entry: entry.result.known_failure is not None)
        yield from (_failure(document, column, entry) for entry in entries[:most])
        if entries[most:]:
            yield f"  ... and {len(entries) - most:,} more; --format markdown or html shows all"


def _groups(column: Column, failures: Sequence[Entry]) -> Iterator[tuple[str, str, list[Entry]]]:
    """A heading, a text and the entries. Only a wrong answer is attributed to a clause."""
    answered = [entry for entry in failures if entry.result.outcome is Outcome.FAIL]
    differing = (entry for entry in answered if entry.effect is not Effect.OMITS)
    for clause, entries in column.grouped_by_clause(differing):
        yield f"breaks {wording.clause_heading(clause)}", clause.text, entries
    if entries := [entry for entry in answered if entry.effect is Effect.OMITS]:
        yield "does not return a blob", "", entries
    for outcome, heading in _NO_ANSWER.items():
        if entries := [entry for entry in failures if entry.result.outcome is outcome]:
            yield heading, "", _varied_first(entries)


def _varied_first(entries: Sequence[Entry]) -> list[Entry]:
    """Puts distinct messages first, because only the first few entries are shown."""
    firsts = {entry.result.message: entry.case.id for entry in reversed(entries)}
    return sorted(entries, key=lambda entry: firsts[entry.result.message] != entry.case.id)


def _failure(document: Document, column: Column, entry: Entry) -> str:
    case, result = entry.case, entry.result
    details = [line for text in wording.comparison_lines(entry) for line in text.splitlines()]
    details += (f"stderr: {line}" for line in wording.stderr_lines(entry))
    if result.known_failure is not None:
        details.append(f"known failure: {result.known_failure}")
    details.append(f"rerun: {wording.rerun_command(document, column, case.id)}")
    title = printable(f"{case.id}  [{', '.join(case.clauses)}]  {term_of(entry).word}")
    return "\n".join(
        [
            f"  {_styled(result.outcome.upper(), 'red')} {title}",
            wrapped(case.why, "    "),
            *(f"    {printable(line)}" for line in details),
        ]
    )


def _unsupported(column: Column, table: by_layer.LayerTable) -> Iterator[str]:
    """Each case with its net and the backend's message; if they are many, one for each cause."""
    entries = [entry for entry in column.entries if entry.result.outcome is Outcome.UNSUPPORTED]
    if not entries:
        return
    heading = _styled(f"{column.label} refused, as unsupported,", "yellow")
    yield f"{heading} {counted(len(entries), 'case')}"
    shown = entries
    if len(entries) > _FEW_FAILURES:
        own = (runtime for runtime in table.runtimes if runtime.name == column.backend.name)
        firsts = {fault.cases[0] for runtime in own for fault in runtime.faults}
        shown = [entry for entry in entries if entry.case.id in firsts]
        shown = shown or _varied_first(entries)[:_FAILURES_PER_GROUP]
    for entry in shown:
        lines = [entry.result.message, *wording.net_text(entry).splitlines()]
        title = f"  {_styled('UNSUPPORTED', 'yellow')} {printable(entry.case.id)}"
        yield "\n".join([title, *(f"    {printable(line)}" for line in lines if line)])
    if len(shown) < len(entries):
        yield f"  ... and {len(entries) - len(shown):,} more; --format markdown or html shows all"


def _by_layer(table: by_layer.LayerTable) -> str:
    parts = [line for runtime in table.runtimes for line in _layers_of(runtime, table)]
    if any(cell.failures for group in table.groups for cell in group.row.backends.values()):
        parts.append(wrapped(by_layer.COUNTS))
    parts += map(wrapped, filter(None, [table.about_exported, table.notice]))
    return "\n".join([_styled("By layer"), *parts]) if parts else ""


def _layers_of(runtime: Runtime, table: by_layer.LayerTable) -> Iterator[str]:
    """A line for each type, with its conditions. Types with one result throughout share a line."""
    yield _styled(runtime.name)
    uniform: defaultdict[Support, list[str]] = defaultdict(list)
    for row in (group.row for group in table.groups if runtime.name in group.row.backends):
        cell, name = row.backends[runtime.name], by_layer.row_name(row)
        if not (cell.partly or cell.when):
            uniform[cell.support].append(name)
            continue
        shares = (
            by_layer.share_text(cell, share) + (f" ({'; '.join(share.when)})" if share.when else "")
            for share in cell.failures
        )
        yield wrapped(f"{name}: {', '.join(shares)}", "  ", "    ")
    for support in filter(uniform.__contains__, Support):
        names = ", ".join(uniform[support])
        yield wrapped(f"{support.capitalize()} in every case: {names}.", "  ", "    ")


def _deploy(columns: Sequence[Column]) -> str:
    """A full run that is clean needs no such line."""
    shown = (column for column in columns if column.deploy and not column.conformant)
    return "\n".join(printable(f"{c.label}: {by_layer.deploy_headline(c)}.") for c in shown)


def _unscored(columns: Sequence[Column]) -> str:
    """A small run lists its unscored results, because it might otherwise print no result."""
    entries = [(column, entry) for column in columns for entry in column.entries]
    if len(entries) > _FEW_FAILURES:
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
            _styled("LeNet test net, as Caffe sets it up"),
            _table(["#", "layer", "type", "tops"], rows, left=4),
            wrapped(wording.lenet_summary(net, columns)),
        ]
    )


def _by_clause(document: Document, columns: Sequence[Column]) -> str:
    """A row for each clause that some backend does not meet, and a count of the others."""
    short = [column for column in columns if not column.total.clean]
    rows, met = [], []
    for clause in document.clauses:
        tallies = [column.by_clause.get(clause.id) for column in short]
        if any(tally and not tally.clean for tally in tallies):
            rows.append([printable(clause.id), *map(wording.fraction, tallies)])
        elif any((tally := each.by_clause.get(clause.id)) and tally.scored for each in columns):
            met.append(clause.id)
    parts = []
    if rows:
        headers = [f"{printable(c.backend.name)}\n{printable(c.dialect)}" for c in short]
        parts.append(_table(["clause", *headers], rows, left=1))
    if met:
        other = "other " if rows else ""
        parts.append(f"{counted(len(met), other + 'clause')} met in every result.")
    return "\n".join([_styled("By clause"), *parts]) if parts else ""


def _by_backend(columns: Sequence[Column]) -> str:
    suites = suites_in(columns)
    rows = [
        [
            *map(printable, (column.backend.name, column.backend.version or "", column.dialect)),
            *(wording.fraction(column.by_suite.get(suite)) for suite in suites),
            _styled(wording.percentage(column.total), "green" if column.total.clean else "red"),
        ]
        for column in columns
    ]
    headers = ["backend", "version", "dialect", *suites, "score"]
    return f"{_styled('By backend')}\n{_table(headers, rows, left=3)}"


def _changes(column: Column) -> str:
    lines = [wrapped(change.sentence, "  ", "  ") for change in verdict_of(column).changes]
    return "\n".join([_styled(column.label), *lines]) if lines else ""


def _ending(document: Document, columns: Sequence[Column]) -> str:
    lines = [
        _styled(f"Stale known failure: {entry}", "red") for entry in document.stale_known_failures
    ]
    if lines:
        lines.append("`run --write-known-failures FILE` drops stale entries.")
    if notice := wording.partial_notice(document):
        lines.append(_styled(notice, "yellow"))
    clean = all(column.total.clean for column in columns)
    lines.append(_styled(wording.grand_total(document, columns), "green" if clean else "red"))
    return "\n".join(lines)
