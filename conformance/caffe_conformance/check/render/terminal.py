"""The default format: the layer table, then the findings, and the verdict last."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from caffe_conformance.check import Check
from caffe_conformance.check.render.findings import (
    BOLD,
    COLOURS,
    DIM,
    GREEN,
    one_line,
    paint,
    render_findings,
)
from caffe_conformance.check.render.layers import HEADERS, layer_rows
from caffe_conformance.check.render.summary import (
    closest,
    fitting_dialect,
    setting,
    shown,
    tally,
    totals,
    verdict,
    verdict_table,
)
from caffe_conformance.spec.findings.finding import Severity, errors_in
from caffe_conformance.spec.text import aligned_rows, counted, printable

_VERDICT_COLOURS = {True: GREEN, False: COLOURS[Severity.ERROR], None: COLOURS[Severity.WARNING]}
# One very long name widens its own line, and not the whole column.
_WIDEST_COLUMN = 40


def render_table(files: Sequence[Sequence[Check]], notes: bool, colour: bool, brief: bool) -> str:
    if brief:
        parts = [render_findings(closest(checks), colour, notes) for checks in files]
    else:
        parts = [part for checks in files for part in _file(checks, notes, colour)]
    if brief or len(files) > 1:
        parts += [_aligned_verdicts(files, colour), paint(overall(files, notes), BOLD, colour)]
    return "\n\n".join(filter(None, parts))


def verdict_line(check: Check, notes: bool, colour: bool) -> str:
    ok = check.against.ok if check.against and check.ok is not False else check.ok
    return f"{paint(verdict(check), _VERDICT_COLOURS[ok], colour)} {tally([check], notes)}"


def overall(files: Sequence[Sequence[Check]], notes: bool) -> str:
    best = [closest(checks) for checks in files]
    verdicts = [check.ok for check in best]
    words = {True: "loaded", False: "refused", None: "undecided"}
    counts = [f"{verdicts.count(ok):,} {word}" for ok, word in words.items() if ok in verdicts]
    return f"{counted(len(best), 'file')}: {', '.join(counts)}. {tally(best, notes)}"


def _file(checks: Sequence[Check], notes: bool, colour: bool) -> Iterator[str]:
    best = closest(checks)
    # It comes first, and again at the end, since a long table scrolls the top out of sight.
    fact = paint(printable(fitting_dialect(best)), BOLD, colour)
    yield fact
    for check in best.nets or [best]:
        if check.net.layers:
            heading = paint(printable(str(check.path)), BOLD, colour)
            yield f"{heading}: {printable(setting(check))}"
            yield "\n".join(_layer_table(check, notes, colour))
            yield "\n".join(printable(f"{f'{label}:':17}{text}") for label, text in totals(check))
    yield render_findings(best, colour, notes)
    yield fact
    yield "\n".join(
        verdict_line(check, notes, colour) + ("" if check is best else _first_error(check, colour))
        for check in checks
    )


def _aligned_verdicts(files: Sequence[Sequence[Check]], colour: bool) -> str:
    header, *lines = aligned_rows([list(map(printable, row)) for row in verdict_table(files)])
    return "\n".join([paint(header, BOLD, colour), *lines])


def _first_error(check: Check, colour: bool) -> str:
    errors = errors_in(check.findings)
    return f"\n  {one_line(check, errors[0], colour)}" if errors else ""


def _layer_table(check: Check, notes: bool, colour: bool) -> Iterator[str]:
    # tabulate would take longer than the whole check, on a net of a thousand layers.
    rows = [
        [list(map(printable, line)) for line in zip_longest(*row, fillvalue="")]
        for row in layer_rows(check.net)
    ]
    columns = zip(HEADERS, *(line for row in rows for line in row), strict=True)
    widths = [max(len(c) for c in column if len(c) <= _WIDEST_COLUMN) for column in columns]

    def aligned(cells: Sequence[str]) -> str:
        rest = map(str.ljust, cells[1:], widths[1:])
        return "  ".join([cells[0].rjust(widths[0]), *rest]).rstrip()

    styles = {found.layer: COLOURS[found.code.severity] for found in shown(check, notes)[::-1]}
    yield paint(aligned(HEADERS), BOLD, colour)
    for layer, row in zip(check.net.layers, rows, strict=True):
        style = styles.get(layer.name) or ("" if layer.source else DIM)
        yield from (paint(aligned(line), style, colour and bool(style)) for line in row)
