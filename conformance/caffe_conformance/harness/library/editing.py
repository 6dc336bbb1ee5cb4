"""Adding recorded expectations to a case file's text. It inserts, so comments and layout stay."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from caffe_conformance.harness.library.case import Case, Expected, Provenance
from caffe_conformance.harness.library.casefile import WrittenCase, parse_case_file
from caffe_conformance.harness.library.expectations import (
    expected_fingerprint,
    is_dialect,
    keyed_by_dialect,
)
from caffe_conformance.harness.library.node import YamlNode
from caffe_conformance.harness.library.write import expected_tree
from caffe_conformance.harness.library.yaml_writer import Text, Tree, flow, mapping_lines
from caffe_conformance.spec.errors import InputError

_REST_OF_LINE = re.compile(r"[^\r\n]*")


@dataclass(frozen=True)
class _Edit:
    start: int
    end: int
    text: str


def with_recordings(
    text: str, path: Path, dialect: str, answers: Mapping[str, Expected], *, shared: bool
) -> str:
    """The text with each case in `answers` marked as recorded, and given its answer if need be.

    With `shared`, a case that expects nothing yet gets its answer once for all dialects.
    """
    before = parse_case_file(text, path).entries
    edits = [
        edit
        for entry in before
        if entry.case.id in answers
        for edit in _edits(text, entry.node, dialect, answers[entry.case.id], shared)
    ]
    newline = "\r\n" if "\r\n" in text else "\n"
    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        pieces += [text[done : edit.start], edit.text.replace("\n", newline)]
        done = edit.end
    edited = "".join([*pieces, text[done:]])
    _verify(before, edited, path, dialect, answers)
    return edited


def _edits(
    text: str, case: YamlNode, dialect: str, answer: Expected, shared: bool
) -> Iterator[_Edit]:
    fields = case.respelled(("expect", "recorded"))
    expect, recorded = fields.get("expect"), fields.get("recorded")
    changes: dict[str, Tree] = {}
    if expect is None or not expect.value:
        changes["expect"] = expected_tree(answer) if shared else {dialect: expected_tree(answer)}
    elif all(map(is_dialect, by_dialect := keyed_by_dialect(expect))):
        own = by_dialect.get(dialect)
        if own is None or own.value is None:
            yield from _set(text, expect, {dialect: expected_tree(answer)})
    if recorded is None or not recorded.value:
        changes["recorded"] = [Text(dialect)]
    elif isinstance(recorded.value, str):
        changes["recorded"] = [Text(recorded.value), Text(dialect)]
    else:
        yield _append_item(text, recorded, flow(Text(dialect)))
    yield from _set(text, case, changes)


def _set(text: str, mapping: YamlNode, changes: dict[str, Tree]) -> Iterator[_Edit]:
    """Give keys their values, where they stand or else at the mapping's end."""
    entries = mapping.respelled(changes)
    own = [node for node in entries.values() if mapping.start <= node.start < mapping.end]
    if not own:
        raise _shared_by_alias(mapping)
    last = max(own, key=lambda node: node.end)
    in_braces = last.end < mapping.end and text[mapping.end - 1] == "}"
    indent = _column(text, last.start)

    def written(trees: dict[str, Tree]) -> str:
        return flow(trees)[1:-1] if in_braces else "\n".join(mapping_lines(trees, indent))

    present = {key: entries[key] for key in changes if entries.get(key) in own}
    for key, node in present.items():
        yield _Edit(node.start, node.end, written({key: changes[key]}).lstrip())
    if added := {key: tree for key, tree in changes.items() if key not in present}:
        if in_braces:
            yield _Edit(last.end, last.end, f", {written(added)}")
        else:
            yield _after_line(text, mapping.end, written(added))


def _append_item(text: str, sequence: YamlNode, item: str) -> _Edit:
    last = sequence.items()[-1]
    if not sequence.start <= last.start < sequence.end:
        raise _shared_by_alias(sequence)
    if last.end < sequence.end:
        return _Edit(last.end, last.end, f", {item}")
    return _after_line(
        text, last.end, text[last.start - _column(text, last.start) : last.start] + item
    )


def _column(text: str, index: int) -> int:
    return index - text.rfind("\n", 0, index) - 1


def _after_line(text: str, end: int, lines: str) -> _Edit:
    while text[end - 1].isspace():  # a block of text ends after its trailing blank lines
        end -= 1
    rest = _REST_OF_LINE.match(text, end)
    assert rest is not None
    return _Edit(rest.end(), rest.end(), f"\n{lines}")


def _verify(
    before: tuple[WrittenCase, ...],
    text: str,
    path: Path,
    dialect: str,
    answers: Mapping[str, Expected],
) -> None:
    """Read the result back: the recorded cases must hold their answers, and no other may change."""
    after = {entry.case.id: entry.case for entry in parse_case_file(text, path).entries}
    for entry in before:
        if (case := after.get(entry.case.id)) is None:
            raise _not_editable(entry.node)
        wanted, found = _claims(entry.case), _claims(case)
        if case.id in answers:
            wanted = {
                name: claim for name, claim in wanted.items() if claim[1] is Provenance.RECORDED
            }
            wanted[dialect] = expected_fingerprint(answers[case.id]), Provenance.RECORDED
            found = {name: found[name] for name in wanted if name in found}
        if wanted != found:
            raise _not_editable(entry.node)


def _claims(case: Case) -> dict[str, tuple[str, Provenance]]:
    return {
        name: (expected_fingerprint(expectation.expected), expectation.source)
        for name, expectation in case.expectations.items()
    }


def _shared_by_alias(node: YamlNode) -> InputError:
    return node.error(
        f"`{node.key}` is an alias, so it cannot be added to", "write it out in this case"
    )


def _not_editable(case: YamlNode) -> InputError:
    return case.error(
        "with the recording added, this case would not read back right, so the file is unchanged",
        "write out any `expect` or `recorded` that cases share through an alias",
    )
