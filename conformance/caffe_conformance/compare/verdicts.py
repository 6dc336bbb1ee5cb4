"""What a comparison finds: a verdict for each top of each layer."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from caffe_conformance.compare.difference import Difference
from caffe_conformance.net.dataflow import Write


class Verdict(StrEnum):
    INPUT = "input"
    NOT_COMPARED = "not-compared"
    EQUAL = "equal"
    INHERITED = "inherited"  # it differs, and so does something that it is computed from
    DRIFT = "drift"  # right for the port's own bottoms, but their small errors grow too large here
    WRONG_VALUES = "wrong-values"
    WRONG_SHAPE = "wrong-shape"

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
    difference: Difference | None = None  # from what Caffe computes
    # For an origin: earlier layers that the port does not show, where the fault may lie instead.
    suspects: tuple[int, ...] = ()


def first_origin(rows: Sequence[Row]) -> Row | None:
    return next((row for row in rows if row.verdict.is_origin), None)


def blame(difference: Difference) -> Verdict:
    return Verdict.WRONG_VALUES if difference.same_shape else Verdict.WRONG_SHAPE
