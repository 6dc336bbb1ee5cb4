"""The report as GitHub-flavoured Markdown, for a repository, a pull request or a CI summary."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from caffe_conformance.check.against.records import Runtime, Support
from caffe_conformance.files.escape import (
    markdown_block,
    markdown_code,
    markdown_prose,
    markdown_table,
    markdown_text,
)
from caffe_conformance.harness.document.model import Document, PinnedNet, SupportRow
from caffe_conformance.harness.document.tally import Column, Entry, Tally, shown_columns, suites_in
from caffe_conformance.harness.render import by_layer, wording
from caffe_conformance.harness.render.outcomes import term_of
from caffe_conformance.harness.render.verdict import verdict_of
from caffe_conformance.harness.results import Outcome
from caffe_conformance.spec.text import counted


def render_markdown(document: Document) -> str:
    columns = shown_columns(document)
    notice = wording.partial_notice(document)
    blocks = [
        "# Caffe compatibility report",
        markdown_text(f"{wording.provenance(document)}. {wording.grand_total(document, columns)}"),
        notice and f"> **{markdown_text(notice)}**",
        *(f"> Stale known failure: {markdown_text(e)}" for e in document.stale_known_failures),
        *_by_layer(by_layer.layer_table(document)),
        *_deploy(columns),
        "## By backend",
        _by_backend(columns),
        "A cell is passed/scored. Unsupported cases count as scored, unspecified ones do not, "
        "and percentages round down.",
        *_changes(columns),
        "## By clause",
        _by_clause(document, columns),
        *(_lenet(document.lenet, columns) if document.lenet else ()),
        *_failures(document, columns),
        *_unsupported(document, columns),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _by_layer(table: by_layer.LayerTable) -> Iterator[str]:
    rows = [
        [
            kind if row.setting else f"**{kind}**",
            markdown_prose(by_layer.row_name(row)) if row.setting else "",
            *(_support(row, runtime) for runtime in table.runtimes),
        ]
        for group in table.groups
        for kind in [markdown_text(by_layer.row_name(group.row))]
        for row in (group.row, *group.settings)
    ]
    if rows:
        names = (markdown_text(f"{each.name} {each.version or ''}") for each in table.runtimes)
        yield from ("## By layer", by_layer.LEGEND, markdown_prose(table.about_exported))
        yield markdown_table(["Layer", "Setting", *names], rows)
    yield table.notice


def _support(row: SupportRow, runtime: Runtime) -> str:
    if (cell := row.backends.get(runtime.name)) is None:
        return by_layer.absent_text(row, runtime)
    parts = []
    for share in cell.failures:
        text, note = by_layer.share_text(cell, share), by_layer.share_note(row, share)
        text = f"**{text}**" if share.support is Support.WRONG else text
        parts.append(f"{text} ({markdown_prose(note)})" if note else text)
    return ", ".join(parts) or cell.support.value


def _deploy(columns: Sequence[Column]) -> Iterator[str]:
    if ran := [column for column in columns if column.deploy]:
        yield "## Inference only"
        yield "\n".join(f"- {markdown_text(c.label)}: {by_layer.deploy_headline(c)}." for c in ran)


def _by_backend(columns: Sequence[Column]) -> str:
    suites = suites_in(columns)
    rows = [
        [
            *map(
                markdown_text, (column.backend.name, column.backend.version or "", column.dialect)
            ),
            *(_cell(column.by_suite.get(suite)) for suite in suites),
            wording.percentage(column.total),
            verdict_of(column).answer,
        ]
        for column in columns
    ]
    headers = ["Backend", "Version", "Judged as", *suites, "Score", "Can it replace Caffe?"]
    return markdown_table(headers, rows)


def _cell(tally: Tally | None) -> str:
    text = wording.fraction(tally)
    return f"**{text}**" if tally and not tally.clean else text


def _changes(columns: Sequence[Column]) -> Iterator[str]:
    lines = []
    for column in columns:
        verdict = verdict_of(column)
        if verdict.changes:
            lines.append(f"- **{markdown_text(column.label)}**, on {verdict.scope}")
            lines += (f"  - {markdown_text(change.sentence)}" for change in verdict.changes)
    if lines:
        yield from ("## What changes", wording.NO_BLAME, "\n".join(lines))


def _by_clause(document: Document, columns: Sequence[Column]) -> str:
    rows = [
        [
            markdown_text(wording.clause_heading(clause)),
            *(_cell(column.by_clause.get(clause.id)) for column in columns),
        ]
        for clause in document.clauses
    ]
    return markdown_table(["Clause", *(markdown_text(column.label) for column in columns)], rows)


def _lenet(net: PinnedNet, columns: Sequence[Column]) -> Iterator[str]:
    rows = [
        [str(number), *map(markdown_text, (layer.name, layer.type, wording.top_shapes_text(layer)))]
        for number, layer in enumerate(net.layers, start=1)
    ]
    yield "## LeNet test net"
    yield markdown_table(["#", "Layer", "Type", "Tops"], rows)
    yield markdown_text(wording.lenet_summary(net, columns))


def _unsupported(document: Document, columns: Sequence[Column]) -> Iterator[str]:
    """Each case once, with its net and every backend's message."""
    by_case: defaultdict[str, dict[tuple[str, str], tuple[Column, Entry]]] = defaultdict(dict)
    for column in columns:
        for entry in (e for e in column.entries if e.result.outcome is Outcome.UNSUPPORTED):
            by_case[entry.case.id][entry.result.backend, entry.result.message] = column, entry
    lines = []
    for case_id, entries in by_case.items():
        lines.append(f"- {markdown_code(case_id)}")
        for (backend, message), (column, entry) in entries.items():
            lines += [f"  - {markdown_text(f'{backend}: {message}')}", *_stderr(entry)]
            if entry.unexpected:
                command = markdown_code(wording.export_command(document, column, case_id))
                lines.append(f"  - fails the run, under `--strict`: {command}")
        if net := wording.net_text(next(iter(entries.values()))[1]):
            lines += (f"  {line}" for line in markdown_block(net).split("\n"))
    if lines:
        yield "## Cases refused as unsupported"
        yield f"<details><summary>{counted(len(by_case), 'case')}</summary>"
        yield from ("\n".join(lines), "</details>")


