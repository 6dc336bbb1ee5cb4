"""Findings as a compiler prints them: the cause, the line with a mark under it, and the fix."""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from caffe_conformance.check import Check
from caffe_conformance.check.render.summary import place, shown
from caffe_conformance.files.escape import SCREEN_WIDTH
from caffe_conformance.spec.findings.finding import Code, Finding, Severity, Span
from caffe_conformance.spec.text import counted, printable, screen_width

COLOURS = {Severity.ERROR: "1;31", Severity.WARNING: "1;33", Severity.NOTE: "1;36"}
BOLD, DIM, GREEN, MARGIN = "1", "2", "1;32", "1;34"

_CONTEXT = 60  # characters kept before the mark, on a line that is too long
_MOST_IN_FULL = 5  # of one code; the rest take a line each
_MOST_PLACES_LISTED = 8


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour and text else text


def render_findings(check: Check, colour: bool = False, notes: bool = False) -> str:
    """Findings that say the same of several places are shown once, with the other lines."""
    lines_of = _line_reader(check)
    seen: Counter[Code] = Counter()
    text = ""
    for first, *others in _grouped(shown(check, notes)):
        seen[first.code] += 1
        if seen[first.code] > _MOST_IN_FULL:
            repeats = f" (and {counted(len(others), 'more place')})" if others else ""
            text += f"{one_line(check, first, colour)}{repeats}\n"
        else:
            source = lines_of(check.path_of(first))
            block = "\n".join(_block(check, first, others, source, colour))
            text += ("" if text.endswith("\n\n") else "\n") + block + "\n\n"
    return text.strip("\n")


def one_line(check: Check, finding: Finding, colour: bool) -> str:
    where, message = printable(place(check, finding)), printable(finding.message)
    return f"{where}: {_label(finding.code, colour)}: {message}"


def _label(code: Code, colour: bool) -> str:
    return paint(f"{code.severity}[{code.id}]", COLOURS[code.severity], colour)


def _line_reader(check: Check) -> Callable[[str], list[str]]:
    texts = {str(one.path): one.source.text for one in (*(check.nets or ()), check)}
    return cache(lambda path: texts.get(path, "").split("\n"))


def _grouped(findings: Sequence[Finding]) -> list[list[Finding]]:
    groups: dict[tuple[str | None, ...], list[Finding]] = {}
    for finding in findings:
        wording = finding.message.replace(f"`{finding.layer}`", "", 1)
        key = (finding.code.id, wording, finding.help, finding.path)
        groups.setdefault(key, []).append(finding)
    return list(groups.values())


def _block(
    check: Check, finding: Finding, others: Sequence[Finding], source: list[str], colour: bool
) -> Iterator[str]:
    code, span = finding.code, finding.span
    gutter = " " * len(str(span.line if span else 1))
    first, *rest = _wrapped(finding.message, len(f"{code.severity}[{code.id}]: "))
    yield f"{_label(code, colour)}: {paint(first, BOLD, colour)}"
    yield from (paint(line, BOLD, colour) for line in rest)
    where = place(check, finding)
    if finding.layer and f"`{finding.layer}`" not in finding.message:
        where += f", in layer `{finding.layer}`"
    yield f"{gutter}{paint('-->', MARGIN, colour)} {printable(where)}"
    if span and span.line <= len(source):
        line, indent, length = _excerpt(source[span.line - 1], span)
        bar = paint("|", MARGIN, colour)
        yield f"{gutter} {bar}"
        yield f"{paint(str(span.line), MARGIN, colour)} {bar} {line}"
        yield f"{gutter} {bar} {' ' * indent}{paint('^' * length, COLOURS[code.severity], colour)}"
    for label, text in (("also", _other_places(others)), ("help", finding.help)):
        if text:
            first, *rest = _wrapped(text, len(f"{gutter} = {label}: "))
            yield f"{gutter} {paint('=', MARGIN, colour)} {paint(label, BOLD, colour)}: {first}"
            yield from rest


def _wrapped(text: str, indent: int) -> list[str]:
    """Lines to follow a label of this width. Text in backticks stays whole, to be copied."""
    parts = printable(text).split("`")
    parts[1::2] = [part.replace(" ", "\0") for part in parts[1::2]]
    lines = textwrap.wrap(
        "`".join(parts), SCREEN_WIDTH - indent, break_long_words=False, break_on_hyphens=False
    )
    first, *rest = [line.replace("\0", " ") for line in lines] or [""]
    return [first, *(" " * indent + line for line in rest)]


def _other_places(others: Sequence[Finding]) -> str:
    if not others:
        return ""
    places = list(filter(None, map(_brief, others[:_MOST_PLACES_LISTED])))
    listed = ", ".join(places) + ", ..." * (len(others) > len(places))
    return counted(len(others), "more place") + (f": {listed}" if places else "")


def _brief(finding: Finding) -> str:
    line = f"line {finding.span.line}" if finding.span else ""
    if finding.layer and f"`{finding.layer}`" in finding.message:
        return f"`{finding.layer}` ({line})" if line else f"`{finding.layer}`"
    return line


def _excerpt(line: str, span: Span) -> tuple[str, int, int]:
    """The part of the line to print, and the screen column and width of the mark."""
    at = span.column - 1
    start = max(0, at - _CONTEXT) if len(line) > SCREEN_WIDTH and at > _CONTEXT else 0
    end = start + SCREEN_WIDTH
    before = "..." * bool(start) + _visible(line[start:at])
    marked = _visible(line[at : min(at + span.length, end)].rstrip("\r"))
    after = _visible(line[at + span.length : end].rstrip()) + "..." * bool(line[end:].strip())
    return before + marked + after, screen_width(before), max(screen_width(marked), 1)


def _visible(text: str) -> str:
    text = text.replace("\t", "    ")
    return "".join(char if char.isprintable() else _escaped(char) for char in text)


def _escaped(char: str) -> str:
    is_raw_byte = "\udc80" <= char <= "\udcff"
    return f"\\x{ord(char) - 0xDC00:02x}" if is_raw_byte else ascii(char)[1:-1]
