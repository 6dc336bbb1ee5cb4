"""SegNet's Upsample and BN."""

import numpy as np

from caffe_backends.reference.layers.forks.common import as_nchw, batch_statistics
from caffe_conformance.inference.engine.call import (
    LayerCall,
    LayerFunction,
    as_indices,
    as_matrix,
    enum_name,
)
from caffe_conformance.spec.contract import Array, Unsupported

_EPS = np.float32(1e-9)


def upsample(call: LayerCall) -> list[Array]:
    values, mask = (as_matrix(blob, 2) for blob in call.bottoms)
    y = as_matrix(np.zeros(call.top_shapes[0], np.float32), 2)
    if not (mask > -1).all():
        raise Unsupported("its mask has a negative index, so Caffe writes outside the plane")
    # On a repeated index the last value stays, in NumPy as in Caffe.
    np.put_along_axis(y, as_indices(mask, y.shape[1], "index"), values, axis=1)
    return [y.reshape(call.top_shapes[0])]


def batch_norm(call: LayerCall) -> list[Array]:
    x, (scale, shift) = as_nchw(call.x), call.params
    if enum_name(call.message.bn_param, "bn_mode") == "INFERENCE":
        return [x * scale + shift]
    mean, variance = batch_statistics(x)
    y = (x - mean) / np.sqrt(variance + _EPS) * scale + shift
    return [y, mean, variance][: len(call.top_shapes)]


FUNCTIONS: dict[str, LayerFunction] = {"Upsample": upsample, "BN": batch_norm}
