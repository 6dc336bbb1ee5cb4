"""Asking a real Caffe about the cases in a file, and writing its answers into that file."""

import codecs
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import numpy as np

from caffe_conformance.files.access import read_bytes, read_text, save_edited
from caffe_conformance.harness.backends.reply import Reply, ReplyStatus
from caffe_conformance.harness.backends.session import Session
from caffe_conformance.harness.judge import judge
from caffe_conformance.harness.library.case import (
    Case,
    Expected,
    Provenance,
    Rejection,
    Unspecified,
    Values,
)
from caffe_conformance.harness.library.casefile import WrittenCase, parse_case_file
from caffe_conformance.harness.library.editing import with_recordings
from caffe_conformance.harness.library.load import case_paths
from caffe_conformance.harness.library.undefined import undefined_because
from caffe_conformance.harness.library.yaml_reader import MOST_BYTES
from caffe_conformance.harness.results import Outcome
from caffe_conformance.spec.contract import AccuracyResult, Answer, Blobs, ForwardRequest, Request
from caffe_conformance.spec.errors import InputError

_SPLIT_TOP = re.compile(r"_\d+_split_\d+$")


class Progress(StrEnum):
    FILLED = "filled in"
    CONFIRMED = "confirmed"  # it was derived, and Caffe agrees
    UNCHANGED = "already recorded"
    DIFFERS = "differs"
    UNANSWERED = "not answered"


@dataclass(frozen=True, eq=False)
class Recording:
    case: Case
    progress: Progress
    expected: Expected | None = None  # what to write, if anything
    message: str = ""


@dataclass(frozen=True, eq=False)
class DraftFile:
    """A case file whose cases may still lack their expectations."""

    path: Path
    text: str
    entries: tuple[WrittenCase, ...]


def read_drafts(paths: Sequence[Path]) -> list[DraftFile]:
    drafts = []
    for path in case_paths(paths):
        text = read_text(path, MOST_BYTES)
        file = parse_case_file(text, path)
        if file.errors:
            raise file.errors[0]
        drafts.append(DraftFile(path, text, file.entries))
    return drafts


def record(
    draft: DraftFile,
    session: Session,
    dialect: str,
    *,
    shared: bool,
    advance: Callable[[int], object],
) -> list[Recording]:
    """An expectation that Caffe contradicts is reported, and never overwritten."""
    recordings = []
    for entry in draft.entries:
        stated = entry.case.expectations.get(dialect)
        if dialect in entry.dialects and not (stated and isinstance(stated.expected, Unspecified)):
            recordings.append(_ask(entry.case, session, dialect))
        advance(1)
    if answers := {each.case.id: each.expected for each in recordings if each.expected}:
        _save(draft, with_recordings(draft.text, draft.path, dialect, answers, shared=shared))
    return recordings


def _ask(case: Case, session: Session, dialect: str) -> Recording:
    request = case.request(dialect)
    if cause := undefined_because(request):
        message = f"{cause}, where Caffe is undefined; expect `unspecified`"
        return Recording(case, Progress.UNANSWERED, message=message)
    reply = session.ask(request)
    if reply.status not in (ReplyStatus.ANSWERED, ReplyStatus.REJECTED):
        return Recording(case, Progress.UNANSWERED, message=f"{reply.status}: {reply.message}")
    if (stated := case.expectations.get(dialect)) is None:
        return _filled(case, request, reply)
    result = judge(case, session.info.name, dialect, reply)
    if result.outcome is not Outcome.PASS:
        differences = (
            f"{each.field}{list(each.index or ()) or ''}: the case expects {each.expected}, "
            f"and Caffe gives {each.actual}"
            for each in result.mismatches
        )
        otherwise = (
            "Caffe answers" if reply.answer is not None else f"Caffe refuses: {reply.message}"
        )
        return Recording(case, Progress.DIFFERS, message="; ".join(differences) or otherwise)
    if stated.source is Provenance.RECORDED:
        return Recording(case, Progress.UNCHANGED)
    return Recording(case, Progress.CONFIRMED, stated.expected)


def _filled(case: Case, request: Request, reply: Reply) -> Recording:
    if reply.answer is None:
        return Recording(
            case, Progress.FILLED, Rejection(reply.message), f"Caffe refuses: {reply.message}"
        )
    answer: Answer = reply.answer
    if isinstance(request, ForwardRequest) and not isinstance(answer, AccuracyResult | tuple):
        if missing := [name for name in request.outputs or () if name not in answer]:
            return Recording(case, Progress.UNANSWERED, message=f"there is no blob `{missing[0]}`")
        answer = {name: answer[name] for name in request.outputs or _computed(request, answer)}
        if not answer:
            return Recording(case, Progress.UNANSWERED, message="the net computes no blob")
    return Recording(case, Progress.FILLED, Values(answer))


def _computed(request: ForwardRequest, blobs: Blobs) -> list[str]:
    """Every blob but the inputs that nothing changed, and the copies that splits make."""
    return [
        name
        for name, blob in blobs.items()
        if not _SPLIT_TOP.search(name)
        and not (name in request.inputs and np.array_equal(request.inputs[name], blob, True))
    ]


def _save(draft: DraftFile, text: str) -> None:
    if read_text(draft.path, MOST_BYTES) != draft.text:
        raise InputError("changed while it was being recorded, and is left alone", path=draft.path)
    if len(text.encode()) > MOST_BYTES:
        hint = "name fewer `outputs`, or use a smaller input"
        raise InputError("the answers would pass the size limit", path=draft.path, hint=hint)
    has_mark = read_bytes(draft.path, MOST_BYTES).startswith(codecs.BOM_UTF8)
    save_edited(draft.path, "\ufeff" * has_mark + text)
