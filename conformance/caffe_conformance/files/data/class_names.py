"""The names of a model's classes: one a line, or SSD's label map."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from caffe_conformance.files.access import read_text
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import MIB

OWN_LIST = "the model's own list of classes"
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


def detector_classes(
    file: Path, known: Sequence[ClassName], classes: int, background: int
) -> Sequence[ClassName]:
    """With a detector's own labels. labelImg's list, like most, leaves the background out."""
    foreground = [label for label in range(classes) if label != background]
    if len(known) == len(foreground) and not any(each.is_numbered for each in known):
        known = [each._replace(label=n) for each, n in zip(known, foreground, strict=True)]
    require_count(file, known, classes, background)
    return known


def require_count(
    file: Path, known: Sequence[ClassName], classes: int, background: int | None = None
) -> None:
    """A label map may leave classes out. In a plain list, that would shift the others."""
    count = max(each.label for each in known) + 1
    if count > classes or (count < classes and not known[0].is_numbered):
        including = " with its background" * (background is not None and background < classes)
        message = f"names {count:,} classes, and the net has {classes:,}{including}"
        raise InputError(message, path=file, hint=f"give {OWN_LIST}")


def read_class_names(path: Path) -> dict[int, str]:
    return {each.label: each.shown for each in read_class_list(path)}
