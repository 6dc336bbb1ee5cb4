"""The table of verdicts that ends a check of several files."""

from collections import Counter
from collections.abc import Sequence

from caffe_conformance.check import Check
from caffe_conformance.check.against.prediction import Prediction
from caffe_conformance.check.render.summary import closest, shown
from caffe_conformance.spec.findings.finding import Severity

_HEADERS = ("file", "weights", "dialect", "verdict", "errors", "warnings", "first finding")
_VERDICTS = {True: "loads", False: "refused", None: "undecided"}


def verdict_table(files: Sequence[Sequence[Check]]) -> list[list[str]]:
    """The headers, then a row for each file."""
    checks = list(map(closest, files))
    rows = [list(_HEADERS), *map(_row, checks)]
    if any(check.against for check in checks):
        cells = (_predicted(check.against) if check.against else "" for check in checks)
        for row, cell in zip(rows, ("runtime", *cells), strict=True):
            row.insert(_HEADERS.index("errors"), cell)
    return rows


def _predicted(prediction: Prediction) -> str:
    if prediction.failures:
        return prediction.failures[0].value
    return "no known fault" if prediction.ok else "no verdict"


def _row(check: Check) -> list[str]:
    findings = shown(check, notes=False)
    counts = Counter(finding.code.severity for finding in findings)
    is_training = check.nets is None and check.net.options.phase == "TRAIN"
    weights = check.weights.name if check.weights and check.weights != check.path else ""
    if check.rival_weights:
        weights = f"none: {len(check.rival_weights)} files suit"
    return [
        str(check.path),
        weights,
        check.net.options.dialect.name,
        _VERDICTS[check.ok] + " in TRAIN" * is_training,
        str(counts[Severity.ERROR]),
        str(counts[Severity.WARNING]),
        f"{findings[0].code.id} {findings[0].code.name}" if findings else "",
    ]
