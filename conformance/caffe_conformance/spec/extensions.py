"""The layers that forks add to Caffe. An extension is named after a dialect: `ssd+yolo`.

Each file in forks/ holds the record of one extension.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Extension:
    name: str
    summary: str
    adds: str = ""  # what it adds, in Markdown, for the manual
    repository: str = ""
    commit: str = ""
    # Types that other extensions define too, each with what it computes here.
    contested: tuple[tuple[str, str], ...] = ()
    derived: bool = False  # described from its source code, with no recording of a real build
    reads_raw_data: bool = False  # its caffemodels may keep their values in `raw_data`
    # It gives another Caffe's layer a new meaning, and has no type or field to be known by.
    is_silent: bool = False
    # The base dialect from which it takes types. A net that needs no more is that dialect's.
    builds_on: str = ""
    schema: str = ""  # the fields that it adds, in the notation of files/schema/caffe.txt
    # The rest is set only for a user's own layers.
    path: Path | None = None
    contents: Any = None

    @property
    def module(self) -> str:
        """The name of its record's file, and of its module in each package that has forks."""
        return self.name.replace("-", "_")

    def types_contested_with(self, other: "Extension") -> list[str]:
        return sorted(dict(self.contested).keys() & dict(other.contested).keys())


def _read(path: Path) -> Extension:
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    contested = tuple(fields.pop("contested", {}).items())
    return Extension(path.stem.replace("_", "-"), contested=contested, **fields)


EXTENSIONS = {
    extension.name: extension
    for extension in map(_read, sorted(Path(__file__).with_name("forks").glob("*.toml")))
}
# Those that a type or a field which a dialect lacks can point to.
NAMED_BY_NETS = tuple(extension for extension in EXTENSIONS.values() if not extension.is_silent)
