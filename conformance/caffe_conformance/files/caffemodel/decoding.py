"""Turning a caffemodel's bytes into its stored layers and the net around them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from caffe_conformance.files.caffemodel.blobs import StoredBlob, take_blob
from caffe_conformance.files.schema import classes_of, in_bulk, message_class, schema_of, table
from caffe_conformance.files.source import Message
from caffe_conformance.spec.dialects import Dialect

# The fields that have the same number in every fork.
_COMMON_TO_FORKS = {
    "NetParameter": ("name", "input", "input_dim", "input_shape", "layer", "layers"),
    "LayerParameter": ("name", "type", "bottom", "top", "blobs"),
    "V1LayerParameter": ("name", "type", "bottom", "top", "blobs", "layer"),
    "V0LayerParameter": ("name", "type", "blobs"),
}


@dataclass(frozen=True, eq=False)
class StoredLayer:
    name: str
    bottoms: tuple[str, ...]
    tops: tuple[str, ...]
    blobs: tuple[StoredBlob, ...]
    # HDF5 only: each blob's position in its layer, since shared blobs are left out.
    positions: tuple[int, ...] | None = None


def parse_stored(data: bytes, dialect: Dialect, *, bulk: bool = True) -> Message:
    """The file as a message whose strings are bytes. Raises protobuf's DecodeError."""
    return _classes(dialect, bulk)("NetParameter").FromString(data)


def split_stored(stored: Message, dialect: Dialect) -> tuple[tuple[StoredLayer, ...], Message]:
    """The layers' blobs, which are moved out of `stored`, and a NetParameter of the rest."""
    layers = tuple(_take_layers(stored, dialect))
    if dialect.has_fork_weights:
        stored.DiscardUnknownFields()
    _escape_text(stored)
    net = message_class("NetParameter", dialect).FromString(stored.SerializePartialToString())
    return layers, net


@cache
def _classes(dialect: Dialect, bulk: bool) -> Callable[[str], type[Any]]:
    schema = in_bulk(schema_of(dialect.base)) if bulk else schema_of(dialect.base)
    kept = _COMMON_TO_FORKS if dialect.has_fork_weights else {}
    # Caffe's strings need not be UTF-8, and pure-Python protobuf refuses any that are not.
    messages = {
        name: {
            field.name: field._replace(type="bytes") if field.type == "string" else field
            for field in fields.values()
            if field.name in kept.get(name, fields)
        }
        for name, fields in schema.messages.items()
    }
    # NVCaffe's own fields are declared, so that they can be dropped without being copied.
    for field in table().messages["BlobProto"]:
        if field.name.startswith("raw_"):
            as_number = field.type in table().enums
            messages["BlobProto"][field.name] = field._replace(type="int32") if as_number else field
    return classes_of(schema._replace(messages=messages))


def _take_layers(stored: Message, dialect: Dialect) -> Iterator[StoredLayer]:
    for wiring in (*stored.layers, *stored.layer):
        holder = wiring.layer if hasattr(wiring, "layer") and wiring.HasField("layer") else wiring
        blobs = tuple(take_blob(blob, dialect) for blob in holder.blobs)
        holder.ClearField("blobs")
        if holder is wiring or holder.type != b"padding":
            bottoms, tops = tuple(map(as_text, wiring.bottom)), tuple(map(as_text, wiring.top))
            yield StoredLayer(as_text(holder.name), bottoms, tops, blobs)


def as_text(value: bytes) -> str:
    return value.decode(errors="backslashreplace")


def _escape_text(message: Message) -> None:
    for field, value in message.ListFields():
        repeated = hasattr(value, "extend")
        for index, item in enumerate(value if repeated else [value]):
            if field.message_type:
                _escape_text(item)
            elif isinstance(item, bytes) and repeated:
                value[index] = as_text(item).encode()
            elif isinstance(item, bytes):
                setattr(message, field.name, as_text(item).encode())
