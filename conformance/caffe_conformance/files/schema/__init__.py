"""Caffe's file format: the table in caffe.txt, and protobuf classes made from it at run time.

An extension's record in spec/forks/ holds the fields that it adds. Those fields have no numbers:
the forks' numbers clash, so their settings are read from text and never from a caffemodel.
"""

from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

from caffe_conformance.spec.dialects import DIALECTS, Dialect
from caffe_conformance.spec.extensions import NAMED_BY_NETS, Extension

# The forks whose fields are in the table, so that a hint can name them. No net is checked as one.
OTHER_FORKS = {"nvcaffe": "NVIDIA's fork (nvcaffe)", "intel": "Intel's fork (intel)"}
_ALL_FORMATS = (*DIALECTS, *OTHER_FORKS)
# Above every number in caffe.txt, and above the range that protobuf reserves.
_FIRST_EXTENSION_NUMBER = 20_000

_PACKAGE = "caffe"
_Proto = descriptor_pb2.FieldDescriptorProto
_SCALARS = {
    "bool": _Proto.TYPE_BOOL,
    "bytes": _Proto.TYPE_BYTES,
    "double": _Proto.TYPE_DOUBLE,
    "float": _Proto.TYPE_FLOAT,
    "int32": _Proto.TYPE_INT32,
    "int64": _Proto.TYPE_INT64,
    "string": _Proto.TYPE_STRING,
    "uint32": _Proto.TYPE_UINT32,
}


class Field(NamedTuple):
    number: int
    name: str
    type: str  # a scalar type, or the name of a message or an enum
    repeated: bool
    packed: bool
    required: bool
    default: str
    dialects: tuple[str, ...]


class EnumValue(NamedTuple):
    number: int
    name: str
    dialects: tuple[str, ...]


class SchemaTable(NamedTuple):
    """All five dialects at once. A name appears twice where they define it differently."""

    messages: Mapping[str, list[Field]]
    enums: Mapping[str, list[EnumValue]]


class Schema(NamedTuple):
    """One dialect's fields and enum values, each by name."""

    messages: Mapping[str, Mapping[str, Field]]
    enums: Mapping[str, Mapping[str, int]]


@cache
def table() -> SchemaTable:
    _legend, blocks = Path(__file__).with_name("caffe.txt").read_text("utf-8").split("\n\n", 1)
    return _parse(blocks)


@cache
def extension_table(extension: Extension) -> SchemaTable:
    return _parse(extension.schema)


def _parse(text: str) -> SchemaTable:
    messages: dict[str, list[Field]] = {}
    enums: dict[str, list[EnumValue]] = {}
    for block in filter(None, text.split("\n\n")):
        heading, *lines = block.splitlines()
        kind, name = heading.split()
        if kind == "message":
            messages[name] = [_field(line) for line in lines]
        else:
            enums[name] = [_enum_value(line) for line in lines]
    return SchemaTable(messages, enums)


@cache
def schema_of(dialect: Dialect) -> Schema:
    base = dialect.base_name
    messages = {
        name: {field.name: field for field in fields if base in field.dialects}
        for name, fields in table().messages.items()
    }
    enums = {
        name: {value.name: value.number for value in values if base in value.dialects}
        for name, values in table().enums.items()
    }
    messages = {name: fields for name, fields in messages.items() if fields}
    numbers = count(_FIRST_EXTENSION_NUMBER)
    for added in map(extension_table, dialect.extensions):
        # A block that the dialect has already keeps its own message, which gains the fields.
        renamed: dict[str, str] = {}
        for name, fields in added.messages.items():
            own = messages.setdefault(renamed.get(name, name), {})
            for field in fields:
                kept = own.setdefault(field.name, field._replace(number=next(numbers)))
                if kept.type in messages:
                    renamed[field.type] = kept.type
        for name, values in added.enums.items():
            enums.setdefault(name, {}).update((value.name, value.number) for value in values)
    return Schema(messages, {name: values for name, values in enums.items() if values})


