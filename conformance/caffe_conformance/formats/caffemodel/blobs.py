"""A stored blob's shape and values, as `Blob::FromProto` sees them."""

from dataclasses import dataclass

import numpy as np
from google.protobuf.message import DecodeError

from caffe_conformance.formats.schema import RAW_FIELDS, message_class
from caffe_conformance.formats.source import Message
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.limits import LEGACY_AXES

_VALUE_TYPES = {"data": "<f4", "double_data": "<f8", "diff": "<f4", "double_diff": "<f8"}


@dataclass(frozen=True, eq=False)
class StoredBlob:
    shape: Shape
    legacy: bool  # the shape is `num`, `channels`, `height` and `width`
    values: Array  # flat and read-only, in the file's precision
    gradient_count: int
    has_raw_data: bool  # NVCaffe's own field for the values


def take_blob(bulk: Message, dialect: Dialect) -> StoredBlob:
    """Move the values out of a blob that was decoded in bulk."""
    runs = {name: b"".join(getattr(bulk, name)) for name in _VALUE_TYPES}
    has_raw_data = bulk.HasField("raw_data")
    for name in (*_VALUE_TYPES, *RAW_FIELDS):
        bulk.ClearField(name)
    # What is left is small, unless its writer stored the values one to a record.
    rest = message_class("BlobProto", dialect).FromString(bulk.SerializeToString())
    lists = {name: _values(runs[name], rest, name) for name in _VALUE_TYPES}
    return StoredBlob(
        shape=stored_shape(rest),
        legacy=_is_legacy(rest),
        values=lists["double_data"] if lists["double_data"].size else lists["data"],
        gradient_count=lists["double_diff"].size or lists["diff"].size,
        has_raw_data=has_raw_data,
    )


def stored_shape(blob: Message) -> Shape:
    if _is_legacy(blob):
        return tuple(getattr(blob, axis) for axis in LEGACY_AXES)
    return tuple(blob.shape.dim)


def as_float32(values: Array) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):
        return values.astype(np.float32, copy=False)


def _is_legacy(blob: Message) -> bool:
    return any(map(blob.HasField, LEGACY_AXES))


def _values(run: bytes, rest: Message, name: str) -> Array:
    dtype = np.dtype(_VALUE_TYPES[name])
    if len(run) % dtype.itemsize:
        raise DecodeError(f"`{name}` ends in the middle of a number")
    packed, single = np.frombuffer(run, dtype), getattr(rest, name)
    return np.concatenate([packed, np.fromiter(single, dtype, len(single))]) if single else packed
