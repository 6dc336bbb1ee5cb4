"""The detections and objects that a net's DetectionEvaluate layers read, pooled over the set."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

import numpy as np

from caffe_conformance.files.data.batches import DataBatch
from caffe_conformance.files.data.class_names import read_class_names
from caffe_conformance.files.data.samples import is_present
from caffe_conformance.files.source import Message
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.box_matching import image_sizes, marked_detections
from caffe_conformance.net.layers.forks.yolo_detection import map_count
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.scoring.accuracy.model import ScoreWarning
from caffe_conformance.scoring.detection.average_precision import DetectionScore, Pool
from caffe_conformance.spec.contract import Array, Blobs, Rejected, Shape
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import counted, shape_text

# The fork's scripts test with 0.01. Deploy nets often raise it, to show fewer boxes.
_HIGHEST_USUAL_THRESHOLD = 0.0501


@dataclass(frozen=True, eq=False)
class DetectionHead:
    """One DetectionEvaluate layer, or what stands for it after a deploy net."""

    name: str
    detections: str
    objects: str
    settings: Message  # a `detection_evaluate_param`
    detector: NetLayer | None  # the layer that finds the detections; None if they are fed
    # From `name_size_file`. None stands for each picture's own size, where no solver is followed.
    sizes: Sequence[Shape] | None
    class_names: Mapping[int, str] = field(default_factory=dict)

    def marks(self, detections: Array, objects: Array, sizes: Iterator[Shape | None]) -> Array:
        for name, blob, columns in ((self.detections, detections, 7), (self.objects, objects, 8)):
            if blob.shape[-1:] != (columns,):
                raise Rejected(f"`{name}` is {shape_text(blob.shape)}, not 1x1xNx{columns}")
        if np.isnan(detections[..., :3]).any() or np.isnan(objects[..., :2]).any():
            raise Rejected("an image's number, a label or a score is NaN")
        with np.errstate(all="ignore"):
            return marked_detections(self.settings, detections, objects, sizes)


@dataclass(frozen=True, eq=False)
class NewPictures:
    """The pictures of a batch that no earlier batch had, which are its first."""

    head: DetectionHead
    objects: Array
    sizes: Sequence[Shape | None]

    def marks(self, detections: Array) -> Array:
        """Each picture is measured at its own size, whichever pictures have detections."""
        rows, objects = detections.reshape(-1, 7), self.objects.reshape(-1, 8)
        rows, objects = (each[each[:, 0] < len(self.sizes)] for each in (rows, objects))
        sizes = (self.sizes[image] for image in np.unique(rows[:, 0].astype(int)))
        return self.head.marks(rows, objects, sizes)


@dataclass(frozen=True, eq=False)
class DetectionResult:
    head: DetectionHead
    version: str
    score: DetectionScore  # as the fork's solver pools the batches
    exact: DetectionScore | None  # each picture once; None if the batches are not of pictures
    warnings: Sequence[ScoreWarning]


class DetectionCounter:
    def __init__(self, head: DetectionHead, version: str) -> None:
        self.head, self._version = head, version
        self._sizes: Iterator[Shape | None] = cycle(head.sizes or [None])
        self._solver, self._exact = Pool(), Pool()
        self._pictures = 0

    def add(self, data: DataBatch, blobs: Blobs, new: int) -> NewPictures | None:
        """`new` of the batch's samples were in no earlier batch."""
        head, pictures = self.head, None
        detections, objects = blobs[head.detections], blobs[head.objects]
        if head.detector and map_count(head.detector.message) and len(data.places) > 1:
            message = f"{head.detector.label} gives all the boxes of a batch to its first picture"
            raise InputError(message, hint="score it in batches of 1")
        try:
            if head.sizes is not None:
                self._solver.add(head.marks(detections, objects, self._sizes))
            if head.detector and new:
                pictures = NewPictures(head, objects, self._sizes_of(data, new))
                self._exact.add(pictures.marks(detections))
                self._pictures += new
        except Rejected as refusal:
            where = f"the batch that starts at {data.places[0]}" if data.places else "a batch"
            raise InputError(f"{where} cannot be scored: {refusal}") from refusal
        return pictures

    def result(self) -> DetectionResult:
        exact = self._exact.score() if self._pictures else None
        score = exact if exact and self.head.sizes is None else self._solver.score()
        return DetectionResult(self.head, self._version, score, exact, list(self._warnings(score)))

    def _sizes_of(self, data: DataBatch, new: int) -> Sequence[Shape | None]:
        if (sizes := self.head.sizes) is None:
            return data.picture_sizes[:new]
        numbers = range(self._pictures, self._pictures + new)
        return [sizes[number % len(sizes)] if sizes else None for number in numbers]

    def _warnings(self, score: DetectionScore) -> Iterator[ScoreWarning]:
        head, absent = self.head, len(score.classes) - len(score.with_objects)
        if score.mean(self._version) is None:
            message = f"`{head.detections}` holds no detection that counts, so there is no mean"
            yield ScoreWarning("no-detections", message)
        elif not score.objects:
            yield ScoreWarning("no-objects", "the set has no object that counts, so the mean is 0")
        elif absent:
            yield ScoreWarning(
                "classes-without-objects",
                f"the set has no object of {counted(absent, 'class', 'classes')}, and each counts "
                f"as 0; over the other {len(score.with_objects):,}, the mean is "
                f"{score.mean_with_objects(self._version):g}",
            )
        least = head.detector and _confidence_threshold(head.detector)
        if head.detector and least and least > _HIGHEST_USUAL_THRESHOLD:
            yield ScoreWarning(
                "high-confidence-threshold",
                f"{head.detector.label} drops scores up to {least:g}, which can only lower the "
                "mean; published figures use `confidence_threshold: 0.01`",
            )


def _confidence_threshold(detector: NetLayer) -> float:
    blocks = (getattr(detector.message, name) for name in detector.known_kind.blocks[:1])
    return getattr(next(blocks, None), "confidence_threshold", 0)


def evaluating_layers(net: Net) -> list[NetLayer]:
    """Those whose marks are an output of the net."""
    return [
        layer
        for layer in net.layers
        if layer.kind and "detection_evaluate_param" in layer.kind.blocks
        if layer.tops[0] in net.outputs
    ]


def detector_of(net: Net, blob: str) -> NetLayer | None:
    writer = next((each for each in net.layers[::-1] if each.source and blob in each.tops), None)
    return writer if writer and writer.kind and writer.kind.holds_detections else None


def detection_heads(model: LoadedNet) -> list[DetectionHead]:
    net, heads = model.net, []
    for layer in evaluating_layers(net):
        settings = layer.message.detection_evaluate_param
        detections, objects = layer.message.bottom[:2]
        try:
            sizes = image_sizes(settings)
        except Rejected as refusal:
            hint = (
                "paths start from the working directory, as in Caffe; without the setting, boxes "
                "are measured in shares of the picture, which changes the mean a little"
            )
            raise InputError(f"{layer.label} {refusal}", path=model.check.path, hint=hint) from None
        detector, names = detector_of(net, detections), _stated_names(net)
        heads.append(
            DetectionHead(layer.tops[0], detections, objects, settings, detector, sizes, names)
        )
    return heads


def _stated_names(net: Net) -> dict[int, str]:
    """From AnnotatedData's label map, which Caffe never opens, and so may be absent."""
    files = (layer.message.annotated_data_param.label_map_file for layer in net.layers)
    return next((read_class_names(Path(file)) for file in files if is_present(file)), {})
