"""The verdict on one reply to one case."""

from collections.abc import Mapping

from caffe_conformance.harness.backends.reply import Reply, ReplyStatus, clipped
from caffe_conformance.harness.library.case import (
    Case,
    Expected,
    Rejection,
    Tolerance,
    Unspecified,
    Values,
)
from caffe_conformance.harness.matching import holds_values, mismatches
from caffe_conformance.harness.results import Mismatch, Outcome, Result
from caffe_conformance.spec.contract import Answer, ForwardRequest

REFUSAL_PREFIX = "refused, where Caffe answers: "


def judge(case: Case, backend_name: str, dialect: str, reply: Reply) -> Result:
    expected = case.expectations[dialect].expected
    outcome, message, found = _verdict(expected, reply, case.tolerance)
    if found and isinstance(expected, Values):
        message = _misnamed(case, dialect, expected.answer, reply.answer, found)
    return Result(
        case=case,
        backend=backend_name,
        dialect=dialect,
        outcome=outcome,
        message=message,
        mismatches=found,
        answer=reply.answer,
        stderr_tail=reply.stderr_tail,
    )


def _misnamed(
    case: Case, dialect: str, expected: Answer, answer: Answer | None, found: tuple[Mismatch, ...]
) -> str:
    """Says so if the values of a wrong or missing blob were returned under another name."""
    if not (isinstance(expected, Mapping) and isinstance(answer, Mapping)):
        return ""
    request = case.request(dialect)
    assert isinstance(request, ForwardRequest)
    others = [name for name in answer if name not in expected and name not in request.inputs]
    for name in (each.subject for each in found):
        if name in answer and holds_values(expected[name], answer[name], case.tolerance):
            continue
        for other in others:
            if holds_values(expected[name], answer[other], case.tolerance):
                return clipped(f"the returned blob `{other}` holds the values expected of `{name}`")
    return ""


def _verdict(
    expected: Expected, reply: Reply, tolerance: Tolerance
) -> tuple[Outcome, str, tuple[Mismatch, ...]]:
    said = f"{reply.status}: {reply.message}".removesuffix(": ")
    if isinstance(expected, Unspecified):
        return Outcome.UNSPECIFIED, "" if reply.answer is not None else said, ()
    if reply.status not in (ReplyStatus.ANSWERED, ReplyStatus.REJECTED):
        return Outcome(reply.status.value), reply.message, ()
    if isinstance(expected, Rejection):
        if reply.answer is None:
            return Outcome.PASS, "", ()
        return Outcome.FAIL, f"answered, where Caffe refuses: {expected.why}", ()
    if reply.answer is None:
        return Outcome.FAIL, f"{REFUSAL_PREFIX}{reply.message}".removesuffix(": "), ()
    found = mismatches(expected.answer, reply.answer, tolerance)
    return Outcome.FAIL if found else Outcome.PASS, "", found
