"""Merges the documents of several runs, and filters a document by backend or dialect."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from caffe_conformance.harness.document.by_layer import with_summaries
from caffe_conformance.harness.document.model import (
    BackendRecord,
    CaseRecord,
    Document,
    Library,
    ResultRecord,
    Timing,
)
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import suggest

_T = TypeVar("_T")


def merge_documents(documents: Sequence[Document]) -> Document:
    """A backend that appears again, in another version or on the same cases, gets a number."""
    if len(documents) == 1:
        return documents[0]
    backends: dict[str, BackendRecord] = {}
    results: dict[str, list[ResultRecord]] = {}
    cases: dict[str, CaseRecord] = {}
    for document in documents:
        for case in document.cases:
            cases[case.id] = _merge_case(cases.get(case.id, case), case)
        for backend in document.backends:
            own = [result for result in document.results if result.backend == backend.name]
            name = _unique_name(backend, own, backends, results)
            backends[name] = replace(backend, name=name)
            results.setdefault(name, []).extend(replace(result, backend=name) for result in own)
    document = Document(
        format=1,
        tool=replace(documents[0].tool, version=_versions(d.tool.version for d in documents)),
        library=Library(
            _versions(d.library.version for d in documents),
            _union(d.library.paths for d in documents),
        ),
        partial_because=_union(d.partial_because for d in documents),
        stale_known_failures=_union(d.stale_known_failures for d in documents),
        backends=tuple(backends.values()),
        totals=(),
        clauses=tuple({clause.id: clause for d in documents for clause in d.clauses}.values()),
        lenet=next((d.lenet for d in documents if d.lenet), None),
        cases=tuple(cases.values()),
        results=tuple(result for own in results.values() for result in own),
        timing=Timing(round(sum(d.timing.seconds for d in documents if d.timing), 2)),
    )
    return with_summaries(document)


def filter_document(
    document: Document, backends: Collection[str], dialects: Collection[str]
) -> Document:
    """Only these backends and dialects. An empty collection keeps them all."""
    if not backends and not dialects:
        return document
    results = _filter_results(
        _filter_results(document.results, "backend", backends), "dialect", dialects
    )
    names, ids = {result.backend for result in results}, {result.case for result in results}
    cases = tuple(case for case in document.cases if case.id in ids)
    cited = {name for case in cases for name in case.clauses}
    document = replace(
        document,
        backends=tuple(backend for backend in document.backends if backend.name in names),
        clauses=tuple(clause for clause in document.clauses if clause.id in cited),
        lenet=document.lenet if document.lenet and document.lenet.case in ids else None,
        cases=cases,
        results=results,
    )
    return with_summaries(document)


def _filter_results(
    results: tuple[ResultRecord, ...], key: str, wanted: Collection[str]
) -> tuple[ResultRecord, ...]:
    present = dict.fromkeys(getattr(result, key) for result in results)
    for name in wanted:
        if name not in present:
            raise InputError(f"no results for {key} `{name}`", hint=suggest(name, present))
    return tuple(result for result in results if not wanted or getattr(result, key) in wanted)


def _unique_name(
    backend: BackendRecord,
    own: Sequence[ResultRecord],
    backends: dict[str, BackendRecord],
    results: dict[str, list[ResultRecord]],
) -> str:
    keys = {(result.case, result.dialect) for result in own}
    name, number = backend.name, 1
    while name in backends and (
        backends[name] != replace(backend, name=name)
        or any((result.case, result.dialect) in keys for result in results[name])
    ):
        number += 1
        name = f"{backend.name} ({number})"
    return name


def _merge_case(first: CaseRecord, second: CaseRecord) -> CaseRecord:
    if first.digest != second.digest:
        raise InputError(
            f"case `{first.id}` is not the same in these reports",
            hint="run them with one case library, or compare them with `report diff`",
        )
    known = {dialect for each in first.expect for dialect in each.dialects}
    added = tuple(
        replace(each, dialects=dialects)
        for each in second.expect
        if (dialects := tuple(name for name in each.dialects if name not in known))
    )
    return replace(first, expect=first.expect + added, input=first.input or second.input)


def _union(groups: Iterable[Iterable[_T]]) -> tuple[_T, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))


def _versions(versions: Iterable[str]) -> str:
    return " + ".join(dict.fromkeys(versions))
