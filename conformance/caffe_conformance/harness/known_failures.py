"""Known-failures files, which change a run's exit status and never its score."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeAlias

import yaml

from caffe_conformance.harness.results import BackendInfo, Outcome, Result, Run
from caffe_conformance.library.case import Case
from caffe_conformance.library.yaml_reader import FORMAT, MOST_BYTES, parse_yaml, versioned_fields
from caffe_conformance.spec.dialects import DEFAULT_DIALECT, DIALECTS
from caffe_conformance.support.files import read_text

_HEADER = "# `caffe-conformance run --write-known-failures` keeps each reason, but no comment.\n"
_NOT_FAILURES = {Outcome.PASS: "now passes", Outcome.UNSPECIFIED: "is not scored"}


class Key(NamedTuple):
    backend: str
    dialect: str
    case: str

    def __str__(self) -> str:
        return f"{self.case} on {self.backend} as {self.dialect}"


KnownFailures: TypeAlias = Mapping[Key, str]  # the reason for each


def read_known_failures(path: Path) -> KnownFailures:
    root = parse_yaml(read_text(path, MOST_BYTES), path)
    listed = versioned_fields(root, ("format", "known_failures"), ("format",)).get("known_failures")
    known: dict[Key, str] = {}
    for node in listed.items() if listed else ():
        entry = node.fields((*Key._fields, "reason"), ("case", "backend", "reason"))
        dialect = entry["dialect"].choice("dialect", DIALECTS) if "dialect" in entry else None
        key = Key(entry["backend"].text(), dialect or DEFAULT_DIALECT, entry["case"].text())
        if key in known:
            raise node.error(f"{key} is listed twice")
        known[key] = entry["reason"].text().strip()
        if not known[key]:
            raise entry["reason"].error("`reason` is empty", "say why the failure is accepted")
    return known


def known_failures_text(known: KnownFailures) -> str:
    entries = [
        {"case": key.case, "backend": key.backend, "dialect": key.dialect, "reason": reason}
        for key, reason in sorted(known.items())
    ]
    document = {"format": FORMAT, "known_failures": entries}
    return _HEADER + yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=100)


def excuse(run: Run, known: KnownFailures, library: Iterable[Case]) -> Run:
    """Give listed results their reasons, and note each entry that has gone stale."""
    results = tuple(
        replace(result, known_failure=known.get(_key_of(result))) if _is_failure(result) else result
        for result in run.results
    )
    stale = _stale(run, known, library)
    notes = tuple(f"{key} {why}" for key, why in stale.items())
    return replace(run, results=results, stale_known_failures=notes)


def updated(run: Run, known: KnownFailures, library: Iterable[Case]) -> KnownFailures:
    """Today's failures. Entries that this run says nothing about are kept, as are all reasons."""
    stale = _stale(run, known, library)
    found = {
        _key_of(result): _first_reason(result) for result in run.results if _is_failure(result)
    }
    return found | {key: reason for key, reason in known.items() if key not in stale}


def is_unexpected(result: Result, *, strict: bool) -> bool:
    """A gap that the backend declares is expected, unless `strict`."""
    if result.outcome is Outcome.UNSUPPORTED and not strict:
        return False
    return _is_failure(result) and result.known_failure is None


def _is_failure(result: Result) -> bool:
    return result.outcome not in _NOT_FAILURES


def _key_of(result: Result) -> Key:
    return Key(result.backend, result.dialect, result.case.id)


def _stale(run: Run, known: KnownFailures, library: Iterable[Case]) -> dict[Key, str]:
    cases = {case.id: case for case in library}
    backends = {info.name: info for info in run.backends}
    outcomes = {_key_of(result): result.outcome for result in run.results}
    stale = {}
    for key in known:
        if not _can_run(cases.get(key.case), key.dialect, backends.get(key.backend)):
            stale[key] = "matches no case"
        elif key in outcomes and outcomes[key] in _NOT_FAILURES:
            stale[key] = _NOT_FAILURES[outcomes[key]]
    return stale


def _can_run(case: Case | None, dialect: str, backend: BackendInfo | None) -> bool:
    """A backend that is not in this run may be in another that shares the file."""
    if case is None or dialect not in case.expectations:
        return False
    return backend is None or case.suite in backend.suites


def _first_reason(result: Result) -> str:
    """What happened, as a default reason that the user can replace with the cause."""
    if not result.mismatches:
        return f"{result.outcome}: {' '.join(result.message.split())}".removesuffix(": ")
    first = result.mismatches[0]
    return f"{result.outcome}: {first.field} is {first.actual}, where Caffe gives {first.expected}"
