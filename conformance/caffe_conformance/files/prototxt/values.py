"""The value that a token gives a field, by the rules of protobuf's C++ parser."""

import re
from collections.abc import Mapping

INTEGER_RANGES = {
    "int32": range(-(2**31), 2**31),
    "int64": range(-(2**63), 2**63),
    "uint32": range(2**32),
}

_INTEGER = re.compile(r"(-?)(?:0[xX]([0-9a-fA-F]+)|(0[0-7]*)|([1-9][0-9]{0,19}))")
_REAL = re.compile(r"-?(?:(?:0|[1-9]\d*+)(?:\.\d*+)?|\.\d++)(?:[eE][+-]?\d++)?(?=[fF]?$)", re.ASCII)
_NOT_FINITE = frozenset(("inf", "infinity", "nan"))
_TRUTH = {"true": True, "True": True, "t": True, "false": False, "False": False, "f": False}
_ESCAPE = re.compile(
    rb"\\(?:([0-7]{1,3})|x([0-9a-fA-F]{1,2})|((?:u[0-9a-fA-F]{4}\\)*u[0-9a-fA-F]{4})"
    rb"|U(00[01][0-9a-fA-F]{5})|(.))",
    re.DOTALL,
)
_SIMPLE_ESCAPES = dict(zip(b"abfnrtv\\?'\"", b"\a\b\f\n\r\t\v\\?'\"", strict=True))


class BadEscape(ValueError):
    """A backslash sequence that means nothing. Its argument is the sequence."""


def integer(text: str) -> int | None:
    """Decimal, hexadecimal or, after a leading zero, octal."""
    if not (match := _INTEGER.fullmatch(text)):
        return None
    sign, hexadecimal, octal, decimal = match.groups()
    size = int(decimal) if decimal else int(octal, 8) if octal else int(hexadecimal, 16)
    return -size if sign else size


def scalar(text: str, type_name: str) -> bool | int | float | None:
    """What a number or a word means in a field of this type, or None if C++ refuses it there."""
    if type_name in INTEGER_RANGES:
        value = integer(text)
        if value is None or (type_name == "uint32" and text[0] == "-"):
            return None
        return value if value in INTEGER_RANGES[type_name] else None
    if type_name == "bool":
        digit = scalar(text, "uint32")
        return bool(digit) if digit in (0, 1) else _TRUTH.get(text)
    if type_name not in ("float", "double"):
        return None
    if match := _REAL.match(text):
        return float(match[0])
    return float(text) if text.removeprefix("-").lower() in _NOT_FINITE else None


def enum_number(text: str, values: Mapping[str, int]) -> int | None:
    if text in values:
        return values[text]
    number = integer(text)
    return number if number in values.values() else None


def string(quoted: list[str]) -> str:
    """Neighbouring strings are one. Bytes that are not UTF-8 come out as `\\xNN`."""
    if len(quoted) == 1 and quoted[0].isascii() and "\\" not in quoted[0]:
        return quoted[0][1:-1]
    parts = (_ESCAPE.sub(_unescaped, _as_bytes(part[1:-1])) for part in quoted)
    return b"".join(parts).decode(errors="backslashreplace")


def _as_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _unescaped(match: re.Match[bytes]) -> bytes:
    octal, hexadecimal, utf16_units, code_point, letter = match.groups()
    if octal or hexadecimal:
        return bytes([int(octal, 8) % 256 if octal else int(hexadecimal, 16)])
    if utf16_units:
        units = bytes.fromhex(utf16_units.decode().replace("\\", "").replace("u", ""))
        return units.decode("utf-16-be", "surrogatepass").encode(errors="surrogatepass")
    if code_point:
        number = int(code_point, 16)
        return chr(number).encode(errors="surrogatepass") if number < 0x110000 else match[0]
    if letter[0] not in _SIMPLE_ESCAPES:
        raise BadEscape(match[0].decode(errors="backslashreplace"))
    return bytes([_SIMPLE_ESCAPES[letter[0]]])
