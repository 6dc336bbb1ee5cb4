"""Whether a set of inputs exercises a net. Two dead or undefined blobs agree and prove nothing."""

from collections.abc import Container, Mapping

import numpy as np

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.detections import detections_in, holds_detections
from caffe_conformance.compare.rounding import Expected
from caffe_conformance.net.dataflow import Lineage, Write

SATURATED = "is saturated"
# How near to 0, 1 or -1 a value must be for its layer's bottom to have no visible effect.
_SATURATION = {
    Precision.FLOAT32: {"Softmax": 1e-30, "Sigmoid": 4e-6, "TanH": 4e-6},
    Precision.FLOAT16: {"Softmax": 1e-6, "Sigmoid": 2e-3, "TanH": 2e-3},
    Precision.BFLOAT16: {"Softmax": 1e-30, "Sigmoid": 2e-2, "TanH": 2e-2},
    Precision.INT8: {"Softmax": 4e-3, "Sigmoid": 4e-3, "TanH": 8e-3},
}


def weakness(expected: Expected, precision: Precision, *, is_data: bool) -> str | None:
    """Why Caffe's values of one top can show no fault, as words that follow the blob's name."""
    values, layer_type = expected.values, expected.layer.type if expected.layer else ""
    if holds_detections(expected):
        return None if len(detections_in(values)) else "holds no detection"
    if not values.size:
        return "is empty"
    lowest, highest = values.min(), values.max()
    margin = _SATURATION[precision].get(layer_type)
    if not np.isfinite((lowest, highest)).all():
        if 2 * np.count_nonzero(np.isfinite(values)) < values.size:
            return "is mostly NaN or infinite"
    elif lowest == highest == 0 and layer_type != "ArgMax":
        return "is all zeros"
    elif lowest == highest and is_data and values.size > 1:
        return "is constant"
    elif margin and np.abs(values - np.rint(values)).max() < margin:
        return SATURATED
    return None


def unexercised(
    lineage: Lineage, weaknesses: Mapping[Write, str], compared: Container[Write]
) -> dict[Write, str]:
    """For each value that shows nothing of the layers before it, the reason in words."""
    reasons: dict[Write, str] = {}
    for index, layer in enumerate(lineage.layers):
        reads = lineage.reads[index]
        for write in (Write(index, top) for top in range(len(layer.tops))):
            own = weaknesses.get(write)
            if reads and all(read in reasons for read in reads):
                reasons[write] = reasons[reads[0]]
            # Saturation hides nothing if the port has shown the layer's bottom.
            elif own and not (own == SATURATED and _is_compared(lineage, reads[0], compared)):
                reasons[write] = f"`{lineage.blob(write)}` {own}"
    return reasons


def _is_compared(lineage: Lineage, write: Write, compared: Container[Write]) -> bool:
    while write not in compared and lineage.layers[write.layer].known_kind.shares_memory:
        write = lineage.reads[write.layer][0]
    return write in compared
