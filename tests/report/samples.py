"""A small run with one result of every kind, judged by the real harness."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from caffe_backends.reference import Reference
from caffe_conformance.harness.backends.reply import Reply, ReplyStatus
from caffe_conformance.harness.document.build import LENET_CASE, build_document
from caffe_conformance.harness.judge import judge
from caffe_conformance.harness.library.case import (
    Case,
    Expectation,
    Provenance,
    Rejection,
    Tolerance,
    Unspecified,
    Values,
)
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.results import BackendInfo, Run
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    ForwardRequest,
    Suite,
    suite_of,
)

DIALECT = "caffe-1.0"
MARKUP = "</script><img src=x onerror=alert(1)> [a](b) *c* `d` | \x1b[31m ]]> &amp; \ud800"


def make_case(case_id, request, expected, clauses=("ACC-TOPK",), why="A sample."):
    return Case(
        id=case_id,
        suite=suite_of(request),
        why=why,
        clauses=clauses,
        tags=(),
        request=lambda dialect: request,
        expectations={DIALECT: Expectation(expected, Provenance.DERIVED)},
        tolerance=Tolerance(),
        digest="0" * 12,
        path=Path("/somewhere/cases.yaml"),
        line=1,
    )


def scores(rows, labels, **settings):
    return AccuracyRequest(np.array(rows, np.float32), np.array(labels, np.float32), **settings)


def answer(value):
    return Reply(ReplyStatus.ANSWERED, AccuracyResult(value) if np.isscalar(value) else value)


def no_answer(status, message="", stderr_tail=""):
    return Reply(ReplyStatus(status), message=message, stderr_tail=stderr_tail)


HIT = Values(AccuracyResult(1.0))
RAMP = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
RELU = 'layer { name: "relu" type: "ReLU" bottom: "data" top: "out" }'

PLAIN = make_case("accuracy/basic/plain", scores([[0, 1]], [1]), HIT)
TIE = make_case(
    "accuracy/ties/first", scores([[0.5, 0.1, 0.5]], [2]), HIT, ("ACC-TOPK", "ACC-TIES")
)
WIDE = make_case("accuracy/basic/top-2", scores([[0, 1, 2]], [1], top_k=2), HIT)
TOO_DEEP = make_case(
    "accuracy/refused/top-k", scores([[0, 1]], [1], top_k=3), Rejection("top_k is above C")
)
UNDEFINED = make_case("accuracy/undefined/label", scores([[0, 1]], [7]), Unspecified("no class 7"))
LAYER = make_case(
    "layers/relu/ramp",
    ForwardRequest(prototxt=RELU, inputs={"data": RAMP}),
    Values({"out": RAMP}),
    ("NET-TABLE",),
)


def make_run(replies, spec=None, **fields):
    """`replies` maps a backend's name to its (case, reply) pairs."""
    backends = tuple(BackendInfo(name, spec or name, "1.2", tuple(Suite), ()) for name in replies)
    results = tuple(
        judge(case, name, DIALECT, reply) for name in replies for case, reply in replies[name]
    )
    return Run(backends, results, **fields)


def document_of(*pairs, **fields):
    return build_document(make_run({"port": pairs}, **fields))


@cache
def sample_document():
    lenet = next(case for case in load_cases() if case.id == LENET_CASE)
    table = lenet.expectations[DIALECT].expected.answer
    faithful = [(case, answer(1.0)) for case in (PLAIN, TIE, WIDE, UNDEFINED)]
    faithful += [(TOO_DEEP, no_answer("rejected")), (lenet, answer(table))]
    faithful += [(LAYER, answer({"out": RAMP}))]
    port = [
        (PLAIN, answer(1.0)),
        (TIE, answer(0.0)),
        (WIDE, no_answer("unsupported", "only top-1")),
        (UNDEFINED, answer(0.0)),
        (TOO_DEEP, answer(1.0)),
        (lenet, no_answer("crash", "killed by SIGSEGV", "setting up\nconv1")),
        (LAYER, answer({"out": np.where(RAMP < 17, RAMP, 0)})),
    ]
    return build_document(make_run({"faithful": faithful, "port": port}))


def markup_document():
    """Markup in every string that a user or a backend supplies."""
    case = replace(TIE, why=MARKUP, tags=(MARKUP,))
    net = make_case(
        "layers/a/b", ForwardRequest(prototxt=MARKUP), Values({MARKUP: RAMP}), why=MARKUP
    )
    pairs = [(case, no_answer("error", MARKUP, MARKUP)), (net, answer({MARKUP: -RAMP}))]
    many = (MARKUP,)
    run = make_run(
        {MARKUP: pairs}, partial_because=many, case_paths=many, stale_known_failures=many
    )
    backend = replace(run.backends[0], version=MARKUP)
    known = replace(run.results[1], known_failure=MARKUP)
    return build_document(replace(run, backends=(backend,), results=(run.results[0], known)))


def careless_reply(case):
    """Ignores LRN's `k`, lacks Tile, crashes on `transpose`, and mishandles two more settings."""
    request = case.request(DIALECT)
    text = request.prototxt
    if '"Tile"' in text:
        return no_answer("unsupported", "no Tile here")
    if "transpose: true" in text:
        return no_answer("crash", "killed by SIGSEGV")
    blobs = Reference().forward(replace(request, prototxt=re.sub(r"\bk: [\d.]+", "", text)))
    if "end_axis" in text:
        return answer({name: blob[None] for name, blob in blobs.items()})
    return answer({} if "channel_shared" in text else blobs)


@cache
def layers_document():
    """Bundled cases on the reference, and on a runtime with known faults."""
    subjects = (
        "lrn",
        "tile",
        "inner-product",
        "flatten",
        "prelu",
        "power",
        "relu",
        "concat",
        "scale",
    )
    cases = [case for case in load_cases() if case.subject in {f"layers/{s}" for s in subjects}]
    right = [(case, answer(case.expectations[DIALECT].expected.answer)) for case in cases]
    careless = [(case, careless_reply(case)) for case in cases]
    return build_document(make_run({"reference": right, "careless": careless}))


@cache
def mixed_document():
    """One runtime crashes on a Tile case and refuses the rest. The other is given only ReLU."""
    first, *tiles = (case for case in load_cases() if case.subject == "layers/tile")
    relus = [case for case in load_cases() if case.subject == "layers/relu"]
    right = [(case, answer(case.expectations[DIALECT].expected.answer)) for case in relus]
    failing = [(first, no_answer("crash")), *((case, no_answer("unsupported")) for case in tiles)]
    return build_document(make_run({"port": failing + right, "export-port": right}))
