"""The default format: a row for each layer, then where errors begin, and the conclusion last."""

from collections.abc import Iterator

from tabulate import tabulate

from caffe_conformance.check.render.findings import BOLD, COLOURS, DIM, GREEN, paint
from caffe_conformance.compare.render import wording
from caffe_conformance.compare.result import Comparison
from caffe_conformance.compare.verdicts import Row, Verdict
from caffe_conformance.files.escape import SCREEN_WIDTH, printable_lines, wrapped
from caffe_conformance.spec.findings.finding import Severity
from caffe_conformance.spec.text import printable, shape_text

_HEADERS = ("layer", "type", "shape", "max abs", "max rel", "cosine", "verdict")
_ALIGNMENT = ("left", "left", "left", "right", "right", "right", "left")
_MOST_EXPLAINED = 3
_RED, _YELLOW = COLOURS[Severity.ERROR], COLOURS[Severity.WARNING]
_STYLES = {
    Verdict.INPUT: DIM,
    Verdict.NOT_COMPARED: DIM,
    Verdict.EQUAL: GREEN,
    Verdict.ROUNDING: GREEN,
    Verdict.INHERITED: _YELLOW,
}


def render_table(comparison: Comparison, colour: bool) -> str:
    path = paint(printable(str(comparison.model.check.path)), BOLD, colour)
    parts = [f"{path}: {printable(wording.setting(comparison))}"]
    if comparison.compared:
        cells = list(_cells(comparison, colour))
        parts.append(tabulate(cells, _HEADERS, colalign=_ALIGNMENT, disable_numparse=True))
    origins = [row for row in comparison.rows if row.verdict.is_origin]
    parts += ("\n".join(_explanation(comparison, row, colour)) for row in origins[:_MOST_EXPLAINED])
    parts.append("\n".join(wrapped(text) for _, text in wording.notes(comparison)))
    if comparison.failure:
        parts.append(printable_lines(comparison.failure.stderr_tail))
    style = GREEN if comparison.ok else _RED
    parts.append(paint(wrapped(wording.conclusion(comparison)), style, colour))
    return "\n\n".join(filter(None, parts))


def _cells(comparison: Comparison, colour: bool) -> Iterator[list[str]]:
    last_compared = {wording.blob_of(comparison, row): row.write for row in comparison.compared}
    for row in comparison.rows:
        layer, blob = wording.layer_of(comparison, row), wording.blob_of(comparison, row)
        shape = row.difference.expected_shape if row.difference else layer.top_shapes[row.write.top]
        errors = row.difference and row.difference.errors
        figures = ["", "", ""]
        if errors:
            cosine = "" if errors.cosine is None else f"{errors.cosine:.6f}"
            figures = [f"{errors.largest_absolute:.1e}", f"{errors.largest_relative:.1e}", cosine]
        words = row.verdict.replace("-", " ")
        if row.verdict is Verdict.NOT_COMPARED and row.write < last_compared.get(blob, row.write):
            words = "overwritten in place"
        yield [
            printable(layer.name + (f" ({blob})" if len(layer.tops) > 1 else "")),
            printable(layer.type),
            shape_text(shape),
            *figures,
            paint(
                words.upper() if row.verdict.is_origin else words,
                _STYLES.get(row.verdict, _RED),
                colour,
            ),
        ]


def _explanation(comparison: Comparison, row: Row, colour: bool) -> Iterator[str]:
    yield paint(printable(wording.headline(comparison, row)), _RED, colour)
    source = wording.layer_of(comparison, row).source
    if source and source.span:
        check, span = comparison.model.check, source.span_of("name") or source.span
        line = check.source.text.split("\n")[span.line - 1]
        start = span.column - 1 if len(line) > SCREEN_WIDTH else 0
        yield printable(f"  --> {check.path}:{span.line}:{span.column}")
        yield f"   | {printable(line[start : start + SCREEN_WIDTH].strip())}"
    for label, text in wording.details(comparison, row):
        yield wrapped(f"   = {label}: {text}", hang=" " * 5)
