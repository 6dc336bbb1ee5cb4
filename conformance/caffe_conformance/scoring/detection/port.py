"""Scoring a detector's port on the pictures that Caffe gets."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.scoring.detection.average_precision import DetectionScore, Pool
from caffe_conformance.scoring.detection.heads import DetectionHead, DetectionResult, NewPictures
from caffe_conformance.scoring.port_batches import DEFAULT_MAX_DROP, Doubt, PortBlob
from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import shape_text

# `compare` is imported late: a test without a port should not wait for it.
if TYPE_CHECKING:
    from caffe_conformance.compare.ports import Port

_FEWEST_OBJECTS = 100
_DIGITS = 6  # float32 sums leave noise beyond these, which must not fail a drop of just the limit


@dataclass(frozen=True, eq=False)
class DetectorPortResult:
    label: str
    head: DetectionHead
    version: str
    caffe: DetectionScore
    port: DetectionScore
    invalid: int  # rows of the port that are no detection of a class in a picture
    stops_early: bool  # the port ends before DetectionOutput, and Caffe's finished its work
    given_max_drop: Fraction | None

    @property
    def max_drop(self) -> Fraction:
        return DEFAULT_MAX_DROP if self.given_max_drop is None else self.given_max_drop

    @property
    def drop(self) -> Fraction:
        """Over the classes with objects: each of the others would make a loss look smaller."""
        caffe, port = (each.mean_with_objects(self.version) for each in (self.caffe, self.port))
        return round(Fraction(caffe - port), _DIGITS)

    @property
    def doubt(self) -> Doubt | None:
        classes = self.caffe.with_objects
        if self.drop <= self.max_drop:
            # A port that finds nothing would pass too.
            is_low = round(self.caffe.mean_with_objects(self.version), _DIGITS) <= self.max_drop
            return Doubt.CHANCE if is_low else None
        if self.given_max_drop is not None or self.caffe.objects >= _FEWEST_OBJECTS:
            return None
        lost = [n for n, each in classes.items() if each.found > self.port.classes[n].found]
        if sum(classes[n].found - self.port.classes[n].found for n in lost) != 1:
            return None
        worth = Fraction(1, len(classes) * classes[lost[0]].objects)
        return Doubt.ONE_SAMPLE if self.drop <= round(worth, _DIGITS) else None

    @property
    def ok(self) -> bool | None:
        return None if self.doubt else self.drop <= self.max_drop


class DetectorTrial:
    """An observer for `run_test`."""

    def __init__(self, port: "Port", model: LoadedNet, head: DetectionHead) -> None:
        if head.detector is None:
            message = f"no DetectionOutput layer writes `{head.detections}`, so no port can give it"
            raise InputError(message, path=model.check.path)
        self.head, self._blob = head, PortBlob(port, model, head.detections)
        self._predictions = list(head.detector.message.bottom[:2])  # the offsets and the scores
        self._pool, self._invalid, self._stops_early = Pool(), 0, False

    def add(self, pictures: NewPictures, inputs: Blobs) -> None:
        _, size = self._blob.sizes(inputs)
        pieces = self._blob.pieces(inputs, len(pictures.sizes))
        rows = [self._valid(self._detections(piece), size, start) for start, piece in pieces]
        self._pool.add(pictures.marks(np.concatenate(rows, dtype=np.float32)))

    def result(self, caffe: DetectionResult, max_drop: Fraction | None) -> DetectorPortResult:
        if not (caffe.exact and caffe.exact.objects):
            raise InputError("the set has no object that counts, so it cannot judge the port")
        figures = caffe.exact, self._pool.score(), self._invalid, self._stops_early
        return DetectorPortResult(
            self._blob.port.label, self.head, caffe.version, *figures, max_drop
        )

    def _detections(self, piece: Blobs) -> Array:
        """A port for an accelerator often ends before DetectionOutput."""
        from caffe_conformance.compare.ports.port import PortFailed

        if self._stops_early:
            return self._blob.finished_answer(piece, self._predictions)
        try:
            return self._blob.answer(piece)
        except PortFailed:
            raise
        except InputError as absent:
            self._stops_early = True
            try:
                return self._detections(piece)
            except InputError as error:
                raise InputError(
                    f"{absent.message}, and {error.message}", hint=absent.hint
                ) from None

    def _valid(self, found: Array, pictures: int, start: int) -> Array:
        """The detections of a piece of the batch, with their pictures' numbers in the whole."""
        from caffe_conformance.compare.detections import detections_in

        if found.shape[-1:] != (7,):
            raise InputError(
                f"the port's `{self.head.detections}` is {shape_text(found.shape)}, "
                "where Caffe has a row of 7 for each detection",
                hint=f"name the port's detections with {option('--map')}",
            )
        rows, settings = detections_in(found), self.head.settings
        is_valid = np.isfinite(rows).all(axis=1) & (rows[:, 1] != settings.background_label_id)
        for column, count in enumerate((pictures, settings.num_classes)):
            is_valid &= (rows[:, column] >= 0) & (rows[:, column] < count)
        self._invalid += int(np.count_nonzero(~is_valid))
        rows[:, 0] += start
        return np.asarray(rows[is_valid])
