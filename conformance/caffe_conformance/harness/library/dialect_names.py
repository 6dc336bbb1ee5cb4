"""Reading the dialects that a case names, which may carry extensions: `caffe-1.0+yolo`."""

from collections.abc import Iterable
from dataclasses import replace

from caffe_conformance.harness.library.node import YamlNode
from caffe_conformance.spec.dialects import DIALECTS, dialect_named
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.extensions import EXTENSIONS


def read_dialects(node: YamlNode) -> tuple[str, ...]:
    return in_order(_canonical(item, item.text()) for item in node.names())


def in_order(names: Iterable[str]) -> tuple[str, ...]:
    """Each name once: the base dialects in their usual order, then those with extensions."""
    named = set(names)
    return (*(name for name in DIALECTS if name in named), *sorted(named - DIALECTS.keys()))


def is_dialect(key: str) -> bool:
    return key in DIALECTS or "+" in key


def keyed_by_dialect(node: YamlNode) -> dict[str, YamlNode]:
    """The entries of a mapping, with each key that names a dialect in its canonical spelling."""
    entries: dict[str, YamlNode] = {}
    for key, entry in node.respelled(DIALECTS).items():
        name = _canonical(entry, key) if "+" in key else key
        if name in entries:
            raise entry.error(f"`{name}` is given twice, first on line {entries[name].line}")
        entries[name] = entry
    return entries


def _canonical(node: YamlNode, name: str) -> str:
    """Only bundled extensions count, so a case file can never make us import code."""
    base, *extensions = (replace(node, value=part.strip()) for part in name.split("+"))
    parts = [base.choice("dialect", DIALECTS)]
    parts += (extension.choice("extension", EXTENSIONS) for extension in extensions)
    try:
        return dialect_named("+".join(parts)).name
    except InputError as error:
        raise node.error(error.message) from None
