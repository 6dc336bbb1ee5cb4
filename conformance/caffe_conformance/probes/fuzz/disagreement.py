"""Sending a request to two backends, and classifying any disagreement."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from caffe_conformance.harness.backends.input_layers import in_form_for
from caffe_conformance.harness.backends.renaming import with_caffe_names
from caffe_conformance.harness.backends.reply import Reply, ReplyStatus
from caffe_conformance.harness.backends.session import Session
from caffe_conformance.harness.document.build import scrub
from caffe_conformance.harness.library.case import Expected, Rejection, Tolerance, Values
from caffe_conformance.harness.matching import mismatches
from caffe_conformance.spec.contract import AccuracyResult, Answer, Blobs, ForwardRequest, Request

# Generated nets keep their blobs near 1, where float32 sums in any order differ by far less.
BLOB_TOLERANCE = Tolerance(absolute=1e-4, relative=1e-4)
# In this range, a blob's rounding error could exceed the tolerance of a later, smaller blob.
# Above the range lies only the -FLT_MAX that marks an empty pooling window.
_AMPLIFIED = (500.0, 1e38)
_PYTHON_STACK = "Fatal Python error"
_NUMBER = re.compile(r"\d+")


class Uncompared(StrEnum):
    UNSUPPORTED = "unsupported"  # a gap that the backend declares
    KNOWN = "known"  # it fails, for a cause that the known failures list
    NO_EXPECTATION = "no-expectation"  # the oracle gave no usable answer


class DisagreementKind(StrEnum):
    WRONG_ANSWER = "wrong-answer"
    WRONG_SHAPE = "wrong-shape"
    ACCEPTS = "accepts"
    REFUSES = "refuses"
    ERROR = "error"
    CRASH = "crash"
    TIMEOUT = "timeout"


@dataclass(frozen=True, eq=False)
class Disagreement:
    kind: DisagreementKind
    detail: str
    expected: Expected
    last_words: str = ""  # of a crash, without numbers, which differ from input to input


def compare(
    request: Request, backend: Session, oracle: Session
) -> Disagreement | Uncompared | None:
    """Returns None if the two backends agree."""
    reply = with_caffe_names(request, backend.ask(in_form_for(backend.info, request)))
    if reply.status is ReplyStatus.UNSUPPORTED:
        return Uncompared.UNSUPPORTED
    expected = _expectation(request, with_caffe_names(request, oracle.ask(request)))
    if expected is None:
        return Uncompared.NO_EXPECTATION
    if reply.status is ReplyStatus.CRASH:
        words = _last_words(reply.stderr_tail)
        detail = f"{reply.message}: {words}".removesuffix(": ")
        return Disagreement(DisagreementKind.CRASH, detail, expected, _NUMBER.sub("", words))
    if reply.status not in (ReplyStatus.ANSWERED, ReplyStatus.REJECTED):
        return Disagreement(DisagreementKind(reply.status.value), reply.message, expected)
    if isinstance(expected, Rejection):
        detail = f"answered, where `{oracle.info.name}` refuses: {expected.why}"
        return (
            None
            if reply.answer is None
            else Disagreement(DisagreementKind.ACCEPTS, detail, expected)
        )
    if reply.answer is None:
        return Disagreement(DisagreementKind.REFUSES, f"refused: {reply.message}", expected)
    found = mismatches(expected.answer, reply.answer, tolerance_for(request) or Tolerance())
    if not found:
        return None
    first = found[0]
    kind = DisagreementKind.WRONG_SHAPE if first.in_shape else DisagreementKind.WRONG_ANSWER
    place = f"{first.field}{list(first.index or ()) or ''}"
    return Disagreement(kind, f"{place}: expected {first.expected}, got {first.actual}", expected)


def _last_words(printed: str) -> str:
    """The runtime's own last line, before the stack that Python prints for a signal."""
    lines = printed.partition(_PYTHON_STACK)[0].strip().splitlines()
    return scrub(lines[-1].strip()) if lines else ""


def tolerance_for(request: Request) -> Tolerance | None:
    return BLOB_TOLERANCE if isinstance(request, ForwardRequest) else None


def _expectation(request: Request, reply: Reply) -> Values | Rejection | None:
    if reply.status is ReplyStatus.REJECTED:
        return Rejection(reply.message)
    answer: Answer | None = reply.answer
    if isinstance(answer, Mapping):
        assert isinstance(request, ForwardRequest)
        answer = {name: answer[name] for name in request.outputs or () if name in answer}
        if not answer or _amplifies_rounding(answer):
            return None
    if isinstance(answer, AccuracyResult):
        answer = AccuracyResult(answer.accuracy, answer.per_class)
    return None if answer is None else Values(answer)


def _amplifies_rounding(blobs: Blobs) -> bool:
    low, high = _AMPLIFIED
    return any(((np.abs(blob) > low) & (np.abs(blob) < high)).any() for blob in blobs.values())
