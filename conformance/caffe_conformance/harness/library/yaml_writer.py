"""Writes YAML with PyYAML: on one line where a value fits, and as a block otherwise."""

import sys
from dataclasses import dataclass
from typing import TypeAlias

import yaml
from yaml.resolver import Resolver

# PyYAML wraps only after passing its width, so this keeps lines of numbers within 100 columns.
_WIDTH = 84
_STRING, _LIST, _MAPPING = (f"tag:yaml.org,2002:{kind}" for kind in ("str", "seq", "map"))


@dataclass(frozen=True)
class Text:
    """Text that is quoted where YAML would misread it. A bare `str` is written unquoted."""

    value: str


Tree: TypeAlias = "str | Text | list[Tree] | dict[str, Tree]"


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:  # noqa: ARG002
        """Indents a list under its key, which PyYAML does not do by default."""
        super().increase_indent(flow, indentless=False)


def flow(tree: Tree) -> str:
    """The tree on one line, safe inside brackets."""
    return yaml.serialize(_node([tree], 0), Dumper=_Dumper, width=sys.maxsize).strip()[1:-1]


def mapping_lines(tree: dict[str, Tree], indent: int) -> list[str]:
    """A block mapping whose keys start at column `indent`."""
    node = _node(tree, _WIDTH - indent)
    assert isinstance(node, yaml.MappingNode)
    node.flow_style = False
    lines = yaml.serialize(node, Dumper=_Dumper, width=_WIDTH - indent).splitlines()
    return [line and " " * indent + line for line in lines]


def _node(tree: Tree, width: int) -> yaml.Node:
    """With a `width` of 0, the whole tree is in flow style."""
    if isinstance(tree, str):
        tag = Resolver().resolve(yaml.ScalarNode, tree, (True, False))  # type: ignore[no-untyped-call]
        return yaml.ScalarNode(tag, tree)
    if isinstance(tree, Text):
        # A final blank line would need `|+`, after which PyYAML ends the document.
        is_block = width and tree.value.strip() and tree.value == tree.value.rstrip() + "\n"
        style = "|" if is_block else None if tree.value.isprintable() else '"'
        return yaml.ScalarNode(_STRING, tree.value, style=style)
    inline = not width or _is_inline(tree, width)
    if isinstance(tree, list):
        items = [_node(item, 0 if inline or isinstance(item, list) else width) for item in tree]
        return yaml.SequenceNode(_LIST, items, flow_style=inline)
    pairs = [(_node(Text(k), 0), _node(item, 0 if inline else width)) for k, item in tree.items()]
    return yaml.MappingNode(_MAPPING, pairs, flow_style=inline)


def _is_inline(tree: "list[Tree] | dict[str, Tree]", width: int) -> bool:
    """Nested mappings, layer tables and prototxt text are easier to read as blocks."""
    if isinstance(tree, list) and all(isinstance(item, str | Text) for item in tree):
        return True
    text = flow(tree)
    return len(text) <= width and "{" not in text[1:] and "\\n" not in text
