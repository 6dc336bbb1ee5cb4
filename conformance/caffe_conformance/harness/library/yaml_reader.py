"""Parsing YAML into located nodes, within limits and with no key given twice.

It builds from the parser's events, since PyYAML's own composer recurses without a limit and
its constructor lets a repeated key win silently.
"""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from caffe_conformance.harness.library.node import Fields, YamlNode
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import MIB

FORMAT = 1
SUFFIXES = (".yaml", ".yml")
MOST_BYTES = 8 * MIB
MOST_VALUES = 1_000_000
MOST_DEPTH = 50
MOST_CHARACTERS_FROM_ALIASES = 2_000_000

Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_MERGE = "<<"
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"


@dataclass(slots=True)
class _Open:
    """A list or mapping whose end has not been reached."""

    node: YamlNode
    anchor: str | None
    size_before: int
    key: YamlNode | None = None  # read, and waiting for its value
    height: int = 1
    merges: bool = False  # it has the key `<<`, without quotes


class _TreeBuilder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.documents: list[YamlNode] = []
        self.stack = [_Open(YamlNode(self.documents, path, 1, ""), None, 0)]
        self.anchors: dict[str, tuple[YamlNode, int, int]] = {}  # with its size and height
        self.size = 0  # characters, as if every alias were written out
        self.size_from_aliases = 0
        self.last_end = 0

    def place(self, value: Any, event: Any) -> YamlNode:
        """Add a value to the innermost open list or mapping."""
        parent = self.stack[-1]
        siblings, key, end = parent.node.value, parent.key, event.end_mark.index
        self.last_end = end
        if key is None:
            mark = event.start_mark
            node = YamlNode(value, self.path, mark.line + 1, parent.node.key, mark.index, end)
            if isinstance(siblings, list):
                siblings.append(node)
            elif isinstance(value, str):
                parent.key = node
                parent.merges |= value == _MERGE and not getattr(event, "style", None)
            else:
                raise node.error("a key must be text", "put it in quotes")
            return node
        name, entries = key.text(), parent.node.entries()
        if name in entries:
            raise key.error(f"`{name}` is given twice, first on line {entries[name].line}")
        entries[name] = node = YamlNode(value, self.path, key.line, name, key.start, end)
        parent.key = None
        return node

    def scalar(self, event: Any) -> None:
        text = event.value
        node = self.place(None if text in _NULLS and not event.style else text, event)
        self.size += len(text) + 1
        if event.anchor:
            self.anchors[event.anchor] = node, len(text) + 1, 0

    def start(self, event: Any) -> None:
        node = self.place([] if type(event) is yaml.SequenceStartEvent else {}, event)
        self.nest(node, 1)
        self.stack.append(_Open(node, event.anchor, self.size))
        self.size += 1

    def end(self, event: Any) -> None:
        closed = self.stack.pop()
        # A block ends with its last value; the parser's mark would take in the comments after it.
        if event.start_mark.index < event.end_mark.index:
            self.last_end = event.end_mark.index
        closed.node.end = self.last_end
        self.stack[-1].height = max(self.stack[-1].height, closed.height + 1)
        if closed.merges:
            entries = closed.node.entries()
            merged = entries.pop(_MERGE)
            for source in merged.value if isinstance(merged.value, list) else [merged]:
                for key, node in source.entries().items():
                    entries.setdefault(key, node)
        if closed.anchor:
            self.anchors[closed.anchor] = closed.node, self.size - closed.size_before, closed.height

    def alias(self, event: Any) -> None:
        if event.anchor not in self.anchors:
            raise self.place("", event).unknown("anchor", event.anchor, self.anchors)
        target, size, height = self.anchors[event.anchor]
        node = self.place(target.value, event)
        self.nest(node, height)
        self.stack[-1].height = max(self.stack[-1].height, height + 1)
        self.size += size
        self.size_from_aliases += size
        if self.size_from_aliases > MOST_CHARACTERS_FROM_ALIASES:
            limit = f"{MOST_CHARACTERS_FROM_ALIASES:,} characters"
            raise node.error(f"aliases expand past the limit of {limit}")

    def nest(self, node: YamlNode, height: int) -> None:
        if len(self.stack) - 1 + height > MOST_DEPTH:
            raise node.error(f"nested deeper than the limit of {MOST_DEPTH} levels")

    def build(self, text: str) -> None:
        handlers = {
            yaml.ScalarEvent: self.scalar,
            yaml.SequenceStartEvent: self.start,
            yaml.MappingStartEvent: self.start,
            yaml.SequenceEndEvent: self.end,
            yaml.MappingEndEvent: self.end,
            yaml.AliasEvent: self.alias,
        }
        for count, event in enumerate(iter(Loader(text).get_event, None)):
            if tag := getattr(event, "tag", None):
                raise self.place("", event).error(f"YAML tags such as `{tag}` have no use here")
            if handler := handlers.get(type(event)):
                handler(event)
            if count > MOST_VALUES:
                raise InputError(
                    f"more than the limit of {MOST_VALUES:,} values",
                    path=self.path,
                    hint="keep a large array in a .npy file",
                )


def parse_yaml(text: str, path: Path) -> YamlNode:
    builder = _TreeBuilder(path)
    try:
        builder.build(text)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, path) from error
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, max(text.find(chr(error.character)), 0)) + 1
        message = f"not valid YAML: it holds the control character U+{error.character:04X}"
        raise InputError(message, path=path, line=line) from error
    documents = [node for node in builder.documents if node.value is not None]
    if not documents:
        raise InputError("the file is empty", path=path, line=1)
    if len(documents) > 1:
        raise documents[1].error("a second YAML document starts here", "keep one to a file")
    return documents[0]


def versioned_fields(root: YamlNode, known: Collection[str], required: Collection[str]) -> Fields:
    """The top-level keys. The format is checked first, since a newer format may add keys."""
    stated = root.respelled(known).get("format")
    if stated is not None and stated.integer(least=1) > FORMAT:
        raise stated.error(
            f"the file has format {stated.value}, and this release reads format {FORMAT}",
            "upgrade caffe-conformance",
        )
    return root.fields(known, required)


def _syntax_error(error: yaml.MarkedYAMLError, text: str, path: Path) -> InputError:
    lines = text.split("\n")
    line = min(error.problem_mark.line + 1 if error.problem_mark else 1, len(lines))
    message = f"not valid YAML: {error.problem}"
    if error.context and error.context_mark:
        message += f", {error.context} that starts on line {error.context_mark.line + 1}"
    hint = None
    if lines[line - 1].lstrip(" ").startswith("\t"):
        hint = "indent with spaces, not tabs"
    elif lines[line - 1].startswith("```"):
        hint = "remove the Markdown fence"
    elif any(_NO_BREAK_SPACE in each for each in lines[max(line - 2, 0) : line]):
        hint = "replace the no-break spaces (U+00A0) here or on the line above with plain ones"
    elif "mapping values are not allowed" in message:
        hint = "check the indentation, and put text that holds `: ` in quotes"
    return InputError(message, path=path, line=line, hint=hint)
