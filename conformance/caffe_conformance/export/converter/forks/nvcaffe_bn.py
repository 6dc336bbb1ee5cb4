"""NVCaffe's BatchNorm with `scale_bias`."""

from collections.abc import Mapping

from caffe_conformance.export.converter.caffe import normalisation
from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.tensor import Tensor
from caffe_conformance.net.layers.forks.nvcaffe_bn import LEAST_EPS, has_scale_bias


def batch_norm(call: ConverterCall) -> list[Tensor]:
    settings = call.message.batch_norm_param
    if not has_scale_bias(settings):
        return normalisation.batch_norm(call)
    (mean, variance, _, scale, bias), eps = call.params, max(settings.eps, LEAST_EPS)
    if call.phase == "TEST":
        y = normalisation.normalised(call.x, mean, variance, eps)
    else:
        y = normalisation.standardised(call.x, eps)
    return [normalisation.scaled_by_channel(y, scale, bias)]


CONVERTERS: Mapping[str, Converter] = {"BatchNorm": batch_norm}
