"""A `cc.Layer`'s `fields` as a schema, and a layer's block as plain Python values."""

import re
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import quote

from caffe_conformance.files.schema import schema_of
from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import INT_MAX
from caffe_conformance.spec.user_layer import Layer

_SCALARS = {bool: "bool", int: "int32", float: "float", str: "string"}
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_FORMS = (
    'a field is a default (`1`, `0.5`, `True`, `"text"`), a repeated type (`[float]`), '
    'a tuple of choices (`("MAX", "AVE")`) or a dict of fields'
)


def block_of(declared: type[Layer], replaced: LayerType | None) -> str:
    """The class's own choice, or the block of the type that it replaces, or one named after it."""
    name = declared.type or declared.__name__
    inherited = replaced.blocks[0] if replaced and replaced.blocks else ""
    return declared.block or inherited or f"{_WORD_START.sub('_', name).lower()}_param"


def schema_text(blocks: Mapping[type[Layer], str], path: Path) -> str:
    """The classes' fields, in the form of an extension's schema."""
    fields: dict[str, dict[str, Any]] = {}
    for declared, block in blocks.items():
        if not isinstance(declared.fields, Mapping):
            raise InputError(f"`{declared.__name__}.fields` is not a dict", path=path, hint=_FORMS)
        stock = schema_of(CAFFE_1_0).messages["LayerParameter"].get(block)
        if stock and not block.endswith("_param"):
            raise InputError(f"`{block}` is one of Caffe's fields, not a block", path=path)
        fields.setdefault(block, {}).update(declared.fields)
    return "\n\n".join(_message("LayerParameter", fields, path))


def _message(name: str, fields: Mapping[str, Any], path: Path) -> list[str]:
    """The message, and then the messages and enums that it uses."""
    lines, inner = [f"message {name}"], []
    for field, value in fields.items():
        if not _is_name(field):
            raise InputError(f"`{field}` cannot be the name of a field", path=path)
        own_type = f"{name}_{field}"
        if isinstance(value, Mapping) and not value and field.endswith("filler"):
            lines.append(f"{field} FillerParameter")
        elif isinstance(value, Mapping):
            inner += _message(own_type, value, path)
            lines.append(f"{field} {own_type}")
        elif isinstance(value, tuple) and value and all(map(_is_name, value)):
            # Each enum has a message around it, since its values share that message's scope.
            values = (f"{number} {choice}" for number, choice in enumerate(dict.fromkeys(value)))
            inner.append("\n".join([f"enum {own_type}.Choice", *values]))
            lines.append(f"{field} {own_type}.Choice")
        elif isinstance(value, list) and value in [[each] for each in _SCALARS]:
            lines.append(f"{field} {_SCALARS[value[0]]}[]")
        elif type(value) in _SCALARS and (type(value) is not int or abs(value) <= INT_MAX):
            text = quote(value) if isinstance(value, str) else str(value).lower()
            lines.append(f"{field} {_SCALARS[type(value)]}" + f" = {text}" * bool(text))
        else:
            raise InputError(f"the field `{field}` cannot be {value!r}", path=path, hint=_FORMS)
    return ["\n".join(lines), *inner]


def _is_name(word: object) -> bool:
    return isinstance(word, str) and bool(_NAME.fullmatch(word))


def settings_of(block: Message) -> SimpleNamespace:
    def plain(field: Any, value: Any) -> Any:
        if field.message_type:
            return settings_of(value)
        return field.enum_type.values_by_number[value].name if field.enum_type else value

    settings = SimpleNamespace()
    for field in block.DESCRIPTOR.fields:
        value = getattr(block, field.name)
        repeated = hasattr(value, "extend")
        converted = [plain(field, each) for each in value] if repeated else plain(field, value)
        setattr(settings, field.name, converted)
    return settings
