"""Laying out YAML as a person would: on one line where it fits, and in a block where not."""

import re
import textwrap
from dataclasses import dataclass
from typing import TypeAlias

WIDTH = 100
_PLAIN = re.compile(r"[A-Za-z_(][\w()./+' -]*[\w().+]|[A-Za-z_]", re.ASCII)
_PROSE = re.compile(r"[A-Za-z](?:[ -~](?<!: )(?<! #))*(?<![: ])")
_RESERVED = re.compile(r"null|true|false|yes|no|on|off", re.IGNORECASE)
_LITERAL = re.compile(r"[!-~][ -~]*\n(?:[ -~]*\n)*(?<!\n\n)")


@dataclass(frozen=True)
class Text:
    """Text that is quoted where YAML would misread it. A bare `str` is written as it stands."""

    value: str


Tree: TypeAlias = "str | Text | list[Tree] | dict[str, Tree]"


def quoted(text: str) -> str:
    """A scalar that is safe anywhere, as a key or inside brackets."""
    if _PLAIN.fullmatch(text) and not _RESERVED.fullmatch(text):
        return text
    # Python's escapes are all YAML's too.
    return '"' + text.encode("unicode_escape").decode().replace('"', '\\"') + '"'


def flow(tree: Tree) -> str:
    if isinstance(tree, dict):
        return "{" + ", ".join(f"{quoted(key)}: {flow(item)}" for key, item in tree.items()) + "}"
    if isinstance(tree, list):
        return "[" + ", ".join(map(flow, tree)) + "]"
    return quoted(tree.value) if isinstance(tree, Text) else tree


def entry_lines(key: str, tree: Tree, indent: int) -> list[str]:
    """`key: tree` in a block mapping whose keys stand at column `indent`."""
    head, margin = f"{' ' * indent}{quoted(key)}:", " " * (indent + 2)
    if isinstance(tree, Text):
        return _text_lines(head, tree.value, margin)
    line = f"{head} {flow(tree)}"
    if isinstance(tree, str) or not tree or (len(line) <= WIDTH and not _is_nested(tree)):
        return [line]
    if isinstance(tree, dict):
        return [head, *mapping_lines(tree, indent + 2)]
    if all(isinstance(item, str) for item in tree):
        return _wrapped(line, margin)
    return [head, *(line for item in tree for line in _item_lines(item, indent + 2))]


def mapping_lines(tree: dict[str, Tree], indent: int) -> list[str]:
    return [line for key, item in tree.items() for line in entry_lines(key, item, indent)]


def _is_nested(tree: Tree) -> bool:
    """Mappings within mappings, and tables, read better a line each."""
    if isinstance(tree, dict):
        return any(isinstance(item, dict) or _is_nested(item) for item in tree.values())
    return isinstance(tree, list) and any(
        isinstance(row, list) and any(isinstance(cell, dict) for cell in row) for row in tree
    )


def _item_lines(item: Tree, indent: int) -> list[str]:
    line = f"{' ' * indent}- {flow(item)}"
    if len(line) <= WIDTH or not item or isinstance(item, str | Text):
        return [line]
    if isinstance(item, dict):
        first, *rest = mapping_lines(item, indent + 2)
        return [f"{' ' * indent}- {first.lstrip()}", *rest]
    first, *rest = (piece for cell in item for piece in _pieces(cell, WIDTH - indent - len("- []")))
    lines = [f"{' ' * indent}- [{first}"]
    for piece in rest:
        if len(lines[-1]) + len(piece) + len(", ]") <= WIDTH:
            lines[-1] += f", {piece}"
        else:
            lines[-1:] = [f"{lines[-1]},", " " * (indent + 3) + piece]
    return [*lines[:-1], f"{lines[-1]}]"]


def _pieces(tree: Tree, room: int) -> list[str]:
    """`flow(tree)`, cut at its outermost commas if it is too long for a line."""
    whole = flow(tree)
    if len(whole) <= room or not tree or isinstance(tree, str | Text):
        return [whole]
    if isinstance(tree, dict):
        pieces = [flow({key: item})[1:-1] for key, item in tree.items()]
    else:
        pieces = [flow(item) for item in tree]
    pieces[0] = whole[0] + pieces[0]
    pieces[-1] += whole[-1]
    return pieces


def _text_lines(head: str, text: str, margin: str) -> list[str]:
    if _LITERAL.fullmatch(text):
        return [f"{head} |", *(margin + line if line else "" for line in text.splitlines())]
    if _PROSE.fullmatch(text) and "  " not in text and not _RESERVED.fullmatch(text):
        return _wrapped(f"{head} {text}", margin)
    return [f"{head} {quoted(text)}"]


def _wrapped(line: str, margin: str) -> list[str]:
    return textwrap.wrap(
        line, WIDTH, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False
    )
