"""The table by layer type and setting, derived from a document's cases and results."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from caffe_conformance.check.against import traits
from caffe_conformance.check.against.records import WHOLE_NET, Fault, Runtime, Support
from caffe_conformance.harness.document.attribution import Observation, attribute
from caffe_conformance.harness.document.model import Document, SupportCell, SupportRow
from caffe_conformance.harness.document.tally import Entry, columns_of, shown_backends, totals_of
from caffe_conformance.harness.judge import REFUSAL_PREFIX
from caffe_conformance.spec.text import shortened

_MAX_DETAIL_LENGTH = 200
_MAX_CASES = 3


def with_summaries(document: Document) -> Document:
    """The document with `totals` and `layers` derived again."""
    rows = support_rows(document, runtimes_of(document))
    return replace(document, totals=totals_of(document), layers=rows)


def runtimes_of(document: Document) -> list[Runtime]:
    """Each backend that ran a described case. A case in several dialects counts by its worst."""
    worst: defaultdict[str, dict[str, tuple[Support, Entry]]] = defaultdict(dict)
    for column in columns_of(document):
        by_case = worst[column.backend.name]
        for entry in column.entries:
            if entry.case.uses and (support := entry.support):
                earlier = by_case.get(entry.case.id)
                if earlier is None or support.severity > earlier[0].severity:
                    by_case[entry.case.id] = support, entry
    return [
        attribute(
            backend.name,
            backend.version,
            [
                Observation(entry.case.id, entry.case.uses, support, _detail(entry))
                for support, entry in worst[backend.name].values()
            ],
        )
        for backend in shown_backends(document)
        if worst[backend.name]
    ]


def _detail(entry: Entry) -> str:
    text = entry.result.message.removeprefix(REFUSAL_PREFIX)
    for difference in sorted(entry.result.differences, key=entry.is_missing_blob)[:1]:
        text = f"{difference.field} is {difference.actual}, where Caffe gives {difference.expected}"
        if entry.is_missing_blob(difference):
            text = f"{difference.field} is not returned"
    return shortened(" ".join(text.split()), _MAX_DETAIL_LENGTH)


def support_rows(document: Document, runtimes: Sequence[Runtime]) -> tuple[SupportRow, ...]:
    """Types in alphabetical order, with those for training last, each followed by its settings."""
    settings: defaultdict[str, set[str]] = defaultdict(set)
    for_inference = set()
    for case in document.cases:
        for use in case.uses:
            settings[use.type].update(filter(traits.is_field, map(traits.setting_of, use.traits)))
            if case.deploy:
                for_inference.add(use.type)
    for fault in (fault for runtime in runtimes for fault in runtime.faults):
        settings[fault.type].update(named_settings(fault))
    rows = []
    for kind in sorted(settings, key=lambda k: (k not in for_inference, k == WHOLE_NET, k.lower())):
        for setting in (None, *sorted(settings[kind], key=lambda s: (not traits.is_field(s), s))):
            cells = {each.name: cell for each in runtimes if (cell := _cell(each, kind, setting))}
            rows.append(SupportRow(kind, setting, cells))
    return tuple(row for row in rows if row.backends or row.setting is None)


def named_settings(fault: Fault) -> Iterator[str]:
    """The first trait is the cause. A later default or context only narrows the fault."""
    stated = (traits.setting_of(trait) for trait in fault.when[1:] if not traits.is_default(trait))
    yield from map(traits.setting_of, fault.when[:1])
    yield from filter(traits.is_field, stated)


def _is_narrowed(fault: Fault) -> bool:
    return any(not traits.is_default(trait) for trait in fault.when[1:])


def _cell(runtime: Runtime, kind: str, setting: str | None) -> SupportCell | None:
    faults = [fault for fault in runtime.faults if fault.type == kind]
    passed = runtime.passed.get(kind)
    is_right = passed is not None
    if setting is not None:
        faults = [each for each in faults if not each.when or setting in named_settings(each)]
        is_right = setting in map(traits.setting_of, passed or ())
    if not faults:
        return SupportCell(Support.RIGHT) if is_right else None
    support = faults[0].support
    alike = [fault for fault in faults if fault.support is support]
    always = any(not fault.when for fault in alike)
    return SupportCell(
        support,
        partly=not always and (setting is None or all(map(_is_narrowed, alike))),
        when=() if always else tuple(traits.describe(fault.when) for fault in alike),
        cases=tuple(case for fault in alike for case in fault.cases[:_MAX_CASES]),
    )
