"""What became of each model in a folder, and the table that says so."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from caffe_conformance.export.render import export_document, failure, unproven
from caffe_conformance.export.result import Export
from caffe_conformance.spec.text import aligned_rows, counted, printable
from caffe_conformance.spec.warning_log import with_warnings

_FORMAT_NUMBER = 1


class FolderOutcome(StrEnum):
    PROVEN = "proven"
    MEASURED = "measured"  # int8
    NOT_PROVEN = "not proven"
    FAILED = "failed"
    REFUSED = "refused"
    SKIPPED = "skipped"


@dataclass(frozen=True, eq=False)
class FolderRow:
    """It holds no graph, so that a folder takes the memory of one model."""

    net: Path | None
    weights: Path | None
    outcome: FolderOutcome
    reason: str | None = None
    document: dict[str, Any] | None = None

    @staticmethod
    def of(net: Path, weights: Path | None, export: Export) -> "FolderRow":
        if not export.files:
            outcome, reason = FolderOutcome.FAILED, failure(export)
        elif not export.is_proven:
            outcome, reason = FolderOutcome.NOT_PROVEN, unproven(export)
        else:
            outcome = FolderOutcome.MEASURED if export.measurements else FolderOutcome.PROVEN
            reason = None
        return FolderRow(net, weights, outcome, reason, export_document(export))

    @property
    def name(self) -> str:
        return str(self.net or self.weights)


def verdict(rows: Sequence[FolderRow]) -> bool | None:
    """False if a file failed its check. Otherwise None, unless every model has a good file."""
    outcomes = {row.outcome for row in rows} - {FolderOutcome.SKIPPED}
    if FolderOutcome.FAILED in outcomes:
        return False
    return True if outcomes and outcomes <= {FolderOutcome.PROVEN, FolderOutcome.MEASURED} else None


def render_folder(rows: Sequence[FolderRow], format_name: str) -> str:
    if format_name == "json":
        models = list(map(_entry, rows))
        document = {"format": _FORMAT_NUMBER, "ok": verdict(rows), "models": models}
        return json.dumps(with_warnings(document), indent=2)
    reasons = [
        printable(f"{row.name}: {' '.join(row.reason.split())}") for row in rows if row.reason
    ]
    table = aligned_rows([("Result", "Net", "Weights", "File"), *map(_cells, rows)])
    counts = Counter(row.outcome for row in rows)
    total = ", ".join(f"{counts[each]:,} {each}" for each in FolderOutcome if counts[each])
    summary = f"{counted(len(rows), 'model')}: {total}."
    return "\n".join([*reasons, *[""] * bool(reasons), *table, "", summary])


def _cells(row: FolderRow) -> tuple[str, ...]:
    weights = row.weights and (row.weights.name if row.net else row.weights)
    file = next(iter(row.document["files"] if row.document else ()), None)
    return tuple(printable(str(each or "-")) for each in (row.outcome, row.net, weights, file))


def _entry(row: FolderRow) -> dict[str, Any]:
    return {
        "net": row.net and str(row.net),
        "weights": row.weights and str(row.weights),
        "outcome": row.outcome,
        "reason": row.reason,
        "export": row.document,
    }
