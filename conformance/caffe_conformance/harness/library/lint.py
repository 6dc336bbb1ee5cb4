"""What is wrong with case files that load: expectations that cannot hold, repeats and gaps."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from caffe_conformance.harness.library.case import Case, Provenance, Unspecified, Values
from caffe_conformance.harness.library.expectations import expected_fingerprint
from caffe_conformance.harness.library.load import scan
from caffe_conformance.harness.library.select import SLOW
from caffe_conformance.harness.library.specification import BUNDLED, SPECIFICATION, load_clauses
from caffe_conformance.harness.library.undefined import undefined_because
from caffe_conformance.spec.accuracy import accept
from caffe_conformance.spec.contract import AccuracyRequest, AccuracyResult, Rejected
from caffe_conformance.spec.dialects import DEFAULT_DIALECT, DIALECTS, dialect_named
from caffe_conformance.spec.errors import InputError

MOST_SCORES_UNLESS_SLOW = 2**22


@dataclass(frozen=True, eq=False)
class Lint:
    cases: tuple[Case, ...]
    errors: tuple[InputError, ...]  # these stop a run
    warnings: tuple[InputError, ...]


def lint(paths: Sequence[Path] = ()) -> Lint:
    found = list(scan(paths))
    cases = tuple(each for each in found if isinstance(each, Case))
    errors = tuple(each for each in found if isinstance(each, InputError))
    warnings = [
        InputError(f"`{case.id}` {message}", path=case.path, line=case.line)
        for case, message in _faults(cases)
    ]
    if not paths and not errors:
        cited = {clause for case in cases for clause in case.clauses}
        warnings += [
            InputError(f"no case cites `{clause}`", path=SPECIFICATION)
            for clause in load_clauses()
            if clause not in cited
        ]
    return Lint(cases, errors, tuple(warnings))


def _faults(cases: Sequence[Case]) -> Iterator[tuple[Case, str]]:
    by_digest: dict[str, Case] = {}
    by_reason: dict[str, Case] = {}
    for case in cases:
        messages = list(dict.fromkeys((*_accuracy_faults(case), *_extension_faults(case))))
        if (first := by_digest.setdefault(case.digest, case)) is not case:
            messages.append(f"has the same input and expectations as `{first.id}`")
        if case.path.resolve().is_relative_to(BUNDLED.resolve()):
            messages += _library_faults(case)
            if (first := by_reason.setdefault(case.why, case)) is not case:
                messages.append(f"gives the same reason as `{first.id}`")
        yield from ((case, message) for message in messages)


def _extension_faults(case: Case) -> Iterator[str]:
    extensions = {one.name for name in case.expectations for one in dialect_named(name).extensions}
    for clause in map(load_clauses().__getitem__, case.clauses):
        if clause.extension and clause.extension not in extensions:
            yield f"cites `{clause.id}`, but has no dialect with `+{clause.extension}`"


def _accuracy_faults(case: Case) -> Iterator[str]:
    if not isinstance(built := case.request(DEFAULT_DIALECT), AccuracyRequest):
        return
    if built.scores.size > MOST_SCORES_UNLESS_SLOW and SLOW not in case.tags:
        yield f"has over {MOST_SCORES_UNLESS_SLOW:,} scores, and lacks the tag `{SLOW}`"
    for dialect, expectation in case.expectations.items():
        request, expected = replace(built, dialect=dialect), expectation.expected
        if isinstance(expected, Unspecified):
            continue
        if cause := undefined_because(request):
            yield f"should be `unspecified` in {dialect}, since {cause}"
        elif isinstance(expected, Values) and isinstance(expected.answer, AccuracyResult):
            yield from _impossible(request, expected.answer)


def _impossible(request: AccuracyRequest, result: AccuracyResult) -> Iterator[str]:
    try:
        classes = accept(request).layout.classes
    except Rejected as refusal:
        yield f"expects values, but Caffe refuses it: {refusal}"
        return
    if result.per_class is not None and len(result.per_class) != classes:
        yield f"expects {len(result.per_class)} per-class figures for {classes} classes"
    if (result.hits or 0) > (math.inf if result.count is None else result.count):
        yield "expects more hits than samples"


def _library_faults(case: Case) -> Iterator[str]:
    """The bundled library's own conventions."""
    if not case.id.startswith(f"{case.suite}/") or case.id.count("/") != 2:
        yield f"is not named {case.suite}/subject/name"
    if all(load_clauses()[clause].suite is not case.suite for clause in case.clauses):
        yield "cites no clause of its own suite"
    default = case.expectations.get(DEFAULT_DIALECT)
    if (
        default
        and default.source is Provenance.DERIVED
        and not isinstance(default.expected, Unspecified)
    ):
        yield f"has not been confirmed on a real {DEFAULT_DIALECT}: run `cases record`"
    for name, expectation in case.expectations.items():
        for extension in dialect_named(name).extensions:
            if extension.derived and expectation.source is Provenance.RECORDED:
                yield f"is marked as recorded, but no build of `{extension.name}` has been run"
    values = [e.expected for e in case.expectations.values() if isinstance(e.expected, Values)]
    alike = len(values) == len(DIALECTS) and len(set(map(expected_fingerprint, values))) == 1
    if alike and len(set(values)) > 1:
        yield "repeats one expectation for each dialect; write it once"
