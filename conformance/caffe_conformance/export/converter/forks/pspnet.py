"""PSPNet's batch normalisation."""

from collections.abc import Mapping

from caffe_conformance.export.converter.caffe.normalisation import (
    normalised,
    scaled_by_channel,
    standardised,
)
from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.ops import as_nchw, reshape, sizes
from caffe_conformance.export.converter.tensor import Tensor


def bn(call: ConverterCall) -> list[Tensor]:
    settings, x, (slope, bias, mean, variance) = (
        call.message.bn_param,
        as_nchw(call.x),
        call.params[:4],
    )
    if call.phase == "TEST" or settings.frozen:
        y = normalised(x, mean, variance, settings.eps)
    else:
        y = standardised(x, settings.eps)
    y = scaled_by_channel(y, slope, bias)
    return [y if call.x.rank == x.rank else reshape(y, *sizes(call.x))]


CONVERTERS: Mapping[str, Converter] = {"BN": bn}
