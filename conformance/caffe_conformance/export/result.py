"""What an export made, and the rule by which it is proven."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.export.converter.graph import ConvertedGraph
from caffe_conformance.export.reduced.movement import Measurement
from caffe_conformance.export.verification import Verification


@dataclass(frozen=True, eq=False)
class Export:
    files: tuple[Path, ...]  # the model, then those that lie beside it; none if a check failed
    graph: ConvertedGraph
    metadata: Mapping[str, str]
    notes: tuple[str, ...]
    drawn: Sequence[str]  # the layers whose weights are random
    verifications: tuple[Verification, ...]  # only the last can be a failure
    precision: Precision = Precision.FLOAT32
    measurements: tuple[Measurement, ...] = ()  # of an int8 file, on each runtime

    @property
    def has_failed(self) -> bool:
        agrees = all(each.comparison.agrees_where_tried for each in self.verifications)
        return not agrees or any(each.failure for each in self.measurements)

    @property
    def unexercised(self) -> list[Verification]:
        """Those of a runtime and a precision for which no input exercised every output."""
        checks = [((v.runtime, v.comparison.criteria.precision), v) for v in self.verifications]
        proven = {key for key, each in checks if each.comparison.ok}
        return [each for key, each in checks if key not in proven]

    @property
    def is_proven(self) -> bool:
        """For int8: proven in float32, and then measured with nothing to doubt."""
        doubts = self.unexercised or any(each.doubts for each in self.measurements)
        return bool(self.files) and not doubts
