"""Encoding a caffemodel in parts, so that a blob's values are never copied."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from caffe_conformance.files.schema import message_class
from caffe_conformance.files.source import Message
from caffe_conformance.files.wire_format import Chunks, delimited_field
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.dialects import Dialect

SavedLayer: TypeAlias = tuple[Message, Sequence[Array]]


def encoded_net(
    layers: Iterable[SavedLayer], base: Dialect, name: str | None = None
) -> Iterator[bytes | memoryview]:
    header = message_class("NetParameter", base)(name=name)
    yield header.SerializeToString()
    for message, blobs in layers:
        yield from _field(header, "layer", _encoded_layer(message, blobs, base))


def _encoded_layer(message: Message, blobs: Sequence[Array], base: Dialect) -> Chunks:
    # The forks' field numbers clash, so an extension's settings are left to the prototxt.
    layer = message_class("LayerParameter", base).FromString(message.SerializePartialToString())
    layer.DiscardUnknownFields()
    layer.ClearField("blobs")
    parts: Chunks = [layer.SerializePartialToString()]
    for array in blobs:
        blob = message_class("BlobProto", base)()
        if np.ndim(array):  # Caffe gives a scalar no shape, and OpenCV refuses an empty one
            blob.shape.dim.extend(np.shape(array))
        values = np.ascontiguousarray(array, "<f4").reshape(-1).view(np.uint8).data
        parts += _field(layer, "blobs", [*_field(blob, "data", [values]), blob.SerializeToString()])
    return parts


def _field(owner: Message, name: str, parts: Chunks) -> Chunks:
    return delimited_field(owner.DESCRIPTOR.fields_by_name[name].number, parts)
