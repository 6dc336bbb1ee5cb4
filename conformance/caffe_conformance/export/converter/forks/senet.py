"""SENet's Axpy."""

from collections.abc import Mapping

from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.guards import matched
from caffe_conformance.export.converter.ops import cut, reshape, sizes
from caffe_conformance.export.converter.tensor import Tensor


def axpy(call: ConverterCall) -> list[Tensor]:
    factors, x, y = call.bottoms
    images, channels = sizes(x)[:2]
    # Caffe takes the first values, whatever axes follow.
    if any(each != 1 for each in factors.shape[2:]):
        factors = cut(reshape(factors, -1), 0, 0, images * channels)
    return [x * reshape(factors, images, channels, *(1,) * (x.rank - 2)) + matched(y, x)]


CONVERTERS: Mapping[str, Converter] = {"Axpy": axpy}
