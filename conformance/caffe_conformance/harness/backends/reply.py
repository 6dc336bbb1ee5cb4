"""The result of sending one request to a backend."""

from dataclasses import dataclass
from enum import StrEnum

from caffe_conformance.spec.contract import Answer
from caffe_conformance.spec.text import encodable, shortened

_TAIL_LINES = 30
_LINE_CHARACTERS = 300
MESSAGE_CHARACTERS = 1000


class ReplyStatus(StrEnum):
    ANSWERED = "answered"
    REJECTED = "rejected"
    UNSUPPORTED = "unsupported"
    ERROR = "error"
    CRASH = "crash"
    TIMEOUT = "timeout"


@dataclass(frozen=True, eq=False)
class Reply:
    status: ReplyStatus
    answer: Answer | None = None  # present exactly when the status is `answered`
    message: str = ""
    stderr_tail: str = ""  # what the backend printed, if it gave no answer

    @classmethod
    def without_answer(cls, status: ReplyStatus, message: str, printed: str = "") -> "Reply":
        """The backend's message and prints are truncated to a size that a report can hold."""
        return cls(status, message=clipped(message, MESSAGE_CHARACTERS), stderr_tail=tail(printed))


class Malformed(ValueError):
    """A backend's reply or greeting is invalid."""


def clipped(text: str, limit: int = _LINE_CHARACTERS) -> str:
    return encodable(shortened(text, limit))


def tail(text: str, lines: int = _TAIL_LINES) -> str:
    return "\n".join(clipped(line) for line in text.rstrip().splitlines()[-lines:])
