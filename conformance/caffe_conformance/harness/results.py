"""What a run produces. Reports are built from these records alone."""

from dataclasses import dataclass
from enum import StrEnum

from caffe_conformance.harness.library.case import Case
from caffe_conformance.spec.contract import Answer, Suite


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    ERROR = "error"  # an exception or a malformed reply
    CRASH = "crash"
    TIMEOUT = "timeout"
    UNSUPPORTED = "unsupported"  # a declared gap, which stays in the denominator
    UNSPECIFIED = "unspecified"  # ran, and is not scored


@dataclass(frozen=True)
class BackendInfo:
    name: str
    spec: str  # what `--backend` was given, for the command that reruns a case
    version: str | None
    suites: tuple[Suite, ...]
    dialects: tuple[str, ...]  # those that it claims, which may be none
    input_layers: bool = False  # it asks for Input layers in place of `input` fields


@dataclass(frozen=True)
class Mismatch:
    """One way in which an answer differs from the expectation, at its first differing index."""

    field: str  # in words
    expected: str
    actual: str
    index: tuple[int, ...] | None = None
    subject: str = ""  # the array or layer that differs
    in_shape: bool = False


@dataclass(frozen=True, eq=False)
class Result:
    case: Case
    backend: str
    dialect: str
    outcome: Outcome
    message: str = ""
    mismatches: tuple[Mismatch, ...] = ()
    answer: Answer | None = None
    stderr_tail: str = ""
    known_failure: str | None = None  # the reason that a known-failures file gives


@dataclass(frozen=True, eq=False)
class Run:
    backends: tuple[BackendInfo, ...]
    results: tuple[Result, ...]  # by backend, then dialect, then the library's order
    # Why this is less than the default run of the bundled library, such as "--tag ties".
    partial_because: tuple[str, ...] = ()
    case_paths: tuple[str, ...] = ()  # what `--cases` was given
    stale_known_failures: tuple[str, ...] = ()  # entries that now pass or match no case
    given_up: tuple[str, ...] = ()  # why, for each backend that could not be restarted
    seconds: float = 0.0
    allowances: tuple[str, ...] = ()  # the words of `--precision` and `--squeeze`
    strict: bool = False  # an unsupported case fails the run
