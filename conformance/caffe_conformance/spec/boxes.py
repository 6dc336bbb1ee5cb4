"""Areas and overlaps of boxes, as the SSD fork measures them."""

import numpy as np

from caffe_conformance.spec.contract import Array


def areas(corners: Array, added: int = 0) -> Array:
    """`corners` has a row each for xmin, ymin, xmax and ymax. An inverted box has no area."""
    sides = corners[2:] - corners[:2]
    return np.where((sides < 0).any(axis=0), 0, (sides[0] + added) * (sides[1] + added))


def overlaps(shared: Array, sizes: Array, size: Array) -> Array:
    """Intersection over union, from the intersections' widths and heights and the boxes' areas."""
    common = shared[0] * shared[1]
    return np.where((shared[0] > 0) & (shared[1] > 0), common / (sizes + size - common), 0)
