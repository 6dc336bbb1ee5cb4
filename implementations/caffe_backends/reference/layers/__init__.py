"""The functions of every layer type that the reference computes."""

from collections.abc import Mapping
from types import MappingProxyType

from caffe_backends.reference.layers import caffe
from caffe_conformance.runtime.call import LayerFunction
from caffe_conformance.support.modules import modules_in

LAYERS: Mapping[str, LayerFunction] = MappingProxyType(
    {name: function for family in modules_in(caffe) for name, function in family.FUNCTIONS.items()}
)
