"""Keeps names and messages from users' files and backends as text in each format."""

import re
import textwrap

from caffe_conformance.spec.text import printable

SCREEN_WIDTH = 100

# An underscore between letters or digits cannot start emphasis, so `conv1_1` stays readable.
# `@`, `#`, `://` and `www.` are here because forges turn them into mentions and links.
_MARKUP = re.compile(r"[\\`*\[\]|~$#@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_BLOCK_START = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])(?=[-+= ]|$)")
_CODE_SPAN = re.compile(r"(?<!`)`([^`]+)`(?!`)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def printable_lines(text: str) -> str:
    """Like `printable`, for text whose line breaks matter. It is also legal in XML."""
    lines = text.replace("\r\n", "\n").expandtabs(4).split("\n")
    return "\n".join(map(printable, lines))


def wrapped(text: str, indent: str = "", hang: str = "") -> str:
    """A printable paragraph for a terminal. `hang` further indents its later lines."""
    return textwrap.fill(
        printable(text),
        SCREEN_WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + hang,
        break_long_words=False,
        break_on_hyphens=False,
    )


def markdown_text(text: str) -> str:
    """Inline text that is safe in a paragraph, a heading, a list item or a table cell."""
    escaped = _MARKUP.sub(r"\\\g<0>", printable(text).strip()).translate(_ENTITIES)
    return _BLOCK_START.sub(r"\1\\\2", escaped)


def markdown_code(text: str) -> str:
    """A code span. It is not for tables, which are split at `|` before spans are read."""
    text = printable(text)
    if not text.strip():
        return text
    fence = "`" * (_longest_backtick_run(text) + 1)
    pad = " " if text[0] in "` " or text[-1] in "` " else ""
    return f"{fence}{pad}{text}{pad}{fence}"


def markdown_prose(text: str) -> str:
    """A paragraph that keeps its `identifiers` as code, and no other markup."""
    parts = code_spans(printable(text).strip())
    return "".join(markdown_code(part) if is_code else _spaced(part) for part, is_code in parts)


def code_spans(text: str) -> list[tuple[str, bool]]:
    """The text cut at paired backticks, each piece with whether it was between them."""
    return [(part, i % 2 == 1) for i, part in enumerate(_CODE_SPAN.split(text)) if part]


def markdown_block(text: str) -> str:
    """A fenced block that nothing inside it can close."""
    fence = "`" * max(3, _longest_backtick_run(text) + 1)
    return f"{fence}text\n{printable_lines(text.rstrip())}\n{fence}"


def markdown_table(headers: list[str], rows: list[list[str]]) -> str:
    """A table of cells that are already escaped. It is unpadded, so an edit changes one line."""
    return "\n".join(
        f"| {' | '.join(cells)} |" for cells in (headers, ["---"] * len(headers), *rows)
    )


def _spaced(text: str) -> str:
    return text.replace(text.strip(), markdown_text(text), 1)


def _longest_backtick_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
