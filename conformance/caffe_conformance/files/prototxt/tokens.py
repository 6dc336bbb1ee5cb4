"""Splitting text into tokens, and reading past the characters that editors put in by stealth."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from caffe_conformance.spec.findings.codes import files as codes
from caffe_conformance.spec.findings.finding import Code, Offer

# A token's kind, its text, and the offset where it ends.
Token: TypeAlias = tuple[str, str, int]
NAME, NUMBER, STRING, SYMBOL, END = "name", "number", "string", "symbol", "end"

_CURLY = "\u2018\u2019\u201c\u201d\u201e"
_INVISIBLE = "\xa0\xad\u2000-\u200f\u2028\u2029\u202f\u2060\u3000\ufeff\0-\b\x0e-\x1f"
_STRING = r""""(?:[^"\\\n\0]++|\\[^\n\0])*+"|'(?:[^'\\\n\0]++|\\[^\n\0])*+'"""
# A number runs on through letters and dots, since C++ refuses `1x` and `1.2.3` as a whole.
_TOKEN = re.compile(
    rf"""(?:[ \t\n\r\v\f]++|\#[^\n\0]*+)*+(?:
        (?P<name>[A-Za-z_]\w*+)
      | (?P<number>\.?\d(?:[eE][+-]|[\w.])*+)
      | (?P<string>{_STRING})
      | (?P<curly>[{_CURLY}][^{_CURLY}"'\n]*+[{_CURLY}"']|["'][^{_CURLY}\n]*+[{_CURLY}])
      | (?P<comment>//[^\n]*+|/\*.*?(?:\*/|\Z))
      | (?P<invisible>[{_INVISIBLE}][{_INVISIBLE}\s]*+)
      | (?P<symbol>["'][^\n]*+|.)
      | (?P<end>\Z))""",
    re.VERBOSE | re.ASCII | re.DOTALL,
)
_ORDINARY = frozenset((NAME, NUMBER, STRING, SYMBOL, END))


class TextFault(NamedTuple):
    """A finding that has no place yet."""

    code: Code
    message: str
    help: str | Offer


def tokens(text: str, report: Callable[[TextFault, int, int], None]) -> Iterator[Token]:
    """Every token, then END. Each kind of stray character is reported once, where it first is."""
    reported: set[TextFault] = set()
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or END
        if kind in _ORDINARY:
            yield kind, match[kind], match.end()
            continue
        fault = _stray(kind, match[kind])
        if fault not in reported:
            reported.add(fault)
            report(fault, *match.span(kind))
        if kind == "curly":
            yield STRING, f'"{match[kind][1:-1]}"', match.end()


def comments(text: str) -> Iterator[re.Match[str]]:
    pieces = re.finditer(rf"""{_STRING}|[#"'][^\n]*""", text)
    return (piece for piece in pieces if text[piece.start()] == "#")


def character_name(character: str) -> str:
    if "\udc80" <= character <= "\udcff":
        return f"the byte 0x{ord(character) - 0xDC00:02X}"
    return f"U+{ord(character):04X} ({unicodedata.name(character, 'control code').lower()})"


def _stray(kind: str, text: str) -> TextFault:
    if kind == "curly":
        return TextFault(
            codes.SMART_QUOTES,
            "Caffe does not take curly (smart) quotes, which word processors and blogs put in",
            'retype them as straight quotes ("), here and in the rest of the file',
        )
    if kind == "comment":
        return TextFault(
            codes.SYNTAX,
            f"`{text[:2]}` does not start a comment in a prototxt",
            "start each comment line with `#`, here and in the rest of the file",
        )
    if text[0] == "\ufeff":
        return TextFault(
            codes.BYTE_ORDER_MARK,
            "Caffe refuses the invisible byte-order mark (BOM) that an editor put here",
            "save the file as UTF-8 without a BOM",
        )
    return TextFault(
        codes.INVISIBLE_CHARACTER,
        f"Caffe refuses the invisible character {character_name(text[0])}",
        "replace it with a plain space, here and in the rest of the file",
    )