def extensions_with_field(message: str, field: str) -> list[Extension]:
    return [
        extension
        for extension in NAMED_BY_NETS
        if any(row.name == field for row in extension_table(extension).messages.get(message, ()))
    ]


def dialects_with_field(message: str, field: str) -> tuple[str, ...]:
    rows = [row for row in table().messages.get(message, ()) if row.name == field]
    return tuple(name for name in _ALL_FORMATS if any(name in row.dialects for row in rows))


def dialects_with_value(enum: str, value: str) -> tuple[str, ...]:
    rows = [row for row in table().enums.get(enum, ()) if row.name == value]
    return tuple(name for name in _ALL_FORMATS if any(name in row.dialects for row in rows))


@cache
def message_class(name: str, dialect: Dialect) -> type[Any]:
    """The protobuf class of a message, such as `LayerParameter`."""
    return _class_in(_pool(dialect), name)


def classes_of(schema: Schema) -> Callable[[str], type[Any]]:
    """Protobuf classes for an altered schema, by message name."""
    return partial(_class_in, _new_pool(schema))


def in_bulk(schema: Schema) -> Schema:
    """With a blob's lists of values declared as runs of bytes.

    The encoding is the same, and NumPy can take a run whole where Python would box each number.
    """
    blob = {
        name: field._replace(type="bytes", packed=False) if field.packed else field
        for name, field in schema.messages["BlobProto"].items()
    }
    return schema._replace(messages={**schema.messages, "BlobProto": blob})


def _class_in(pool: Any, name: str) -> type[Any]:
    return message_factory.GetMessageClass(pool.FindMessageTypeByName(f"{_PACKAGE}.{name}"))


def _words_and_dialects(line: str) -> tuple[list[str], tuple[str, ...]]:
    definition, _, dialects = line.partition("@")
    return definition.split(), tuple(dialects.split()) or _ALL_FORMATS


def _field(line: str) -> Field:
    words, dialects = _words_and_dialects(line)
    number = int(words.pop(0)) if words[0].isdigit() else 0
    name, declared, *default = words
    return Field(
        number=number,
        name=name,
        type=declared.partition("[")[0].removesuffix("!"),
        repeated=declared.endswith("]"),
        packed=declared.endswith("[packed]"),
        required=declared.endswith("!"),
        default=unquote(default[-1]) if default else "",
        dialects=dialects,
    )


def _enum_value(line: str) -> EnumValue:
    (number, name), dialects = _words_and_dialects(line)
    return EnumValue(int(number), name, dialects)


@cache
def _pool(dialect: Dialect) -> Any:
    return _new_pool(schema_of(dialect))


def _new_pool(schema: Schema) -> Any:
    # Each schema has its own pool, because dialects give one name or number to different things.
    file = descriptor_pb2.FileDescriptorProto(name="caffe.proto", package=_PACKAGE)
    messages = {name: file.message_type.add(name=name) for name in schema.messages}
    for name, values in schema.enums.items():
        owner, _, short_name = name.rpartition(".")
        if owner and owner not in messages:
            messages[owner] = file.message_type.add(name=owner)
        enum = (messages[owner] if owner else file).enum_type.add(name=short_name)
        for value, number in values.items():
            enum.value.add(name=value, number=number)
    for name, fields in schema.messages.items():
        for field in fields.values():
            _describe(field, messages[name].field.add(), schema)
    pool = descriptor_pool.DescriptorPool()
    pool.AddSerializedFile(file.SerializeToString())
    return pool


def _describe(field: Field, proto: Any, schema: Schema) -> None:
    proto.name = field.name
    proto.number = field.number
    if field.repeated:
        proto.label = _Proto.LABEL_REPEATED
    else:
        proto.label = _Proto.LABEL_REQUIRED if field.required else _Proto.LABEL_OPTIONAL
    if field.type in _SCALARS:
        proto.type = _SCALARS[field.type]
    else:
        proto.type = _Proto.TYPE_ENUM if field.type in schema.enums else _Proto.TYPE_MESSAGE
        proto.type_name = f".{_PACKAGE}.{field.type}"
    if field.default:
        proto.default_value = field.default
    if field.packed:
        proto.options.packed = True
