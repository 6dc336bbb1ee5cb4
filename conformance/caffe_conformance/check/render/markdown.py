"""Markdown, for an issue or a pull request: the verdict first, and the long table last."""

from collections.abc import Iterator, Sequence

from caffe_conformance.check import Check
from caffe_conformance.check.render.layers import HEADERS, layer_rows
from caffe_conformance.check.render.summary import (
    closest,
    place,
    setting,
    shown,
    tally,
    totals,
    verdict,
    verdict_table,
)
from caffe_conformance.files.escape import (
    markdown_code,
    markdown_prose,
    markdown_table,
    markdown_text,
)
from caffe_conformance.spec.findings.finding import Finding


def render_markdown(files: Sequence[Sequence[Check]], notes: bool, brief: bool) -> str:
    parts = [part for checks in files for part in _file(checks, notes, brief) if part]
    if brief or len(files) > 1:
        headers, *rows = [list(map(markdown_text, row)) for row in verdict_table(files)]
        parts += ["## Verdicts", markdown_table(headers, rows)]
    return "\n\n".join(parts)


def _file(checks: Sequence[Check], notes: bool, brief: bool) -> Iterator[str]:
    best = closest(checks)
    yield f"## {markdown_code(str(best.path))}"
    yield from (f"**{markdown_prose(verdict(check))}** {tally([check], notes)}" for check in checks)
    yield "\n".join(_item(best, finding) for finding in shown(best, notes))
    for check in best.nets or [best]:
        if check.net.layers and not brief:
            yield f"### {markdown_text(setting(check))}"
            rows = [
                [", ".join(map(markdown_text, cell)) for cell in row]
                for row in layer_rows(check.net)
            ]
            yield markdown_table(list(HEADERS), rows)
            yield "\n".join(f"- {label}: {markdown_text(text)}" for label, text in totals(check))


def _item(check: Check, finding: Finding) -> str:
    code = finding.code
    return (
        f"- **{code.severity} {code.id}** at {markdown_code(place(check, finding))}: "
        f"{markdown_prose(finding.message)}\n  - Help: {markdown_prose(finding.help)}"
    )
