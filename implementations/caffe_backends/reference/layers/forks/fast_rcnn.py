"""The Fast R-CNN fork's layers."""

import math

import numpy as np

from caffe_backends.reference.layers.caffe import elementwise
from caffe_backends.reference.layers.forks.common import (
    as_nchw,
    region_rows,
    round_half_away,
    smooth_l1,
)
from caffe_backends.reference.layers.forks.proposals import proposal
from caffe_conformance.inference.engine.call import LOWEST, LayerCall, LayerFunction, as_indices
from caffe_conformance.spec.contract import Array, Unsupported


def roi_pooling(call: LayerCall) -> list[Array]:
    param, x = call.message.roi_pooling_param, as_nchw(call.x)
    regions = region_rows(call.bottoms[1], spacing=math.prod(call.bottoms[1].shape[1:]))
    images = as_indices(regions[:, 0], len(x), "image")
    left, top, right, bottom = round_half_away(regions[:, 1:] * np.float32(param.spatial_scale)).T
    rows, columns = _bins(top, bottom, param.pooled_h), _bins(left, right, param.pooled_w)
    # With the channels last, each maximum runs over contiguous values.
    maps = np.ascontiguousarray(x.transpose(0, 2, 3, 1))
    y = np.zeros((len(regions), param.pooled_h, param.pooled_w, x.shape[1]), np.float32)
    for region, image in enumerate(images):
        for i, j in np.ndindex(param.pooled_h, param.pooled_w):
            cells = maps[image, slice(*rows[region][i]), slice(*columns[region][j])]
            if cells.size:
                y[region, i, j] = np.fmax.reduce(cells, (0, 1), initial=LOWEST)
    return [y.transpose(0, 3, 1, 2)]


def _bins(first: Array, last: Array, count: int) -> list[list[list[int]]]:
    """By region and bin, the start and the end. Float32's rounding decides some of the ends."""
    size = np.maximum(last - first + 1, 1) / np.float32(count)
    edges = np.arange(count + 1, dtype=np.float32) * size[:, None]
    bounds = np.stack([np.floor(edges[:, :-1]), np.ceil(edges[:, 1:])], axis=-1).astype(np.int64)
    bins: list[list[list[int]]] = (bounds + first.astype(np.int64)[:, None, None]).clip(0).tolist()
    return bins


def dropout(call: LayerCall) -> list[Array]:
    param, (y,) = call.message.dropout_param, elementwise.dropout(call)
    return [y if param.scale_train else y * np.float32(1 - param.dropout_ratio)]


def smooth_l1_loss(call: LayerCall) -> list[Array]:
    """The fork has this forward pass only for the GPU."""
    if any(blob.size < call.x.size for blob in call.bottoms):
        raise Unsupported("Caffe reads past the end of its weights")
    x, target, *weights = (blob.reshape(-1)[: call.x.size] for blob in call.bottoms)
    inside, outside = weights or (np.float32(1),) * 2
    errors = smooth_l1(inside * (x - target), call.message.smooth_l1_loss_param.sigma)
    return [np.asarray(np.sum(outside * errors) / len(call.x))]


FUNCTIONS: dict[str, LayerFunction] = {
    "ROIPooling": roi_pooling,
    "Dropout": dropout,
    "SmoothL1Loss": smooth_l1_loss,
    "Python": proposal,
}
