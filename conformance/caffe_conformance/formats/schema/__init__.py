"""Caffe's file format: the table in caffe.txt, and protobuf classes made from it at run time."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

from caffe_conformance.spec.dialects import Dialect

# Every dialect whose format we know. The last two can be named in a hint, but not checked against.
FORMAT_DIALECTS = ("caffe-1.0", "caffe-master", "ssd", "nvcaffe", "intel")

# Where NVCaffe keeps a blob's values.
RAW_FIELDS = ("raw_data", "raw_diff")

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


class Table(NamedTuple):
    """All five dialects at once. A name appears twice where they define it differently."""

    messages: Mapping[str, list[Field]]
    enums: Mapping[str, list[EnumValue]]


class Schema(NamedTuple):
    """One dialect's fields and enum values, each by name."""

    messages: Mapping[str, Mapping[str, Field]]
    enums: Mapping[str, Mapping[str, int]]


@cache
def table() -> Table:
    messages: dict[str, list[Field]] = {}
    enums: dict[str, list[EnumValue]] = {}
    text = Path(__file__).with_name("caffe.txt").read_text(encoding="utf-8")
    for block in text.split("\n\n")[1:]:
        heading, *lines = block.splitlines()
        kind, name = heading.split()
        if kind == "message":
            messages[name] = [_field(line) for line in lines]
        else:
            enums[name] = [_enum_value(line) for line in lines]
    return Table(messages, enums)


@cache
def schema_of(dialect: Dialect) -> Schema:
    messages = {
        name: {field.name: field for field in fields if dialect.name in field.dialects}
        for name, fields in table().messages.items()
    }
    enums = {
        name: {value.name: value.number for value in values if dialect.name in value.dialects}
        for name, values in table().enums.items()
    }
    return Schema(
        {name: fields for name, fields in messages.items() if fields},
        {name: values for name, values in enums.items() if values},
    )


def dialects_with_field(message: str, field: str) -> tuple[str, ...]:
    rows = [row for row in table().messages[message] if row.name == field]
    return tuple(name for name in FORMAT_DIALECTS if any(name in row.dialects for row in rows))


def dialects_with_value(enum: str, value: str) -> tuple[str, ...]:
    rows = [row for row in table().enums[enum] if row.name == value]
    return tuple(name for name in FORMAT_DIALECTS if any(name in row.dialects for row in rows))


@cache
def message_class(name: str, dialect: Dialect, *, bulk: bool = False) -> type[Any]:
    """The protobuf class of a message, such as `LayerParameter`.

    With `bulk`, a blob's lists of values are declared as runs of bytes. The encoding is the same,
    and NumPy can take a run whole where Python would box each of its numbers. RAW_FIELDS are
    declared too, so that they can be dropped without being copied.
    """
    descriptor = _pool(dialect, bulk).FindMessageTypeByName(f"{_PACKAGE}.{name}")
    return message_factory.GetMessageClass(descriptor)


def _words_and_dialects(line: str) -> tuple[list[str], tuple[str, ...]]:
    definition, _, dialects = line.partition("@")
    return definition.split(), tuple(dialects.split()) or FORMAT_DIALECTS


def _field(line: str) -> Field:
    (number, name, declared, *default), dialects = _words_and_dialects(line)
    return Field(
        number=int(number),
        name=name,
        type=declared.partition("[")[0].removesuffix("!"),
        repeated=declared.endswith("]"),
        packed=declared.endswith("[packed]"),
        required=declared.endswith("!"),
        default=default[-1] if default else "",
        dialects=dialects,
    )


def _enum_value(line: str) -> EnumValue:
    (number, name), dialects = _words_and_dialects(line)
    return EnumValue(int(number), name, dialects)


@cache
def _pool(dialect: Dialect, bulk: bool) -> Any:
    # A pool of its own, because dialects give one name and one number to different things.
    schema = schema_of(dialect)
    file = descriptor_pb2.FileDescriptorProto(name=f"{dialect.name}.proto", package=_PACKAGE)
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
            as_bytes = bulk and name == "BlobProto" and field.packed
            declared = field._replace(type="bytes", packed=False) if as_bytes else field
            _describe(declared, messages[name].field.add(), schema)
    for field in table().messages["BlobProto"]:
        if bulk and field.name in RAW_FIELDS:
            _describe(field, messages["BlobProto"].field.add(), schema)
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
