"""The known-failures file of docs/run.md: its entries, and how they are parsed and written."""

from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple, TypeAlias

import yaml

from caffe_conformance.harness.results import Outcome
from caffe_conformance.library.node import Node
from caffe_conformance.library.yaml_reader import FORMAT, MOST_BYTES, parse_yaml, versioned_fields
from caffe_conformance.spec.dialects import DEFAULT_DIALECT, DIALECTS, dialect_named
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.files import read_text

FAILURES = (Outcome.FAIL, Outcome.ERROR, Outcome.CRASH, Outcome.TIMEOUT, Outcome.UNSUPPORTED)
_HEADER = "# `caffe-conformance run --write-known-failures` keeps each reason, but no comment.\n"


class Key(NamedTuple):
    """In an entry, each part may be a glob."""

    backend: str
    dialect: str
    case: str

    def __str__(self) -> str:
        return f"{self.case} on {self.backend} as {self.dialect}"

    @property
    def has_glob(self) -> bool:
        return any(map(is_glob, self))

    def matches(self, other: "Key") -> bool:
        return all(map(name_matches, self, other))


@dataclass(frozen=True)
class Entry:
    reason: str
    outcomes: tuple[Outcome, ...] = ()  # with none stated, any failure is accepted
    flaky: bool = False  # a pass does not make the entry stale

    def accepts(self, outcome: Outcome) -> bool:
        return outcome in (self.outcomes or FAILURES)


KnownFailures: TypeAlias = Mapping[Key, Entry]


def is_glob(text: str) -> bool:
    return any(character in text for character in "*?[")


def name_matches(pattern: str, name: str) -> bool:
    return pattern == name or fnmatchcase(name, pattern)  # a backend's name may hold a `[`


def read_known_failures(path: Path) -> KnownFailures:
    root = parse_yaml(read_text(path, MOST_BYTES), path)
    listed = versioned_fields(root, ("format", "known_failures"), ("format",)).get("known_failures")
    known: dict[Key, Entry] = {}
    for node in listed.items() if listed else ():
        key, entry = _parse_entry(node)
        if key in known:
            raise node.error(f"{key} is listed twice")
        known[key] = entry
    return known


def _parse_entry(node: Node) -> tuple[Key, Entry]:
    keys = (*Key._fields, "outcome", "flaky", "reason")
    fields = node.fields(keys, ("case", "backend", "reason"))
    dialect = _dialect(fields["dialect"]) if "dialect" in fields else DEFAULT_DIALECT
    if not (reason := fields["reason"].text().strip()):
        raise fields["reason"].error("`reason` is empty", "say why the failure is accepted")
    stated = fields["outcome"].names() if "outcome" in fields else ()
    if "outcome" in fields and not stated:
        raise fields["outcome"].error("`outcome` is empty", f"choose from {', '.join(FAILURES)}")
    outcomes = tuple(Outcome(each.choice("outcome", FAILURES)) for each in stated)
    flaky = "flaky" in fields and fields["flaky"].flag()
    key = Key(fields["backend"].text(), dialect, fields["case"].text())
    return key, Entry(reason, outcomes, flaky)


def _dialect(node: Node) -> str:
    if is_glob(name := node.text()):
        return name
    if "+" not in name:
        return node.choice("dialect", DIALECTS)
    try:
        return dialect_named(name).name
    except InputError as error:
        raise node.error(error.message, error.hint) from None


def known_failures_text(known: KnownFailures) -> str:
    entries = [_entry_fields(key, known[key]) for key in sorted(known)]
    document = {"format": FORMAT, "known_failures": entries}
    return _HEADER + yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=100)


def _entry_fields(key: Key, entry: Entry) -> dict[str, object]:
    fields: dict[str, object] = {"case": key.case, "backend": key.backend, "dialect": key.dialect}
    if outcomes := [outcome.value for outcome in entry.outcomes]:
        fields["outcome"] = outcomes if outcomes[1:] else outcomes[0]
    if entry.flaky:
        fields["flaky"] = True
    return fields | {"reason": entry.reason}
