"""How far an int8 file's outputs are from Caffe's, on samples that did not calibrate it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from caffe_conformance.compare.detections import detections_in
from caffe_conformance.compare.ports.port import Port, PortFailed
from caffe_conformance.export.reduced.samples import Samples
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.readout import detection_blobs
from caffe_conformance.spec.boxes import areas, overlaps
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.text import counted

# Past these, a file is not presented as usable.
MOST_RELATIVE_ERROR = 0.25
MOST_DETECTIONS_CHANGED = 0.5
_STRONG_SCORE = 0.5
_SAME_OBJECT_OVERLAP = 0.5


@dataclass
class ValueMovement:
    squared_error: float = 0
    squared_size: float = 0
    largest_error: float = 0
    rows: int = 0  # of scores, one for each class
    same_top: int = 0

    def add(self, caffe: Array, found: Array) -> None:
        if caffe.shape != found.shape:
            self.squared_error = self.largest_error = math.inf
            return
        with np.errstate(all="ignore"):
            same = (caffe == found) | (np.isnan(caffe) & np.isnan(found))
            errors = np.where(same, 0, np.abs(found.astype(float) - caffe))
            errors[np.isnan(errors)] = math.inf
            self.squared_error += float(np.square(errors).sum())
            self.squared_size += float(np.square(caffe[np.isfinite(caffe)], dtype=float).sum())
        self.largest_error = max(self.largest_error, float(errors.max(initial=0)))
        if caffe.ndim > 1 and caffe.shape[1] > 1 and math.prod(caffe.shape[2:]) == 1:
            self.rows += len(caffe)
            self.same_top += int((caffe.argmax(1) == found.argmax(1)).sum())

    @property
    def relative_error(self) -> float:
        if not self.squared_size:
            return math.inf if self.squared_error else 0
        return math.sqrt(self.squared_error / self.squared_size)

    @property
    def doubt(self) -> str | None:
        if not self.squared_size:
            return "is zero throughout in Caffe"
        is_far = self.relative_error > MOST_RELATIVE_ERROR
        return f"moved by more than {MOST_RELATIVE_ERROR:.0%}" if is_far else None

    @property
    def figures(self) -> dict[str, float | None]:
        errors = {"relative_error": self.relative_error, "largest_error": self.largest_error}
        tops = {"rows": self.rows, "same_top": self.same_top} if self.rows else {}
        return {name: x if math.isfinite(x) else None for name, x in errors.items()} | tops

    def __str__(self) -> str:
        text = f"moved by {self.relative_error:.2%} (RMS), and by {self.largest_error:.3g} at most"
        tops = f"; the top entry is the same in {self.same_top:,} of {self.rows:,}"
        return text + tops * bool(self.rows)


@dataclass
class DetectionMovement:
    # For each row of one side: its score, and that of the same object on the other side, or NaN.
    caffe: list[tuple[float, float]] = field(default_factory=list)
    found: list[tuple[float, float]] = field(default_factory=list)

    def add(self, caffe: Array, found: Array) -> None:
        want, got = detections_in(caffe), detections_in(found)
        self.caffe += _scores_beside(want, got)
        self.found += _scores_beside(got, want)

    @property
    def figures(self) -> dict[str, float | None]:
        """Only strong detections count, or the stronger ones of a net that has none."""
        best = max((score for score, _ in self.caffe), default=math.inf)
        least = _STRONG_SCORE if best >= _STRONG_SCORE else best / 2
        strong = [(own, other) for own, other in self.caffe if own >= least]
        changes = [abs(own - other) for own, other in strong if not math.isnan(other)]
        return {
            "least_score": least,
            "detections": len(strong),
            "kept": len(changes),
            "gained": sum(own >= least and math.isnan(other) for own, other in self.found),
            "largest_score_change": max(changes, default=0),
        }

    @property
    def doubt(self) -> str | None:
        count, kept, gained = (self.figures[x] or 0 for x in ("detections", "kept", "gained"))
        if not count:
            return "has no detections in Caffe"
        is_far = count - kept + gained > MOST_DETECTIONS_CHANGED * count
        return "lost or gained more than half of its detections" if is_far else None

    def __str__(self) -> str:
        figures = self.figures
        count = counted(int(figures["detections"] or 0), "detection")
        return (
            f"keeps {figures['kept']:,} of Caffe's {count} that score {figures['least_score']:.2g} "
            f"or more, and gains {figures['gained']:,}; a score moved by "
            f"{figures['largest_score_change']:.2g} at most"
        )


@dataclass(eq=False)
class Measurement:
    runtime: str  # with its version
    samples: int
    noun: str
    outputs: Mapping[str, ValueMovement | DetectionMovement]
    failure: str | None = None  # the runtime gave no outputs

    @property
    def doubts(self) -> list[str]:
        """Why the measurement does not show a usable file."""
        return [f"`{name}` {each.doubt}" for name, each in self.outputs.items() if each.doubt]


def measure(
    model: LoadedNet, ports: Sequence[Port], output_names: Mapping[str, str], samples: Samples
) -> tuple[Measurement, ...]:
    """`output_names` has the file's name for each blob."""
    stages, blobs = detection_blobs(model.net), list(output_names)
    kinds = {
        n: DetectionMovement if b in stages else ValueMovement for b, n in output_names.items()
    }
    results = tuple(
        Measurement(port.label, samples.counts[1], samples.noun, {n: k() for n, k in kinds.items()})
        for port in ports
    )
    for sample in samples.held_out():
        inputs = {name: values for name, values in sample.items() if name in model.inputs}
        caffe = model.forward(inputs, blobs)
        for port, result in zip(ports, results, strict=True):
            try:
                (shown,) = port.show([(model.for_inputs(inputs), inputs)], blobs)
            except PortFailed as failed:
                result.failure = failed.message
                return (result,)
            for blob, name in output_names.items():
                result.outputs[name].add(caffe[blob], shown.blobs[name])
    return results


def _scores_beside(rows: Array, others: Array) -> Iterator[tuple[float, float]]:
    for row in rows:
        rivals = others[(others[:, :2] == row[:2]).all(axis=1)]
        ratios = _overlaps(row[3:], rivals[:, 3:])
        is_found = ratios.max(initial=0) >= _SAME_OBJECT_OVERLAP
        yield float(row[2]), float(rivals[ratios.argmax(), 2]) if is_found else math.nan


def _overlaps(box: Array, boxes: Array) -> Array:
    corners, own = boxes.T, box[:, None]
    with np.errstate(all="ignore"):
        shared = np.minimum(corners[2:], own[2:]) - np.maximum(corners[:2], own[:2])
        return np.nan_to_num(overlaps(shared, areas(corners), areas(own)))
