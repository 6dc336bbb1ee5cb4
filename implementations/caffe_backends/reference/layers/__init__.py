"""The functions of every layer type that the reference computes."""

from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from types import MappingProxyType

from caffe_backends.reference.layers import caffe, forks
from caffe_backends.reference.layers.forks import ssd
from caffe_conformance.inference.engine.call import LayerFunction
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.modules import modules_in

# The functions of all the base dialects together.
LAYERS: Mapping[str, LayerFunction] = MappingProxyType(
    {
        name: function
        for family in (*modules_in(caffe), ssd)
        for name, function in family.FUNCTIONS.items()
    }
)


@lru_cache(maxsize=256)
def functions_for(dialect: Dialect) -> Mapping[str, LayerFunction]:
    """An extension's function replaces any other of its name."""
    functions = dict(LAYERS)
    for extension in dialect.extensions:
        if extension.path is None:  # a user's own types carry their functions
            functions |= import_module(f"{forks.__name__}.{extension.module}").FUNCTIONS
    return MappingProxyType(functions)
