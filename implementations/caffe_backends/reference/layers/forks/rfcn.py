"""R-FCN's PSROIPooling."""

import numpy as np

from caffe_backends.reference.layers.forks.common import as_nchw, region_rows, round_half_away
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.spec.contract import Array, Unsupported

_LEAST_SIDE = np.float32(0.1)


def psroi_pooling(call: LayerCall) -> list[Array]:
    param, x = call.message.psroi_pooling_param, as_nchw(call.x)
    regions, count = region_rows(call.bottoms[1], spacing=5), param.group_size
    if not ((regions[:, 0] > -1) & (regions[:, 0] < len(x))).all():
        raise Unsupported(
            "a region's image number is outside the batch, which Caffe does not check"
        )
    corners = round_half_away(regions[:, 1:]) + np.array([0, 0, 1, 1], np.float32)
    left, top, right, bottom = (corners * np.float32(param.spatial_scale)).T
    rows, columns = _bins(top, bottom, count), _bins(left, right, count)
    maps = x.reshape(len(x), param.output_dim, count, count, *x.shape[2:])
    y = np.zeros(call.top_shapes[0], np.float32)
    for region, image in enumerate(regions[:, 0].astype(np.intp)):
        for i, j in np.ndindex(count, count):
            cells = maps[image, :, i, j, slice(*rows[region][i]), slice(*columns[region][j])]
            if cells.size:
                y[region, :, i, j] = cells.sum(axis=(1, 2)) / cells[0].size
    return [y]


def _bins(start: Array, end: Array, count: int) -> list[list[list[int]]]:
    """By region and bin, the start and the end. Each step rounds to float32, as in Caffe."""
    size = np.maximum(end - start, _LEAST_SIDE) / np.float32(count)
    edges = np.arange(count + 1, dtype=np.float32) * size[:, None] + start[:, None]
    bounds = np.stack([np.floor(edges[:, :-1]), np.ceil(edges[:, 1:])], axis=-1)
    bins: list[list[list[int]]] = bounds.astype(np.int64).clip(0).tolist()
    return bins


FUNCTIONS: dict[str, LayerFunction] = {"PSROIPooling": psroi_pooling}
