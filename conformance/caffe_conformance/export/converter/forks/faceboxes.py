"""The PriorBox of FaceBoxes."""

from collections.abc import Mapping

from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.forks.ssd import tiled_priors
from caffe_conformance.export.converter.tensor import Tensor
from caffe_conformance.inference.engine.sampling import dense_priors


def prior_box(call: ConverterCall) -> list[Tensor]:
    return tiled_priors(call, dense_priors(call.message.prior_box_param))


CONVERTERS: Mapping[str, Converter] = {"PriorBox": prior_box}
