"""The PriorBox of FaceBoxes."""

from collections.abc import Mapping

from caffe_conformance.converter.call import Converter, ConverterCall
from caffe_conformance.converter.forks.ssd import tiled_priors
from caffe_conformance.converter.tensor import Tensor
from caffe_conformance.runtime.sampling import dense_priors


def prior_box(call: ConverterCall) -> list[Tensor]:
    return tiled_priors(call, dense_priors(call.message.prior_box_param))


CONVERTERS: Mapping[str, Converter] = {"PriorBox": prior_box}
