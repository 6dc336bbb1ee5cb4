"""Which converter each layer type has."""

import importlib
from collections.abc import Mapping
from functools import cache

from caffe_conformance.export.converter.caffe import (
    convolution,
    dense,
    elementwise,
    layout,
    normalisation,
    pooling,
    reshaping,
    sources,
)
from caffe_conformance.export.converter.call import Converter
from caffe_conformance.export.converter.forks import ssd
from caffe_conformance.spec.dialects import Dialect

_FAMILIES = (
    convolution,
    dense,
    elementwise,
    layout,
    normalisation,
    pooling,
    reshaping,
    sources,
    ssd,
)


@cache
def converters_for(dialect: Dialect) -> Mapping[str, Converter]:
    """An extension's converter replaces the stock one of the same name."""
    bundled = (each.module for each in dialect.extensions if each.path is None)
    forks = (importlib.import_module(f"{__package__}.forks.{module}") for module in bundled)
    return {name: each for file in (*_FAMILIES, *forks) for name, each in file.CONVERTERS.items()}
