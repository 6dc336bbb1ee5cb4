"""The report as one HTML file. The verdicts and matrices are markup; a script lists the cases."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import quote, urlencode

from caffe_conformance.check.against.records import Support
from caffe_conformance.files.escape import printable_lines
from caffe_conformance.files.templating import fill_page
from caffe_conformance.harness.document.model import (
    BackendRecord,
    ClauseRecord,
    Document,
    SupportRow,
)
from caffe_conformance.harness.document.tally import (
    Column,
    Effect,
    Tally,
    shown_columns,
    tally_across,
)
from caffe_conformance.harness.render import by_layer, wording
from caffe_conformance.harness.render.outcomes import BY_SUPPORT, TERMS
from caffe_conformance.harness.render.page_data import embedded_cases
from caffe_conformance.harness.render.verdict import ColumnVerdict, Standing, verdict_of
from caffe_conformance.net.render.drawing import draw_net, shape_label
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.entry_points import BUILT_IN
from caffe_conformance.spec.text import counted

_SIGNS = {
    Standing.SAME: "✓",
    Standing.LENIENT: "✓",
    Standing.GAPS: "◐",
    Standing.DIFFERS: "≠",
    Standing.UNKNOWN: "?",
}
_TONES = {support: term.kind for support, term in BY_SUPPORT.items()} | {
    Support.WRONG_RANK: "lenient"
}
# The kind of a matrix's cell is that of its most severe effect.
_KINDS = dict.fromkeys(Effect, "missing") | {
    Effect.CHANGES: "changed",
    Effect.ACCEPTS: "lenient",
    Effect.BREAKS_ON_INVALID: "lenient",
}


@dataclass(frozen=True)
class _Concern:
    """A cell of the first table: the results of one kind, and the clauses behind them."""

    counts: str
    reason: str
    clauses: Sequence[ClauseRecord]


@dataclass(frozen=True)
class _Row:
    columns: Sequence[Column]  # several only when all are the same backend's, and clean
    verdict: ColumnVerdict
    concerns: Mapping[str, _Concern]

    @property
    def total(self) -> Tally:
        return tally_across(self.columns)


@dataclass(frozen=True)
class _Matrix:
    suite: Suite
    columns: Sequence[Column]
    subjects: Sequence[str]
    clauses: Sequence[ClauseRecord]

    @property
    def backends(self) -> list[tuple[BackendRecord, int]]:
        """Each backend with the number of columns that it spans."""
        runs = groupby(column.backend for column in self.columns)
        return [(backend, len(list(run))) for backend, run in runs]


def render_page(document: Document) -> str:
    columns = shown_columns(document)
    table = by_layer.layer_table(document)
    lenet = document.lenet
    return fill_page(
        "report.html",
        styles=["base.css", "drawing.css", "report.css", "support.css", "cases.css"],
        scripts=["case.js", "cases.js", "grid.js", "support.js"],
        title="Caffe compatibility report",
        document=document,
        columns=columns,
        headlines=_headlines(columns),
        table=table,
        by_layer=by_layer,
        tones=_TONES,
        terms=TERMS,
        row_link=_row_link,
        rows=_rows(columns),
        matrices=_matrices(document, columns),
        drawing=draw_net(lenet.layers) if lenet else None,
        layers=lenet.layers if lenet else (),
        data=embedded_cases(document, columns, table.runtimes),
        signs=_SIGNS,
        wording=wording,
        counted=counted,
        shape_label=shape_label,
        link=_link,
        kind_of=_kind_of,
    )


def _link(**filters: str) -> str:
    shown = {name: printable_lines(value) for name, value in filters.items()}  # as the data has it
    return f"#{urlencode(shown, safe='/', quote_via=quote)}"


def _row_link(row: SupportRow, **filters: str) -> str:
    setting = {"setting": row.setting} if row.setting else {}
    return _link(layer=by_layer.type_name(row.type), **setting, **filters)


def _headlines(columns: Sequence[Column]) -> list[Column]:
    """Each backend's first column. Our own and real Caffe are left out if there are others."""
    first = {c.backend.name: c for c in reversed(columns) if c.deploy}
    ran = [column for column in columns if first.get(column.backend.name) is column]
    return [column for column in ran if column.backend.spec not in (*BUILT_IN, "caffe")] or ran


def _kind_of(tally: Tally) -> str:
    """The most severe kind of result in a cell."""
    kinds = (kind for effect, kind in _KINDS.items() if effect in tally.effects)
    return next(kinds, "pass" if tally.scored else "unspecified")


def _rows(columns: Sequence[Column]) -> list[_Row]:
    rows = []
    for (_, verdict), same in groupby(columns, lambda c: (c.backend.name, verdict_of(c))):
        group = list(same)
        if verdict.changes:
            rows += [_Row([column], verdict, _concerns(verdict)) for column in group]
        else:
            rows.append(_Row(group, verdict, {}))
    return rows


def _concerns(verdict: ColumnVerdict) -> dict[str, _Concern]:
    concerns = {}
    for kind, same in groupby(verdict.changes, lambda change: change.term.kind):
        changes = list(same)
        clauses = sum((Counter(dict(change.clauses)) for change in changes), Counter())
        counts = (f"{change.count:,} {change.term.word}" for change in changes)
        reason = max(changes, key=lambda change: change.count).reason
        commonest = [clause for clause, _ in clauses.most_common()]
        concerns[kind] = _Concern(", ".join(counts), reason, commonest)
    return concerns


def _matrices(document: Document, columns: Sequence[Column]) -> list[_Matrix]:
    matrices = []
    for suite in Suite:
        cases = [case for case in document.cases if case.suite is suite]
        cited = {name for case in cases for name in case.clauses}
        if present := [column for column in columns if suite in column.by_suite]:
            subjects = list(dict.fromkeys(case.subject for case in cases))
            clauses = [clause for clause in document.clauses if clause.id in cited]
            matrices.append(_Matrix(suite, present, subjects, clauses))
    return matrices
