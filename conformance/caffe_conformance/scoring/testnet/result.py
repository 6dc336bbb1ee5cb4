"""What a test run finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.scoring.accuracy.model import Evaluation, ScoreWarning
from caffe_conformance.scoring.detection.heads import DetectionResult
from caffe_conformance.scoring.detection.port import DetectorPortResult
from caffe_conformance.scoring.port_batches import DEFAULT_MAX_DROP, Doubt
from caffe_conformance.scoring.testnet.data_layers import DataLayer
from caffe_conformance.scoring.testnet.heads import ScoreHead
from caffe_conformance.spec.contract import Array


@dataclass(frozen=True)
class ChangedSample:
    """A sample whose top class differs."""

    sample: int  # its number in the set, from 0
    position: int | None  # within the sample, if a sample has several labels
    place: str
    label: int
    caffe: int | None  # None if the scores hold NaN
    port: int | None


@dataclass(frozen=True, eq=False)
class PortResult:
    label: str
    head: ScoreHead
    caffe: Evaluation
    port: Evaluation
    changed: int
    became_wrong: int
    became_right: int
    with_nan: int  # samples for which only the port's scores hold NaN; they count as misses
    changes: Sequence[ChangedSample]  # only the first, if there are many
    caffe_top_1: int  # how many samples have Caffe's top class as their label
    commonest: int  # how many samples have the commonest label
    given_max_drop: Fraction | None

    @property
    def max_drop(self) -> Fraction:
        return DEFAULT_MAX_DROP if self.given_max_drop is None else self.given_max_drop

    @property
    def drop(self) -> Fraction:
        """The greatest loss of accuracy at any K. It is negative if the port does better."""
        pairs = zip(self.caffe.figures, self.port.figures, strict=True)
        return Fraction(max(ours.hits - theirs.hits for ours, theirs in pairs), self.caffe.count)

    @property
    def doubt(self) -> Doubt | None:
        count = self.caffe.count
        if self.drop > self.max_drop:
            is_one = self.given_max_drop is None and self.drop * count == 1
            return Doubt.ONE_SAMPLE if is_one else None
        if self.changed <= self.max_drop * count:  # then no labels could make it fail
            return None
        lead = Fraction(self.caffe_top_1 - self.commonest, count)
        return Doubt.CHANCE if lead <= min(self.max_drop, DEFAULT_MAX_DROP) else None

    @property
    def ok(self) -> bool | None:
        return None if self.doubt else self.drop <= self.max_drop


@dataclass(frozen=True, eq=False)
class NetResult:
    model: LoadedNet
    data: Sequence[DataLayer]
    iterations: int
    means: Mapping[str, Array]  # flat, in Caffe's order of outputs
    exact: Mapping[ScoreHead, Evaluation]
    warnings: Sequence[ScoreWarning]
    detections: Sequence[DetectionResult]
    port: PortResult | DetectorPortResult | None = None
