"""A YAML value that knows where it was written, and is read as the type its reader asks for.

Scalars stay text until then. So `1e-6` and `nan` are numbers where a number belongs, and a
layer called `no` or `1` keeps its name.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import INT_MAX
from caffe_conformance.spec.text import suggest

_LONGEST_QUOTE = 60
_INTEGER = re.compile(r"[-+]?[0-9]{1,30}")
_FRACTION = re.compile(r"([-+]?[0-9]{1,30}) */ *(0*[1-9][0-9]{0,30})")
_DOTTED = re.compile(r"([-+]?)\.(inf|nan)", re.IGNORECASE)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(slots=True, eq=False)
class YamlNode:
    value: "str | list[YamlNode] | dict[str, YamlNode] | None"
    path: Path
    line: int
    key: str  # the nearest key above it, for messages
    # Its place in the text. In a mapping, it starts at its key.
    start: int = 0
    end: int = 0

    def error(self, message: str, hint: str | None = None) -> InputError:
        return InputError(message, path=self.path, line=self.line, hint=hint)

    def unknown(self, kind: str, name: str, choices: Collection[str]) -> InputError:
        name = _shortened(name)
        return self.error(f"unknown {kind} `{name}`", suggest(name, choices))

    def needs(self, kind: str, hint: str | None = None) -> InputError:
        if isinstance(self.value, str):
            found = f"`{_shortened(self.value)}`"
        elif self.value is None:
            found = "nothing"
        else:
            found = "a list" if isinstance(self.value, list) else "a mapping"
        subject = f"`{self.key}`" if self.key else "the file"
        return self.error(f"{subject} needs {kind}, but has {found}", hint)

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.needs("text", "put it in quotes" if self.value else None)
        return self.value

    def choice(self, kind: str, choices: Collection[str]) -> str:
        if (name := _spelled_as(self.text(), choices)) not in choices:
            raise self.unknown(kind, name, choices)
        return name

    def flag(self) -> bool:
        if not isinstance(self.value, str) or self.value.lower() not in _FLAGS:
            raise self.needs("true or false")
        return _FLAGS[self.value.lower()]

    def integer(self, least: int = -INT_MAX - 1, most: int = INT_MAX) -> int:
        if not isinstance(self.value, str) or not _INTEGER.fullmatch(self.value):
            raise self.needs("a whole number")
        if not least <= (number := int(self.value)) <= most:
            raise self.needs(f"a whole number from {least:,} to {most:,}")
        return number

    def number(self) -> float:
        """A decimal, a fraction such as 2/3, or nan and inf with or without YAML's dot."""
        if not isinstance(self.value, str):
            raise self.needs("a number")
        try:
            return float(self.value)
        except ValueError:
            if fraction := _FRACTION.fullmatch(self.value):
                return int(fraction[1]) / int(fraction[2])
            if dotted := _DOTTED.fullmatch(self.value):
                return float(dotted[1] + dotted[2])
            raise self.needs("a number", "write it as 0.25, 1/4, 1e-6, nan or -inf") from None

    def items(self) -> "list[YamlNode]":
        if not isinstance(self.value, list):
            raise self.needs("a list", "write it in brackets, as [a, b]")
        return self.value

    def names(self) -> "list[YamlNode]":
        """A list, where a single name may stand without its brackets."""
        return [self] if isinstance(self.value, str) else self.items()

    def entries(self) -> "dict[str, YamlNode]":
        """A mapping whose keys are the author's own."""
        if not isinstance(self.value, dict):
            raise self.needs("a mapping")
        return self.value

    def respelled(self, known: Collection[str]) -> "dict[str, YamlNode]":
        """The entries, with each key that is one of `known` spelled as it is there."""
        entries: dict[str, YamlNode] = {}
        for key, node in self.entries().items():
            if (name := _spelled_as(key, known)) in entries:
                raise node.error(f"`{name}` is given twice, first on line {entries[name].line}")
            entries[name] = node
        return entries

    def fields(self, known: Collection[str], required: Collection[str] = ()) -> "Fields":
        """A mapping whose keys are ours. A key with no value counts as left out."""
        entries = self.respelled(known)
        for key, node in entries.items():
            if key not in known and " " in key and node.value is None:
                hint = "inside braces, put text that holds a comma in quotes"
                raise node.error(f"unknown key `{_shortened(key)}`", hint)
            if key not in known:
                raise node.unknown("key", key, known)
        fields = {key: node for key, node in entries.items() if node.value is not None}
        for key in required:
            if key not in fields:
                raise self.error(f"`{key}` is missing")
        return fields

    def file(self) -> Path:
        """The file that this names. A case never reaches outside the folder that holds it."""
        name = Path(self.text().replace("\\", "/"))
        if name.is_absolute() or ".." in name.parts:
            raise self.needs("a file in the case file's own folder or below it")
        path = self.path.parent / name
        try:
            if path.is_file():
                return path
            neighbours = sorted(entry.name for entry in path.parent.iterdir())
        except (OSError, ValueError):
            neighbours = []
        raise self.unknown("file", self.text(), neighbours)


Fields = Mapping[str, YamlNode]


def _spelled_as(word: str, known: Collection[str]) -> str:
    """The known name that `word` spells in any letter case and separators, or else `word`."""
    if word in known:
        return word
    folded = _folded(word)
    return next((name for name in known if _folded(name) == folded), word)


def _folded(word: str) -> list[str]:
    return word.casefold().replace("-", " ").replace("_", " ").split()


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
