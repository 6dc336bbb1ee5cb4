"""Phrases that every format shares. They are plain text, which each format escapes."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from caffe_conformance.check.against.records import Support
from caffe_conformance.harness.document.model import (
    ClauseRecord,
    Difference,
    Document,
    LayerRecord,
    NetExcerpt,
    PinnedNet,
)
from caffe_conformance.harness.document.tally import Column, Entry, Tally
from caffe_conformance.harness.render.outcomes import BY_SUPPORT, TERMS, term_of
from caffe_conformance.harness.results import Outcome
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.text import counted, listed, shape_text

SUITE_NAMES = {
    Suite.ACCURACY: "the Accuracy layer",
    Suite.NETS: "net set-up",
    Suite.LAYERS: "layer outputs",
}
NO_BLAME = (
    "A difference says what changes if you switch from Caffe. "
    "It is not a fault in a library that never set out to copy Caffe."
)
NOT_RUN = "-"
EXPORT_FOLDER = "exported"
_MAX_STDERR_LINES = 6


def top_shapes_text(layer: LayerRecord) -> str:
    return "; ".join(
        f"{top} {'in place' if top in layer.bottoms else shape_text(shape)}"
        for top, shape in zip(layer.tops, layer.top_shapes, strict=False)
    )


def fraction(tally: Tally | None) -> str:
    if tally is None:
        return NOT_RUN
    return f"{tally.passed}/{tally.scored}" if tally.scored else "unscored"


def percentage(tally: Tally) -> str:
    return NOT_RUN if tally.percent is None else f"{tally.percent:g}%"


def outcome_counts(entries: Iterable[Entry]) -> str:
    """Such as `7 right, 3 silently wrong, 2 refused`."""
    counts = Counter(map(term_of, entries))
    terms = sorted(TERMS, key=lambda term: term is not BY_SUPPORT[Support.RIGHT])
    return ", ".join(f"{counts[term]:,} {term.word}" for term in terms if counts[term])


def clause_heading(clause: ClauseRecord) -> str:
    number = f" ({clause.number})" if clause.number else ""
    return f"{clause.id}{number}: {clause.title}"


def provenance(document: Document) -> str:
    tool = document.tool
    return f"{tool.name} {tool.version}, case library {document.library.version}"


def partial_notice(document: Document) -> str:
    reasons = "; ".join(document.partial_because)
    return reasons and f"This is a partial run ({reasons}), so it cannot show conformance."


def rerun_command(document: Document, column: Column, case_id: str) -> str:
    words = ["caffe-conformance", "run", "--backend", column.backend.spec]
    words += ["--dialect", column.dialect_by_case[case_id], "--case", case_id]
    words += column.backend.allowances
    return shlex.join([*words, *_library_words(document)])


def export_command(document: Document, column: Column, case_id: str) -> str:
    """Writes the case as files, in the form in which the backend was given it."""
    words = ["caffe-conformance", "cases", "export", case_id]
    words += ["--dialect", column.dialect_by_case[case_id]]
    words += ["--input-layers"] * column.backend.input_layers
    return shlex.join([*words, *_library_words(document), "-o", EXPORT_FOLDER])


def command_lines(document: Document, column: Column, case_id: str) -> list[str]:
    return [
        f"rerun: {rerun_command(document, column, case_id)}",
        f"files: {export_command(document, column, case_id)}",
    ]


def _library_words(document: Document) -> list[str]:
    return [word for path in document.library.paths for word in ("--cases", path)]


def place_of(difference: Difference) -> str:
    if not difference.index:
        return difference.field
    return f"{difference.field}, first at {list(difference.index)}"


def expected_text(entry: Entry) -> str:
    expectation = entry.case.expectation(entry.result.dialect)
    prefix = {"values": "", "rejection": "a refusal: ", "unspecified": "undefined: "}
    return prefix[expectation.kind] + expectation.text


def actual_text(entry: Entry) -> str:
    result = entry.result
    if result.answer is not None and result.outcome in (Outcome.FAIL, Outcome.UNSPECIFIED):
        return result.answer
    if result.outcome in (Outcome.FAIL, Outcome.UNSPECIFIED):
        return result.message or "refused"
    return f"{result.outcome}: {result.message}".removesuffix(": ")


def comparison_lines(entry: Entry) -> list[str]:
    """Expected against actual: a line for each difference, or a line for each side."""
    differences = [
        f"{each.field}: missing; the backend did not return this blob"
        if entry.is_missing_blob(each)
        else f"{place_of(each)}: expected {each.expected}, actual {each.actual}"
        for each in entry.result.differences
    ]
    if not differences:
        return [f"expected: {expected_text(entry)}", f"actual: {actual_text(entry)}"]
    return [*differences, *filter(None, [entry.result.message])]


def net_text(entry: Entry) -> str:
    """The case's prototxt, or nothing if the case has none or the report did not keep it."""
    return entry.case.input.prototxt if isinstance(entry.case.input, NetExcerpt) else ""


def stderr_lines(entry: Entry) -> list[str]:
    return entry.result.stderr_tail.splitlines()[-_MAX_STDERR_LINES:]


def grand_total(document: Document, columns: Sequence[Column]) -> str:
    entries = [entry for column in columns for entry in column.entries]
    text = f"{counted(len(document.cases), 'case')}, {counted(len(entries), 'result')}"
    known = sum(entry.known for entry in entries)
    ending = f" ({counted(known, 'known failure')})." if known else "."
    return f"{text}: {outcome_counts(entries)}{ending}"


def reasons_for_failing(document: Document, unexpected: Sequence[Entry]) -> str:
    """Counts whatever gives the run exit status 1. Empty if nothing does."""
    reasons = []
    if unexpected:
        count = counted(len(unexpected), "unexpected result")
        reasons.append(f"{count} ({outcome_counts(unexpected)})")
    if stale := document.stale_known_failures:
        reasons.append(counted(len(stale), "stale known failure"))
    if not reasons:
        return ""
    strict = sum(entry.result.strict for entry in unexpected)
    because = f" --strict counts {counted(strict, 'unsupported result')}." if strict else ""
    return f"The run fails: {listed(reasons)}.{because}"


def lenet_summary(net: PinnedNet, columns: Sequence[Column]) -> str:
    by_outcome: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for column in columns:
        for entry in column.entries:
            if entry.case.id == net.case:
                by_outcome[term_of(entry).word][column.backend.name].append(column.dialect)
    sentences = [f"Memory for data: {net.memory_bytes:,} bytes."]
    for outcome, backends in by_outcome.items():
        names = [f"{name} ({', '.join(dialects)})" for name, dialects in backends.items()]
        sentences.append(f"{outcome.capitalize()}: {listed(names)}.")
    return " ".join(sentences)
