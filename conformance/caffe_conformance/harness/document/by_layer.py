"""The table by layer type and setting, derived from a document's cases and results."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import TypeAlias

from msgspec.structs import replace

from caffe_conformance.check.against import traits
from caffe_conformance.check.against.records import WHOLE_NET, Fault, Runtime, Support
from caffe_conformance.harness.document.attribution import Observation, attribute
from caffe_conformance.harness.document.case_usage import uses_as_sent
from caffe_conformance.harness.document.model import Document, SupportCell, SupportRow, SupportShare
from caffe_conformance.harness.document.tally import Entry, columns_of, shown_backends, totals_of
from caffe_conformance.harness.judge import REFUSAL_PREFIX
from caffe_conformance.spec.text import shortened

_MAX_DETAIL_LENGTH = 200
_MAX_CASES = 3

RowKey: TypeAlias = tuple[str, str | None]  # a layer type, and one of its settings or None


def with_summaries(document: Document) -> Document:
    """The document with `totals` and `layers` derived again."""
    rows = support_rows(document, runtimes_of(document))
    return replace(document, totals=totals_of(document), layers=rows)


def runtimes_of(document: Document) -> list[Runtime]:
    """Each backend that ran a described case."""
    seen = _observations(document)
    return [
        attribute(backend.name, backend.version, list(seen[backend.name].values()))
        for backend in shown_backends(document)
        if backend.name in seen
    ]


def _observations(document: Document) -> dict[str, dict[str, Observation]]:
    """By backend and case. A case in several dialects counts by its worst."""
    worst: dict[str, dict[str, Observation]] = {}
    for column in columns_of(document):
        for entry in column.entries:
            if entry.case.uses and (support := entry.support):
                case, by_case = entry.case, worst.setdefault(column.backend.name, {})
                if case.id not in by_case or support.severity > by_case[case.id].support.severity:
                    by_case[case.id] = _observation(entry, support, column.backend.input_layers)
    return worst


def _observation(entry: Entry, support: Support, input_layers: bool) -> Observation:
    case, result = entry.case, entry.result
    uses = uses_as_sent(case.uses, case.clauses, input_layers)
    suspects = tuple(use for position, use in enumerate(uses) if position in result.suspects)
    return Observation(case.id, uses, support, _detail(entry), suspects, result.layout)


def _detail(entry: Entry) -> str:
    text = entry.result.message.removeprefix(REFUSAL_PREFIX)
    for difference in sorted(entry.result.differences, key=entry.is_missing_blob)[:1]:
        text = f"{difference.field} is {difference.actual}, where Caffe gives {difference.expected}"
        if entry.is_missing_blob(difference):
            text = f"{difference.field} is not returned"
    return shortened(" ".join(text.split()), _MAX_DETAIL_LENGTH)


def support_rows(document: Document, runtimes: Sequence[Runtime]) -> tuple[SupportRow, ...]:
    """Types in alphabetical order, with those for training last, each followed by its settings."""
    seen, cases = _observations(document), cases_by_row(document, runtimes)
    blamed = {(f.type, name) for r in runtimes for f in r.faults for name in named_settings(f)}
    for_inference = {use.type for case in document.cases if case.deploy for use in case.uses}

    def place(row: RowKey) -> tuple[bool, bool, str, str, bool, str]:
        kind, setting = row[0], row[1] or ""
        by_type = kind not in for_inference, kind == WHOLE_NET, kind.lower(), kind
        return *by_type, not traits.is_field(setting), setting

    rows = []
    for row in sorted(cases, key=place):
        if row[1] is None or traits.is_field(row[1]) or row in blamed:
            cells = {r.name: c for r in runtimes if (c := _cell(r, row, cases[row], seen[r.name]))}
            not_run = tuple(r.name for r in runtimes if cases[row].isdisjoint(seen[r.name]))
            rows.append(SupportRow(*row, cells, not_run))
    return tuple(row for row in rows if row.backends or row.setting is None)


def cases_by_row(document: Document, runtimes: Sequence[Runtime]) -> dict[RowKey, set[str]]:
    """The cases that have each type and setting, and those whose failure is traced to it."""
    cases: defaultdict[RowKey, set[str]] = defaultdict(set)
    for case in document.cases:
        for use in case.uses:
            for setting in (None, *map(traits.setting_of, use.traits)):
                cases[use.type, setting].add(case.id)
    for fault in (fault for runtime in runtimes for fault in runtime.faults):
        for setting in named_settings(fault):
            cases[fault.type, setting].update(fault.cases)
    return dict(cases)


def named_settings(fault: Fault) -> Iterator[str]:
    """The first trait is the cause. A later default or context only narrows the fault."""
    stated = (traits.setting_of(trait) for trait in fault.when[1:] if not traits.is_default(trait))
    yield from map(traits.setting_of, fault.when[:1])
    yield from filter(traits.is_field, stated)


def _cell(
    runtime: Runtime, row: RowKey, cases: Set[str], seen: Mapping[str, Observation]
) -> SupportCell | None:
    kind, setting = row
    traced: defaultdict[Support, defaultdict[Fault, list[str]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for fault in runtime.faults:
        fits_setting = setting is None or not fault.when or setting in named_settings(fault)
        if fault.type == kind and fits_setting:
            for case in filter(cases.__contains__, fault.cases):
                traced[seen[case].support][fault].append(case)
    passed = sum(seen[case].support is Support.RIGHT for case in cases if case in seen)
    failures = tuple(_share(support, traced[support]) for support in Support if support in traced)
    if not failures:
        return SupportCell(Support.RIGHT, passed=passed) if passed else None
    worst = failures[0]
    evidence = tuple(case for own in traced[worst.support].values() for case in own[:_MAX_CASES])
    partly = passed > 0 or len(failures) > 1
    return SupportCell(worst.support, partly, worst.when, evidence, failures, passed)


def _share(support: Support, cases: Mapping[Fault, Sequence[str]]) -> SupportShare:
    faults = cases if all(fault.when for fault in cases) else {}
    when = (traits.describe(fault.when) for fault in faults)
    causes = (
        " with ".join(map(traits.describe_setting, dict.fromkeys(named_settings(fault))))
        for fault in faults
    )
    count = sum(map(len, cases.values()))
    return SupportShare(support, count, tuple(dict.fromkeys(when)), tuple(dict.fromkeys(causes)))
