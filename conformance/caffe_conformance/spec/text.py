"""Small pieces of wording that many messages share."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

from caffe_conformance.spec.errors import InputError

_LEAST_LIKENESS = 0.75
_SHORTEST_PREFIX = 2
_MOST_CHOICES_LISTED = 12
# Control codes, bidirectional overrides and lone surrogates: each can rewrite or break a screen.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# What CI systems obey in a log: GitHub's `::error` at the start of a line, and anywhere in a line
# its `##[error]`, Azure's `##vso[` and TeamCity's `##teamcity[`.
_LINE_COMMAND = re.compile(r"(?:^|(?<=\r))([^\S\r\n]*):(?=:)", re.MULTILINE)
_INLINE_COMMAND = re.compile(r"(?<=#)#(?=[A-Za-z]{0,8}\[)")
_MARKUP = re.compile(r"<(\?xml|!doctype|svg) ", re.IGNORECASE)
_SCRIPT_OR_STYLE = re.compile(r"(<script\b.*?</script>|<style\b.*?</style>)", re.DOTALL)


def printable(text: str) -> str:
    """One line of someone else's text, with control characters shown as escapes."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def without_log_commands(text: str, *, keep_line_commands: bool = False) -> str:
    """Escapes what a CI system would obey. JSON, XML and HTML keep their meaning when parsed."""
    if "::" not in text and "##" not in text:
        return text
    if not _MARKUP.match(text):
        text = _INLINE_COMMAND.sub(r"\\u0023", text)
        return text if keep_line_commands else _LINE_COMMAND.sub(r"\1\\u003a", text)
    return "".join(
        _INLINE_COMMAND.sub(r"\\u0023", part)
        if _SCRIPT_OR_STYLE.match(part)
        else _LINE_COMMAND.sub(r"\1&#58;", _INLINE_COMMAND.sub("&#35;", part))
        for part in _SCRIPT_OR_STYLE.split(text)
    )


def encodable(text: str) -> str:
    """With lone surrogates escaped: a file name may hold them, and UTF-8 cannot."""
    return text.encode(errors="backslashreplace").decode()


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}..."


def screen_width(text: str) -> int:
    """In columns of a monospaced font."""
    if text.isascii():
        return len(text)
    spacing = (char for char in text if not unicodedata.combining(char))
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in spacing)


def aligned_rows(rows: Sequence[Sequence[str]]) -> list[str]:
    """A line for each row, with the cells of a column starting at one place on the screen."""
    widths = [max(map(screen_width, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, width: int) -> str:
        return cell + " " * (width - screen_width(cell))

    return ["  ".join(map(padded, row, widths)).rstrip() for row in rows]


def nearest(name: str, choices: Iterable[str]) -> str | None:
    """The choice that `name` most plausibly misspells, ignoring letter case."""
    by_folded = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(name.casefold(), by_folded, n=1)
    return by_folded[matches[0]] if matches else None


def misspelt(name: str, choices: Iterable[str]) -> str | None:
    """A stricter `nearest`, for a name that may be right in a fork.

    A fork's `DenseImageData` is no misspelling of `ImageData`, nor its `bn` of `lrn`.
    A name that adds to a whole choice, as `NdConvolution` does, misspells no other either.
    """
    folded = name.casefold()
    by_folded = {choice.casefold(): choice for choice in choices}
    if folded not in by_folded and any(
        (folded.endswith(each) and len(folded) - len(each) >= _SHORTEST_PREFIX)
        or folded.startswith(f"{each}_")
        for each in by_folded
    ):
        return None
    matches = difflib.get_close_matches(folded, by_folded, n=1, cutoff=_LEAST_LIKENESS)
    return by_folded[matches[0]] if matches else None


def suggest(name: str, choices: Iterable[str]) -> str | None:
    """A hint for an unknown name: the nearest choice, or all of them if they are few."""
    known = list(choices)
    if match := nearest(name, known):
        return f"did you mean `{match}`?"
    if 0 < len(known) <= _MOST_CHOICES_LISTED:
        return "choose from " + ", ".join(known)
    return None


def unknown_name(kind: str, name: str, choices: Iterable[str]) -> InputError:
    return InputError(f"unknown {kind} `{name}`", hint=suggest(name, choices))


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if items[1:] else "".join(items)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 case`, `1,200 cases`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shape_text(shape: Sequence[int | None] | None) -> str:
    if shape is None:
        return "?"
    return "x".join("?" if size is None else str(size) for size in shape) or "scalar"
