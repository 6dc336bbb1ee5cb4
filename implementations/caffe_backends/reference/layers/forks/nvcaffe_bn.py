"""NVCaffe's BatchNorm with `scale_bias`."""

import numpy as np

from caffe_backends.reference.layers.caffe import normalisation
from caffe_backends.reference.layers.forks.common import batch_statistics
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction, aligned
from caffe_conformance.net.layers.forks.nvcaffe_bn import LEAST_EPS, has_scale_bias
from caffe_conformance.spec.contract import Array


def batch_norm(call: LayerCall) -> list[Array]:
    """With `scale_bias`, NVCaffe reads neither the third blob nor `use_global_stats`."""
    param, x = call.message.batch_norm_param, call.x
    if not has_scale_bias(param):
        return normalisation.batch_norm(call)
    mean, variance, _, scale, bias = (aligned(blob, x, 1) for blob in call.params)
    if call.phase != "TEST":
        mean, variance = batch_statistics(x)
    y = x - mean
    y *= scale / np.sqrt(variance + np.float32(max(param.eps, LEAST_EPS)))
    y += bias
    return [y]


FUNCTIONS: dict[str, LayerFunction] = {"BatchNorm": batch_norm}
