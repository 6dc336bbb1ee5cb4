"""Mean files: one serialised blob, as `compute_image_mean` writes."""

import math
from pathlib import Path

from google.protobuf.message import DecodeError

from caffe_conformance.files.access import read_bytes
from caffe_conformance.files.caffemodel.blobs import blob_array, stored_shape, value_count
from caffe_conformance.files.schema import message_class
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import MIB
from caffe_conformance.spec.text import shape_text

_MOST_BYTES = 256 * MIB


def read_mean(path: Path, dialect: Dialect) -> Array:
    """C x H x W. Caffe takes the first axis for a batch, and pads missing axes at the end."""
    data = read_bytes(path, _MOST_BYTES)
    hint = "a mean file is one blob, as Caffe's compute_image_mean writes it"
    try:
        blob = message_class("BlobProto", dialect.base).FromString(data)
    except DecodeError as error:
        raise InputError("is damaged, or is no mean file", path=path, hint=hint) from error
    shape, count = stored_shape(blob), value_count(blob)
    if not 1 <= len(shape) <= 4 or min(shape) < 1:
        raise InputError("is damaged, or is no mean file", path=path, hint=hint)
    if math.prod(shape) != count:
        message = f"has {count:,} values for a mean of {shape_text(shape)}"
        raise InputError(message, path=path, hint=hint)
    first: Array = blob_array(blob).reshape((*shape, 1, 1, 1)[:4])[0]
    return first


def mean_shape_of(path: Path, dialect: Dialect) -> Shape | None:
    """None unless the file is a whole mean file."""
    try:
        return read_mean(path, dialect).shape
    except InputError:
        return None
