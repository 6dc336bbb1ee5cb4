"""Where a binary file's outermost records end, which protobuf's decoder does not say."""

from collections.abc import Iterator
from enum import Enum, auto
from mmap import mmap
from typing import NamedTuple

from caffe_conformance.files.wire_format import length_prefix

MOST_RECORDS = 200_000

_VARINT, _LENGTH_FIRST, _GROUP_END = 0, 2, 4
_FIXED_SIZES = {1: 8, 5: 4}
_LONGEST_VARINT = 10
# By the number of `layer` and of `layers` in a net, the number of their `blobs`.
_BLOBS_OF_LAYER = {100: 7, 2: 6}
_RAW_DATA = 12
_PLAIN_VALUES = (5, 8)  # a blob's `data` and `double_data`


class Ending(Enum):
    WHOLE = auto()  # or else malformed in a way that is the decoder's to judge
    STOPS_EARLY = auto()  # C++ takes a zero or an end-of-group tag for the end of the message
    CUT_SHORT = auto()
    TOO_MANY_RECORDS = auto()


class Extent(NamedTuple):
    ending: Ending
    offset: int  # where the last whole record ends
    missing: int = 0  # the bytes that the next record lacks, at least


def extent(data: bytes) -> Extent:
    offset = 0
    for _ in range(MOST_RECORDS):
        if offset == len(data):
            return Extent(Ending.WHOLE, offset)
        tag, end = _varint(data, offset)
        wire_type = tag & 7
        if end > len(data):
            return Extent(Ending.CUT_SHORT, offset, 1)
        if tag == 0 or wire_type == _GROUP_END:
            return Extent(Ending.STOPS_EARLY, offset)
        if wire_type in (_VARINT, _LENGTH_FIRST):
            value, end = _varint(data, end)
            end += value if wire_type == _LENGTH_FIRST else 0
        elif wire_type in _FIXED_SIZES:
            end += _FIXED_SIZES[wire_type]
        else:
            return Extent(Ending.WHOLE, offset)
        if end > len(data):
            return Extent(Ending.CUT_SHORT, offset, end - len(data))
        offset = end
    return Extent(Ending.TOO_MANY_RECORDS, offset)


def without_blobs(data: mmap) -> bytes:
    """The file's layers without their blobs, found without reading any values."""
    kept = bytearray()
    for number, start, body, end in records(data, 0, len(data)):
        if number in _BLOBS_OF_LAYER and body > start:
            fields = records(data, body, end)
            rest = b"".join(
                data[a:b] for field, a, _, b in fields if field != _BLOBS_OF_LAYER[number]
            )
            kept += length_prefix(number, len(rest)) + rest
    return bytes(kept)


def stores_raw_data(data: mmap) -> bool:
    """Whether any blob has its values in `raw_data`. OpenCV puts only some layers' values there."""
    blobs = (
        (field for field, *_ in records(data, blob, blob_end))
        for number, start, body, end in records(data, 0, len(data))
        if number in _BLOBS_OF_LAYER and body > start
        for part, _, blob, blob_end in records(data, body, end)
        if part == _BLOBS_OF_LAYER[number]
    )
    with_values = (*_PLAIN_VALUES, _RAW_DATA)
    return _RAW_DATA in (next((f for f in fields if f in with_values), 0) for fields in blobs)


def most_blobs(data: mmap) -> int:
    """The largest number of blobs that one layer has."""
    counts = (
        sum(part == _BLOBS_OF_LAYER[number] for part, *_ in records(data, body, end))
        for number, start, body, end in records(data, 0, len(data))
        if number in _BLOBS_OF_LAYER and body > start
    )
    return max(counts, default=0)


def records(data: mmap, start: int, stop: int) -> Iterator[tuple[int, int, int, int]]:
    """Each field's number, start, body and end, up to the first malformed one.

    The body of a field that has no length is given as its start.
    """
    for _ in range(MOST_RECORDS):
        tag, end = _varint(data, start)
        body, wire_type = start, tag & 7
        if wire_type in (_VARINT, _LENGTH_FIRST):
            value, end = _varint(data, end)
            if wire_type == _LENGTH_FIRST:
                body, end = end, end + value
        else:
            end += _FIXED_SIZES.get(wire_type, stop)
        if tag == 0 or end > stop:
            return
        yield tag >> 3, start, body, end
        start = end


def _varint(data: bytes | mmap, start: int) -> tuple[int, int]:
    """The number and the offset after it, which is past the end if the number is unfinished."""
    value = 0
    digits = data[start : start + _LONGEST_VARINT]
    for index, byte in enumerate(digits):
        value |= (byte & 0x7F) << (7 * index)
        if byte < 0x80:
            return value, start + index + 1
    return value, start + len(digits) + 1
