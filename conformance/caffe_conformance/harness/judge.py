"""The verdict on one reply to one case."""

from caffe_conformance.harness.backends.reply import Reply, ReplyStatus
from caffe_conformance.harness.library.case import Case, Expected, Rejection, Tolerance, Unspecified
from caffe_conformance.harness.matching import mismatches
from caffe_conformance.harness.results import Mismatch, Outcome, Result

REFUSAL_PREFIX = "refused, where Caffe answers: "


def judge(case: Case, backend_name: str, dialect: str, reply: Reply) -> Result:
    expected = case.expectations[dialect].expected
    outcome, message, found = _verdict(expected, reply, case.tolerance)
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
