"""Which layer types a dialect has."""

from collections.abc import Mapping
from functools import cache

from caffe_conformance.formats.source import Message
from caffe_conformance.layers.caffe import (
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
from caffe_conformance.layers.forks import ssd
from caffe_conformance.layers.layer_type import LayerType
from caffe_conformance.spec.dialects import Dialect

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
    return {
        name: kind
        for name, kind in LAYER_TYPES.items()
        if kind.dialects is None or dialect.name in kind.dialects
    }


def type_of(message: Message, dialect: Dialect) -> LayerType | None:
    """The layer's type, adjusted for its settings. None if the dialect lacks the type."""
    kind = registry_for(dialect).get(message.type)
    return kind.adjust(kind, message, dialect) if kind and kind.adjust else kind
