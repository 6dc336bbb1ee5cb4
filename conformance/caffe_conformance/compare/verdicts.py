"""The verdict on each top of each layer."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from caffe_conformance.compare.difference import BlobDifference
from caffe_conformance.net.dataflow import Write


class Verdict(StrEnum):
    """From the best to the worst."""

    INPUT = "input"
    NOT_COMPARED = "not-compared"
    EQUAL = "equal"
    ROUNDING = "rounding"  # past the tolerance, by no more than rounding explains
    INHERITED = "inherited"  # the top differs, and so does a blob that it is computed from
    DRIFT = "drift"  # right for the port's own bottoms, whose small errors grow too large here
    WRONG_VALUES = "wrong-values"
    WRONG_SHAPE = "wrong-shape"

    @property
    def rank(self) -> int:
        return list(Verdict).index(self)

    @property
    def is_origin(self) -> bool:
        return self in (Verdict.DRIFT, Verdict.WRONG_VALUES, Verdict.WRONG_SHAPE)

    @property
    def differs(self) -> bool:
        return self.is_origin or self is Verdict.INHERITED


@dataclass(frozen=True)
class Row:
    write: Write
    verdict: Verdict
    port_name: str | None = None
    difference: BlobDifference | None = None  # from what Caffe computes
    # For an origin: earlier layers that the port does not show, where the fault may lie instead.
    suspects: tuple[int, ...] = ()
    # The relative RMS error when the reference reads the port's own bottoms, if that was run.
    own_error: float | None = None


def first_origin(rows: Sequence[Row]) -> Row | None:
    return next((row for row in rows if row.verdict.is_origin), None)


def verdict_on(difference: BlobDifference) -> Verdict:
    if difference.matches:
        return Verdict.EQUAL if difference.is_equal else Verdict.ROUNDING
    return Verdict.WRONG_VALUES if difference.same_shape else Verdict.WRONG_SHAPE