def _failures(document: Document, columns: Sequence[Column]) -> Iterator[str]:
    """A failure that a backend repeats in a later dialect is listed once."""
    seen: set[tuple[str, ...]] = set()
    for column in columns:
        keys = {
            (column.backend.name, entry.case.id, *wording.comparison_lines(entry)): entry
            for entry in column.entries
            if entry.failed
        }
        new = [entry for key, entry in keys.items() if key not in seen]
        seen.update(keys)
        yield from _column_failures(document, column, new)


def _column_failures(document: Document, column: Column, failures: list[Entry]) -> Iterator[str]:
    groups = column.grouped_by_clause(failures)
    if groups:
        yield f"## Where {markdown_text(column.label)} differs"
    for clause, entries in groups:
        yield f"### {markdown_text(wording.clause_heading(clause))}"
        yield markdown_prose(clause.text)
        yield f"<details><summary>{counted(len(entries), 'case')}</summary>"
        yield "\n".join(_failure(document, column, entry) for entry in entries)
        yield "</details>"


def _failure(document: Document, column: Column, entry: Entry) -> str:
    result = entry.result
    details = list(map(markdown_text, wording.comparison_lines(entry)))
    if result.known_failure is not None:
        details.append(f"known failure: {markdown_text(result.known_failure)}")
    commands = (wording.rerun_command, wording.export_command)
    details += (markdown_code(command(document, column, entry.case.id)) for command in commands)
    lines = [f"- {markdown_code(entry.case.id)}: {term_of(entry).word}"]
    lines += (f"  - {detail}" for detail in details)
    return "\n".join([*lines, *_stderr(entry)])


def _stderr(entry: Entry) -> list[str]:
    if not (tail := "\n".join(wording.stderr_lines(entry))):
        return []
    return ["  - stderr:", *(f"    {line}" for line in markdown_block(tail).split("\n"))]
