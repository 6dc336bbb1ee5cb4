"""The known-failures file of docs/run.md: its entries, and how they are parsed and written."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeAlias

import yaml

from caffe_conformance.files.access import read_text, save_edited
from caffe_conformance.harness.library.node import YamlNode
from caffe_conformance.harness.library.yaml_reader import (
    FORMAT,
    MOST_BYTES,
    parse_yaml,
    versioned_fields,
)
from caffe_conformance.harness.results import Outcome
from caffe_conformance.spec.dialects import DEFAULT_DIALECT, DIALECTS, dialect_named
from caffe_conformance.spec.errors import InputError

FAILURES = (Outcome.FAIL, Outcome.ERROR, Outcome.CRASH, Outcome.TIMEOUT, Outcome.UNSUPPORTED)
_COMMENT = re.compile(r"#[^\r\n]*")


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
class KnownFailure:
    reason: str
    outcomes: tuple[Outcome, ...] = ()  # with none stated, any failure is accepted
    flaky: bool = False  # a pass does not make the entry stale

    def accepts(self, outcome: Outcome) -> bool:
        return outcome in (self.outcomes or FAILURES)


KnownFailures: TypeAlias = Mapping[Key, KnownFailure]
_Comments: TypeAlias = Mapping[Key | None, list[str]]


def is_glob(text: str) -> bool:
    return any(character in text for character in "*?[")


def name_matches(pattern: str, name: str) -> bool:
    return pattern == name or fnmatchcase(name, pattern)  # a backend's name may hold a `[`


def read_known_failures(path: Path) -> KnownFailures:
    known: dict[Key, KnownFailure] = {}
    for node in _entry_nodes(read_text(path, MOST_BYTES), path):
        key, entry = _parse_entry(node)
        if key in known:
            raise node.error(f"{key} is listed twice")
        known[key] = entry
    return known


def _entry_nodes(text: str, path: Path) -> list[YamlNode]:
    root = parse_yaml(text, path)
    listed = versioned_fields(root, ("format", "known_failures"), ("format",)).get("known_failures")
    return list(listed.items()) if listed else []


def _parse_entry(node: YamlNode) -> tuple[Key, KnownFailure]:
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
    return key, KnownFailure(reason, outcomes, flaky)


def _dialect(node: YamlNode) -> str:
    if is_glob(name := node.text()):
        return name
    if "+" not in name:
        return node.choice("dialect", DIALECTS)
    try:
        return dialect_named(name).name
    except InputError as error:
        raise node.error(error.message, error.hint) from None


def write_known_failures(path: Path, known: KnownFailures) -> None:
    has_text = path.is_file() and path.stat().st_size
    save_edited(path, known_failures_text(known, _comments(path) if has_text else None))


def known_failures_text(known: KnownFailures, old_comments: _Comments | None = None) -> str:
    """Each comment stands above its entry, or at the end if that entry is gone."""
    comments = dict(old_comments or {})
    parts = [*comments.pop(None, ()), f"format: {FORMAT}\n"]
    parts.append("known_failures:\n" if known else "known_failures: []\n")
    for key in sorted(known):
        fields = [_entry_fields(key, known[key])]
        parts += comments.pop(key, ())
        parts.append(yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, width=100))
    return "".join(chain(parts, *comments.values()))


def _comments(path: Path) -> _Comments:
    """By the entry that each comment is in or above. None is for those that precede the list."""
    text = read_text(path, MOST_BYTES)
    nodes = _entry_nodes(text, path)
    keys, starts = [_parse_entry(node)[0] for node in nodes], [node.line for node in nodes]
    lines, comments = text.split("\n"), defaultdict[Key | None, list[str]](list)
    heading = next((n for n, each in enumerate(lines, 1) if each.startswith("known_failures")), 0)
    for line, comment in _comments_in(text):
        stands_alone = lines[line - 1].lstrip().startswith("#")
        index = min(bisect_right(starts, line) - (not stands_alone), len(keys) - 1)
        comments[keys[index] if index >= 0 and line > heading else None].append(f"{comment}\n")
    return comments


def _entry_fields(key: Key, entry: KnownFailure) -> dict[str, object]:
    fields: dict[str, object] = {"case": key.case, "backend": key.backend, "dialect": key.dialect}
    if outcomes := [outcome.value for outcome in entry.outcomes]:
        fields["outcome"] = outcomes if outcomes[1:] else outcomes[0]
    if entry.flaky:
        fields["flaky"] = True
    return fields | {"reason": entry.reason}


def _comments_in(text: str) -> Iterator[tuple[int, str]]:
    """Each comment, which PyYAML drops, with its line. A `#` inside a value is no comment."""
    start, line = 0, 1
    for token in yaml.scan(text, yaml.SafeLoader):
        # The token of a block scalar starts with a header line, which may end in a comment.
        is_block = getattr(token, "style", None) in ("|", ">")
        stop = text.find("\n", token.start_mark.index) if is_block else token.start_mark.index
        for offset, between in enumerate(text[start:stop].split("\n")):
            if found := _COMMENT.search(between):
                yield line + offset, found.group().rstrip()
        start, line = token.end_mark.index, token.end_mark.line + 1
