"""caffe-windows' Flip, Insanity and Normalize."""

import numpy as np

from caffe_backends.reference.layers.forks.common import as_nchw
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.net.layers.forks.caffe_windows import (
    NORM_EPS,
    flipped_axes,
    is_euclidean,
    negative_slope,
)
from caffe_conformance.spec.contract import Array


def flip(call: LayerCall) -> list[Array]:
    return [np.flip(call.x, tuple(flipped_axes(call.message.flip_param, call.x.ndim)))]


def insanity(call: LayerCall) -> list[Array]:
    slope = np.float32(negative_slope(call.message.insanity_param, call.phase))
    return [np.maximum(call.x, 0) + np.minimum(call.x, 0) * slope]


def normalize(call: LayerCall) -> list[Array]:
    x, eps = as_nchw(call.x), np.float32(NORM_EPS)
    if is_euclidean(call.message.normalize_param):
        norms = np.sqrt(np.square(x).sum(1, keepdims=True) + eps)
    else:
        norms = np.abs(x).sum(1, keepdims=True) + eps
    return [x / norms, norms][: len(call.top_shapes)]


FUNCTIONS: dict[str, LayerFunction] = {"Flip": flip, "Insanity": insanity, "Normalize": normalize}
