"""The names of a model's classes: one a line, or SSD's label map."""

import re
from pathlib import Path
from typing import NamedTuple

from caffe_conformance.files.access import read_text
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import MIB

_ITEM = re.compile(r"\bitem\s*:?\s*\{([^{}]*)\}")
_FIELD = re.compile(r"""(\w+)\s*:\s*(?:"([^"]*)"|'([^']*)'|([0-9]{1,10}))""")


class ClassName(NamedTuple):
    label: int
    name: str  # as annotations write it
    display_name: str = ""
    is_numbered: bool = False  # the file states the label, where a plain list counts its lines

    @property
    def shown(self) -> str:
        return self.display_name or self.name


def read_class_list(path: Path) -> list[ClassName]:
    text = read_text(path, 16 * MIB)
    names = []
    for item in _ITEM.findall(re.sub(r"(?m)^[ \t]*#.*", "", text)):
        fields = {name: "".join(value) for name, *value in _FIELD.findall(item)}
        if not fields.get("label", "").isdecimal():
            raise InputError("an `item` of the label map has no `label`", path=path)
        texts = fields.get("name", ""), fields.get("display_name", "")
        names.append(ClassName(int(fields["label"]), *texts, is_numbered=True))
    lines = enumerate(text.rstrip().splitlines())
    if not (names := names or [ClassName(label, line.strip()) for label, line in lines]):
        raise InputError("holds no names", path=path, hint="write one class name a line")
    return names


def read_class_names(path: Path) -> dict[int, str]:
    return {each.label: each.shown for each in read_class_list(path)}
