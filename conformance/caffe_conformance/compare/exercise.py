"""Whether a set of inputs exercises a net. Two dead or undefined blobs agree and prove nothing."""

import math
from collections.abc import Container, Mapping
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.detections import detections_in, holds_detections
from caffe_conformance.compare.limits import Limit
from caffe_conformance.compare.rounding import Expected
from caffe_conformance.inference.seeding import holds_indices
from caffe_conformance.net.dataflow import Lineage, Write

# How near to 0, 1 or -1 a value must be for its layer's bottom to have no visible effect.
_SATURATION = {
    Precision.FLOAT32: {"Softmax": 1e-30, "Sigmoid": 4e-6, "TanH": 4e-6},
    Precision.FLOAT16: {"Softmax": 1e-6, "Sigmoid": 2e-3, "TanH": 2e-3},
    Precision.BFLOAT16: {"Softmax": 1e-30, "Sigmoid": 2e-2, "TanH": 2e-2},
    Precision.INT8: {"Softmax": 4e-3, "Sigmoid": 4e-3, "TanH": 8e-3},
}
# Offsets that are far too large turn every box into the whole picture, and one or two are left.
_ENOUGH_REGIONS, _SCORES_FOR_A_REGION = 8, 32


class Weakness(Enum):
    NO_DETECTION = auto()
    FEW_REGIONS = auto()
    UNDECIDED_LIMITS = auto()
    EMPTY = auto()
    NOT_FINITE = auto()
    ZEROS = auto()
    CONSTANT = auto()
    SATURATED = auto()
    LOST_IN_ROUNDING = auto()


@dataclass(frozen=True)
class Unexercised:
    """The blob that hides the layers before it, and how."""

    blob: str
    weakness: Weakness
    # For a detection stage: the limits that decided nothing, and the blobs that it reads.
    limits: tuple[Limit, ...] = ()
    reads: tuple[str, ...] = ()


def weakness_of(
    lineage: Lineage, write: Write, expected: Expected, inputs: Container[str], precision: Precision
) -> Weakness | None:
    """Why Caffe's values of one top can show no fault."""
    is_given = lineage.blob(write) in inputs and not lineage.reads[write.layer]
    is_data = is_given and not holds_indices(lineage, write)
    values, kind = expected.values, expected.layer.kind if expected.layer else None
    if holds_detections(expected):
        return None if len(detections_in(values)) else Weakness.NO_DETECTION
    if not values.size:
        return Weakness.EMPTY
    if expected.layer and kind and kind.proposes_regions:
        scores = math.prod(size or 1 for size in expected.layer.bottom_shapes[0] or ())
        if len(values) < min(_ENOUGH_REGIONS, scores // _SCORES_FOR_A_REGION):
            return Weakness.FEW_REGIONS
    lowest, highest = expected.extremes
    margin = _SATURATION[precision].get(kind.name) if kind else None
    if not np.isfinite((lowest, highest)).all():
        if 2 * np.count_nonzero(np.isfinite(values)) < values.size:
            return Weakness.NOT_FINITE
    elif lowest == highest == 0 and not (kind and kind.gives_positions):
        return Weakness.ZEROS
    elif lowest == highest and is_data and values.size > 1:
        return Weakness.CONSTANT
    elif margin and np.abs(values - np.rint(values)).max() < margin:
        return Weakness.SATURATED
    return None


def unexercised(
    lineage: Lineage, weaknesses: Mapping[Write, Weakness], compared: Container[Write]
) -> dict[Write, Unexercised]:
    """For each value that shows nothing of the layers before it, the reason."""
    reasons: dict[Write, Unexercised] = {}
    for index, layer in enumerate(lineage.layers):
        reads = lineage.reads[index]
        for write in (Write(index, top) for top in range(len(layer.tops))):
            own = weaknesses.get(write)
            if reads and all(read in reasons for read in reads):
                reasons[write] = reasons[reads[0]]
            # Saturation hides nothing if the port has shown the layer's bottom.
            elif own and not (
                own is Weakness.SATURATED and _is_compared(lineage, reads[0], compared)
            ):
                reasons[write] = Unexercised(lineage.blob(write), own)
    return reasons


def _is_compared(lineage: Lineage, write: Write, compared: Container[Write]) -> bool:
    while write not in compared and lineage.layers[write.layer].known_kind.shares_memory:
        write = lineage.reads[write.layer][0]
    return write in compared
