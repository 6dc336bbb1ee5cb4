"""Which layer types a dialect has."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers import forks
from caffe_conformance.net.layers.caffe import (
    convolution,
    dense,
    elementwise,
    layout,
    losses,
    normalisation,
    pooling,
    reshaping,
    sources,
)
from caffe_conformance.net.layers.forks import ssd
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.spec.dialects import Dialect, dialect_named
from caffe_conformance.spec.extensions import EXTENSIONS, Extension

FAMILIES: Mapping[str, tuple[LayerType, ...]] = {
    "sources": sources.TYPES,
    "convolution": convolution.TYPES,
    "pooling": pooling.TYPES,
    "dense": dense.TYPES,
    "elementwise": elementwise.TYPES,
    "normalisation": normalisation.TYPES,
    "layout": layout.TYPES,
    "reshaping": reshaping.TYPES,
    "losses": losses.TYPES,
    "ssd": ssd.TYPES,
}
# The types of all the base dialects together.
LAYER_TYPES = {kind.name: kind for family in FAMILIES.values() for kind in family}


@cache
def registry_for(dialect: Dialect) -> Mapping[str, LayerType]:
    """The dialect's types by name. An extension's type replaces a stock type of the same name."""
    types = {
        name: kind
        for name, kind in LAYER_TYPES.items()
        if kind.dialects is None or dialect.base_name in kind.dialects
    }
    for extension in dialect.extensions:
        types |= extension_types(extension)
    return types


@cache
def extension_types(extension: Extension) -> Mapping[str, LayerType]:
    module = f"{forks.__name__}.{extension.module}"
    if not extension.contents and not find_spec(module):  # it adds only fields
        return {}
    home = extension.contents or import_module(module)
    return {kind.name: replace(kind, extension=extension.name) for kind in home.TYPES}


def types_named(name: str) -> list[LayerType]:
    """Every bundled type of this name: the base dialects' first, and then the extensions'."""
    tables = (LAYER_TYPES, *map(extension_types, EXTENSIONS.values()))
    return [table[name] for table in tables if name in table]


def load_dialect(name: str, layers: Sequence[Any] = ()) -> Dialect:
    """Like `dialect_named`, and imports the users' files that `name` or `layers` lists."""
    parts = str(name).split("+")
    files = [part.replace("%2B", "+") for part in parts[1:] if part.endswith(".py")]
    if not files and not layers:
        return dialect_named(name)
    from caffe_conformance.net.layers.user import with_user_layers  # which needs NumPy

    bundled = [parts[0], *(part for part in parts[1:] if not part.endswith(".py"))]
    return with_user_layers(dialect_named("+".join(bundled)), [*files, *layers], types_named)


def type_of(message: Message, dialect: Dialect) -> LayerType | None:
    """The layer's type, adjusted for its settings. None if the dialect lacks the type."""
    kind = registry_for(dialect).get(message.type)
    kind = kind.adjust(kind, message, dialect) if kind and kind.adjust else kind
    if kind and kind.needs_user_code and any(each.path for each in dialect.extensions):
        return type_of(message, dialect.bundled)  # which may know a class that no file has
    return kind


def extensions_with_class(message: Message, dialect: Dialect) -> list[Extension]:
    """For a Python layer, the bundled extensions that compute it without its code."""
    return [
        extension
        for extension in EXTENSIONS.values()
        if (kind := extension_types(extension).get(message.type)) and kind.adjust
        if not kind.adjust(kind, message, dialect).needs_user_code
    ]
