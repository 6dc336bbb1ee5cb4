"""Flatten and Reshape."""

from collections.abc import Mapping

from caffe_conformance.export.converter import ops
from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.tensor import Tensor
from caffe_conformance.net.layers.caffe.sources import declared_shape
from caffe_conformance.net.layers.geometry import canonical_axis


def flatten(call: ConverterCall) -> list[Tensor]:
    settings, lengths = call.message.flatten_param, ops.sizes(call.x)
    first = canonical_axis(settings.axis, call.x.rank)
    end = canonical_axis(settings.end_axis, call.x.rank) + 1
    return [ops.reshape(call.x, *lengths[:first], ops.product(lengths[first:end]), *lengths[end:])]


def reshape(call: ConverterCall) -> list[Tensor]:
    settings, lengths = call.message.reshape_param, ops.sizes(call.x)
    first = canonical_axis(settings.axis, call.x.rank + 1)
    end = call.x.rank if settings.num_axes == -1 else first + settings.num_axes
    middle = (dim or lengths[first + at] for at, dim in enumerate(declared_shape(settings.shape)))
    target = zip(call.top_shapes[0], (*lengths[:first], *middle, *lengths[end:]), strict=True)
    return [ops.reshape(call.x, *(free if known is None else known for known, free in target))]


CONVERTERS: Mapping[str, Converter] = {"Flatten": flatten, "Reshape": reshape}
