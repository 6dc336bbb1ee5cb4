"""Protobuf's wire format, written in chunks so that large values are never copied."""

from typing import TypeAlias

Chunks: TypeAlias = list[bytes | memoryview]
_LENGTH_DELIMITED = 2


def delimited_field(number: int, content: Chunks) -> Chunks:
    return [length_prefix(number, sum(map(len, content))), *content]


def length_prefix(number: int, length: int) -> bytes:
    """What precedes the body of a field that has a length."""
    return _varint(number << 3 | _LENGTH_DELIMITED) + _varint(length)


def _varint(number: int) -> bytes:
    rest, low = divmod(number, 0x80)
    return bytes([low | 0x80]) + _varint(rest) if rest else bytes([low])
