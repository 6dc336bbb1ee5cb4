"""A stored blob's shape and values, as `Blob::FromProto` sees them."""

from dataclasses import dataclass

import numpy as np
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import DecodeError

from caffe_conformance.files.schema import message_class
from caffe_conformance.files.source import Message
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.limits import LEGACY_AXES

_VALUE_TYPES = {"data": "<f4", "double_data": "<f8", "diff": "<f4", "double_diff": "<f8"}
_RAW_TYPES = {0: "<f8", 1: "<f4", 2: "<f2"}  # by NVCaffe's `raw_data_type`


@dataclass(frozen=True, eq=False)
class StoredBlob:
    shape: Shape
    legacy: bool  # the shape is `num`, `channels`, `height` and `width`
    values: Array  # flat and read-only, in the file's precision
    gradient_count: int
    has_raw_data: bool  # NVCaffe's own field for the values


class MixedEncoding(Exception):
    """A list is partly packed and partly not. Decoding in bulk loses the order of the parts."""


def take_blob(blob: Message, dialect: Dialect) -> StoredBlob:
    """Move the values out of a blob, whether or not it was decoded in bulk."""
    in_bulk = blob.DESCRIPTOR.fields_by_name["data"].type == FieldDescriptor.TYPE_BYTES
    runs = {name: b"".join(getattr(blob, name)) if in_bulk else b"" for name in _VALUE_TYPES}
    has_raw_data = blob.HasField("raw_data")
    reads_raw_data = any(extension.reads_raw_data for extension in dialect.extensions)
    raw = _raw_values(blob) if has_raw_data and reads_raw_data else None
    for name in (*(_VALUE_TYPES if in_bulk else ()), "raw_data", "raw_diff"):
        blob.ClearField(name)
    # What is left is small, unless its writer stored the values one to a record.
    rest = message_class("BlobProto", dialect).FromString(blob.SerializeToString())
    lists = {name: _values(runs[name], rest, name) for name in _VALUE_TYPES}
    values = lists["double_data"] if lists["double_data"].size else lists["data"]
    return StoredBlob(
        shape=stored_shape(rest),
        legacy=_is_legacy(rest),
        values=values if values.size or raw is None else raw,
        gradient_count=lists["double_diff"].size or lists["diff"].size,
        has_raw_data=has_raw_data and raw is None,
    )


def blob_array(blob: Message) -> Array:
    """A blob that was not decoded in bulk, in the shape that it declares."""
    return as_float32(np.array(blob.double_data or blob.data)).reshape(stored_shape(blob))


def value_count(blob: Message) -> int:
    return len(blob.double_data or blob.data)


def stored_shape(blob: Message) -> Shape:
    if _is_legacy(blob):
        return tuple(getattr(blob, axis) for axis in LEGACY_AXES)
    return tuple(blob.shape.dim)


def as_float32(values: Array) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):
        return values.astype(np.float32, copy=False)


def _is_legacy(blob: Message) -> bool:
    return any(map(blob.HasField, LEGACY_AXES))


def _raw_values(blob: Message) -> Array | None:
    dtype = _RAW_TYPES.get(blob.raw_data_type)
    return None if dtype is None else _unpacked(blob.raw_data, dtype, "raw_data")


def _values(run: bytes, rest: Message, name: str) -> Array:
    dtype, single = _VALUE_TYPES[name], getattr(rest, name)
    if run and single:
        raise MixedEncoding
    return np.fromiter(single, dtype, len(single)) if single else _unpacked(run, dtype, name)


def _unpacked(run: bytes, dtype: str, name: str) -> Array:
    if len(run) % np.dtype(dtype).itemsize:
        raise DecodeError(f"`{name}` ends in the middle of a number")
    return np.frombuffer(run, dtype)
