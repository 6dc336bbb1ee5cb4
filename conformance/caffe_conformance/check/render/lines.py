"""The formats with one line for each finding: for editors and grep, and for GitHub Actions."""

from collections.abc import Sequence

from caffe_conformance.check import Check
from caffe_conformance.check.render.findings import one_line
from caffe_conformance.check.render.summary import closest, shown, verdict
from caffe_conformance.check.render.terminal import overall, verdict_line
from caffe_conformance.spec.findings.finding import Finding, Severity
from caffe_conformance.spec.text import printable

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_IN_MESSAGES = str.maketrans({"%": "%25"})
_IN_PROPERTIES = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def render_concise(files: Sequence[Sequence[Check]], notes: bool, colour: bool) -> str:
    lines = []
    for checks in files:
        best = closest(checks)
        lines += [one_line(best, finding, colour) for finding in shown(best, notes)]
        name = printable(str(best.path))
        lines += [f"{name}: {verdict_line(check, notes, colour)}" for check in checks]
    if len(files) > 1:
        lines.append(overall(files, notes))
    return "\n".join(lines)


def render_github(files: Sequence[Sequence[Check]], notes: bool) -> str:
    lines = []
    for checks in files:
        best = closest(checks)
        lines += [_annotation(best, finding) for finding in shown(best, notes)]
        if len(checks) > 1 or best.against:
            where = _property(str(best.path))
            verdicts = " ".join(map(verdict, checks)).translate(_IN_MESSAGES)
            lines.append(f"::notice file={where}::{verdicts}")
    return "\n".join(lines)


def _annotation(check: Check, finding: Finding) -> str:
    code, span = finding.code, finding.span
    properties = f"file={_property(check.path_of(finding))}"
    if span:
        properties += f",line={span.line},col={span.column}"
        properties += f",endColumn={span.column + span.length - 1}"
    # The log of a step shows only the message, and only ten annotations appear on the page.
    parts = (one_line(check, finding, colour=False), f"help: {finding.help}")
    text = "%0A".join(printable(part).translate(_IN_MESSAGES) for part in parts)
    return f"::{_LEVELS[code.severity]} {properties},title={code.id} {code.name}::{text}"


def _property(text: str) -> str:
    return printable(text).translate(_IN_PROPERTIES)
