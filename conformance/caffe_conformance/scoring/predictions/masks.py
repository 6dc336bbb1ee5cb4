"""Labels for segmentation: a folder of PNG images whose pixels are class indices."""

import struct
import zlib
from pathlib import Path

import numpy as np

from caffe_conformance.files.data.arrays import Spool
from caffe_conformance.files.data.images import PNG_SIGNATURE, decode_image, image_bytes
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import shape_text

_DEPTH_AT, _COLOUR_TYPE_AT = 24, 25
_GREY, _PALETTE = 0, 3
_CHUNK_START = struct.Struct(">I4s")
_CHECKSUM_BYTES = 4


def read_masks(paths: list[Path]) -> Array:
    """N x H x W."""
    spool = Spool()
    for path in paths:
        mask = _read_mask(path)[None].astype(np.uint16)
        if not spool.accepts(mask):
            own, first = shape_text(mask.shape[1:]), shape_text(spool.shape[1:])
            raise InputError(f"the mask is {own}, and {paths[0].name} is {first}", path=path)
        spool.append(mask)
    return spool.mapped()


def _read_mask(path: Path) -> Array:
    data, image = image_bytes(path), None
    if data.startswith(PNG_SIGNATURE) and len(data) > _COLOUR_TYPE_AT:
        depth, colour_type = data[_DEPTH_AT], data[_COLOUR_TYPE_AT]
        readable = _with_grey_palette(data) if colour_type == _PALETTE else data
        image = decode_image(readable, colour=None)
    if image is None:
        raise InputError("is damaged, or is no PNG image", path=path)
    if (image[:, :, :3] != image[:, :, :1]).any():
        hint = "save each mask as grey or with a palette, so that a pixel is a class index"
        raise InputError("is a colour image, not a mask of class indices", path=path, hint=hint)
    # The decoder stretches grey values of 1, 2 or 4 bits to the range of 8.
    stretch = 255 // (2**depth - 1) if colour_type == _GREY and depth < 8 else 1
    return image[:, :, 0] // stretch


def _with_grey_palette(data: bytes) -> bytes:
    """OpenCV returns a palette's colours. If colour i is the grey i, they are the indices."""
    start = len(PNG_SIGNATURE)
    while start + _CHUNK_START.size <= len(data):
        length, kind = _CHUNK_START.unpack_from(data, start)
        end = start + _CHUNK_START.size + length + _CHECKSUM_BYTES
        if kind == b"PLTE":
            greys = np.arange(2 ** min(data[_DEPTH_AT], 8), dtype=np.uint8).repeat(3).tobytes()
            checksum = zlib.crc32(kind + greys).to_bytes(_CHECKSUM_BYTES)
            chunk = _CHUNK_START.pack(len(greys), kind) + greys + checksum
            return data[:start] + chunk + data[end:]
        start = end
    return data
