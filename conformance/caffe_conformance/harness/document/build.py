"""Turns a run into the document that every format is rendered from."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal

from msgspec.structs import replace

from caffe_conformance.harness.document import model
from caffe_conformance.harness.document.by_layer import with_summaries
from caffe_conformance.harness.document.case_usage import case_uses
from caffe_conformance.harness.document.excerpts import (
    differing_values,
    differs_only_in_rank,
    input_excerpt,
    nearby_values,
    summary_of,
)
from caffe_conformance.harness.document.first_difference import detection_layout, suspects_of
from caffe_conformance.harness.document.model import Document
from caffe_conformance.harness.document.tally import FAILURES
from caffe_conformance.harness.library.case import Case, Expected, Provenance, Rejection, Values
from caffe_conformance.harness.library.case_nets import is_deploy, layer_types
from caffe_conformance.harness.library.load import library_version, load_cases
from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.harness.parallel import map_on_cores
from caffe_conformance.harness.results import BackendInfo, Mismatch, Outcome, Result, Run
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.limits import FLOAT32_BYTES
from caffe_conformance.spec.text import encodable, shortened
from caffe_conformance.spec.version import VERSION

LENET_CASE = "nets/lenet/test"
_MAX_CHARACTERS = 4000

_VOLATILE = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # glog, which Caffe logs with: `F1225 17:18:06.123456 4242 net.cpp:51]`.
        (r"\b([IWEF])\d{4,8} \d\d:\d\d:\d\d\.\d+ +\d+ ", r"\1 "),
        (r"\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?Z?", "<time>"),
        (r"\b\d\d:\d\d:\d\d(?:[.,]\d+)?\b", "<time>"),
        (r"(?<![\d.])\b1\d{9}\b(?= \(unix time\)|\" if you)", "<time>"),
        # OpenCV's log: `[ERROR:0@0.012]`.
        (r"(?<=[A-Z]):\d+@[\d.]+\]", "]"),
        (r"\b0x[0-9a-fA-F]{6,16}\b", "<address>"),
        (r"(?i)\b(pid|tid|process|thread)([ =:#]{1,3})\d+", r"\1\2<id>"),
        (r"==\d+==", "==<id>=="),
        # An absolute path keeps its last part, which is enough to find a line of a traceback.
        (r"(?<=File \")/[^\"\n]{0,1000}/", ".../"),
        (r"(?<![\w/.<)\]])(?:/[\w.+@~%-]+)+/(?=[\w.-])", ".../"),
        (r"\btmp[a-z0-9_]{8}\b", "<temporary>"),
    )
)


def build_document(run: Run) -> Document:
    by_case: defaultdict[str, list[Result]] = defaultdict(list)
    for result in run.results:
        by_case[result.case.id].append(result)
    alone = len(by_case) == 1
    cases = tuple(map_on_cores(partial(_case_record, alone=alone), list(by_case.values())))
    document = Document(
        format=1,
        tool=model.Tool("caffe-conformance", VERSION),
        library=model.Library(library_version(), _texts(run.case_paths)),
        partial_because=_texts(run.partial_because) + tuple(map(scrub, run.given_up)),
        stale_known_failures=_texts(run.stale_known_failures),
        backends=tuple(_backend_record(info, run.allowances) for info in run.backends),
        totals=(),
        clauses=_clause_records({name for case in cases for name in case.clauses}),
        lenet=_pinned_net(by_case[LENET_CASE][0]) if LENET_CASE in by_case else None,
        cases=cases,
        results=tuple(_result_record(each, strict=run.strict, alone=alone) for each in run.results),
        timing=model.Timing(round(run.seconds, 2)),
    )
    return with_summaries(document)


def with_uses(document: Document) -> Document:
    """Describes the cases of a report from before the table by layer, if they are unchanged."""
    layer_cases = [case for case in document.cases if case.suite is Suite.LAYERS]
    if not layer_cases or any(case.uses or case.deploy for case in document.cases):
        return document
    known = {(case.id, case.digest): case for case in load_cases()}
    cases = tuple(
        replace(
            record,
            uses=case_uses(case),
            deploy=is_deploy(case),
            layer_types=_texts(sorted(layer_types(case))),
        )
        if (case := known.get((record.id, record.digest)))
        else record
        for record in document.cases
    )
    return with_summaries(replace(document, cases=cases))


def _texts(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(encodable, texts))


def _prose(text: str) -> str:
    return encodable(" ".join(text.split()))


def _backend_record(info: BackendInfo, allowances: tuple[str, ...]) -> model.BackendRecord:
    version = info.version and encodable(info.version)
    return model.BackendRecord(
        encodable(info.name),
        encodable(info.spec),
        version,
        info.suites,
        _texts(info.dialects),
        info.input_layers,
        allowances,
    )


def _clause_records(cited: set[str]) -> tuple[model.ClauseRecord, ...]:
    known = load_clauses()
    return tuple(
        model.ClauseRecord(
            clause.id,
            clause.number,
            clause.title,
            _prose(clause.text),
            _texts(map(str, clause.sources)),
        )
        for clause in known.values()
        if clause.id in cited
    ) + tuple(
        model.ClauseRecord(name, "", "Not a clause of the specification", "")
        for name in sorted(cited - known.keys())
    )


def _case_record(results: Sequence[Result], *, alone: bool) -> model.CaseRecord:
    case = results[0].case
    failures = [result for result in results if result.outcome in FAILURES]
    failures += (result for result in results if result.outcome is Outcome.UNSUPPORTED)
    shown = next(iter(failures), results[0] if alone else None)
    return model.CaseRecord(
        id=case.id,
        suite=case.suite,
        digest=case.digest,
        why=_prose(case.why),
        clauses=case.clauses,
        expect=_expectation_records(case, sorted({result.dialect for result in results})),
        tags=_texts(case.tags),
        input=input_excerpt(case.request(shown.dialect), shown.mismatches) if shown else None,
        uses=case_uses(case),
        deploy=is_deploy(case),
        layer_types=_texts(sorted(layer_types(case))),
    )


def _expectation_records(case: Case, dialects: list[str]) -> tuple[model.ExpectationRecord, ...]:
    sharing: defaultdict[tuple[_Kind, str, Provenance], list[str]] = defaultdict(list)
    for dialect in dialects:
        expectation = case.expectations[dialect]
        sharing[*_kind_and_text(expectation.expected), expectation.source].append(dialect)
    return tuple(
        model.ExpectationRecord(tuple(names), kind, source, text)
        for (kind, text, source), names in sharing.items()
    )


_Kind = Literal["values", "rejection", "unspecified"]


def _kind_and_text(expected: Expected) -> tuple[_Kind, str]:
    if isinstance(expected, Values):
        return "values", summary_of(expected.answer)
    return "rejection" if isinstance(expected, Rejection) else "unspecified", _prose(expected.why)


def _result_record(result: Result, *, strict: bool, alone: bool) -> model.ResultRecord:
    identity = (result.case.id, encodable(result.backend), result.dialect, result.outcome)
    known_failure = result.known_failure and encodable(result.known_failure)
    if result.outcome is Outcome.PASS:
        return model.ResultRecord(*identity, known_failure=known_failure)
    return model.ResultRecord(
        *identity,
        answer=None if result.answer is None else summary_of(result.answer),
        message=scrub(result.message),
        differences=tuple(_difference(result, each, alone=alone) for each in result.mismatches),
        stderr_tail=scrub(result.stderr_tail, keep_end=True),
        known_failure=known_failure,
        suspects=suspects_of(result),
        layout=detection_layout(result),
        strict=strict and result.outcome is Outcome.UNSUPPORTED,
    )


def _difference(result: Result, mismatch: Mismatch, *, alone: bool) -> model.Difference:
    expected = result.case.expectations[result.dialect].expected
    nearby, only_rank, differing = None, False, None
    if isinstance(expected, Values) and result.answer is not None:
        nearby = nearby_values(expected.answer, result.answer, mismatch)
        compared = (expected.answer, result.answer, mismatch, result.case.tolerance)
        only_rank = differs_only_in_rank(*compared)
        differing = differing_values(*compared) if alone else None
    field, wanted, given = _texts((mismatch.field, mismatch.expected, mismatch.actual))
    index = None if mismatch.index is None else tuple(map(int, mismatch.index))
    return model.Difference(field, wanted, given, index, nearby, only_rank, differing)


def _pinned_net(result: Result) -> model.PinnedNet | None:
    expected = result.case.expectations[result.dialect].expected
    if not isinstance(expected, Values) or not isinstance(expected.answer, tuple):
        return None
    layers = tuple(
        model.LayerRecord(row.name, row.type, row.bottoms, row.tops, row.top_shapes)
        for row in expected.answer
    )
    # Caffe adds up every top, those computed in place included.
    elements = sum(math.prod(shape) for layer in layers for shape in layer.top_shapes)
    return model.PinnedNet(result.case.id, elements * FLOAT32_BYTES, layers)


def scrub(text: str, *, keep_end: bool = False) -> str:
    """`text` without times, process ids, addresses and folders, cut to a readable length."""
    for pattern, replacement in _VOLATILE if text else ():
        text = pattern.sub(replacement, text)
    step = -1 if keep_end else 1
    return encodable(shortened(text[::step], _MAX_CHARACTERS)[::step].rstrip())
