"""The names of a model's classes: one a line, or SSD's label map."""

import re
from pathlib import Path

from caffe_conformance.files.access import read_text
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import MIB

_ITEM = re.compile(r"\bitem\s*:?\s*\{([^{}]*)\}")
_FIELD = re.compile(r"""(\w+)\s*:\s*(?:"([^"]*)"|'([^']*)'|([0-9]{1,10}))""")


def read_class_names(path: Path) -> dict[int, str]:
    text = read_text(path, 16 * MIB)
    names = {}
    for item in _ITEM.findall(re.sub(r"(?m)^\s*#.*", "", text)):
        fields = {name: "".join(value) for name, *value in _FIELD.findall(item)}
        if not fields.get("label", "").isdecimal():
            raise InputError("an `item` of the label map has no `label`", path=path)
        names[int(fields["label"])] = fields.get("display_name") or fields.get("name", "")
    names = names or dict(enumerate(line.strip() for line in text.rstrip().splitlines()))
    if not names:
        raise InputError("holds no names", path=path, hint="write one class name a line")
    return names
