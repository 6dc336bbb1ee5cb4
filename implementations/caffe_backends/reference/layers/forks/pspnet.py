"""PSPNet's BN."""

import numpy as np

from caffe_backends.reference.layers.forks.common import as_nchw, batch_statistics
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.spec.contract import Array


def batch_norm(call: LayerCall) -> list[Array]:
    param, x = call.message.bn_param, as_nchw(call.x)
    slope, bias, *stored = call.params
    mean, variance = stored if param.frozen or call.phase == "TEST" else batch_statistics(x)
    y = x - mean
    y *= slope / np.sqrt(variance + np.float32(param.eps))
    y += bias
    return [y.reshape(call.x.shape)]


FUNCTIONS: dict[str, LayerFunction] = {"BN": batch_norm}
