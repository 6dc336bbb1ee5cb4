"""A net's outputs as people read them: the top classes, the detections, or a summary."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from caffe_conformance.files.data.class_names import ClassName, detector_classes
from caffe_conformance.net.layers.forks.yolo_detection import map_count
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.contract import Array, Blobs, Shape
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option

_DETECTION_COLUMNS = 7  # image, label, score, left, top, right, bottom


@dataclass(frozen=True)
class Guess:
    label: int
    name: str | None
    score: float
    box: tuple[int, int, int, int] | None = None  # left, top, right and bottom, in pixels


@dataclass(frozen=True)
class Readout:
    """One output blob for one picture, or for all inputs that are arrays."""

    picture: Path | None
    blob: str
    shape: Shape
    least: float
    mean: float
    greatest: float
    classes: Sequence[Sequence[Guess]] | None = None  # for each sample
    detections: Sequence[Guess] | None = None


@dataclass(frozen=True)
class ReadoutSettings:
    top: int
    threshold: float
    names: Sequence[ClassName] = ()
    names_file: Path | None = None


def detection_blobs(net: Net) -> list[str]:
    writers = _writers(net).items()
    return [name for name, layer in writers if layer.kind and layer.kind.holds_detections]


def detector_labels(detector: NetLayer) -> tuple[int, int]:
    """How many labels it has, and the background's, which is past them all if there is none."""
    own = getattr(detector.message, detector.known_kind.blocks[0])
    if map_count(detector.message):  # YOLO's labels start at 1, after a background of 0
        return own.num_classes + 1, 0
    is_class = 0 <= own.background_label_id < own.num_classes
    return own.num_classes, own.background_label_id if is_class else 2**32 - 1


def read_out(
    net: Net, blobs: Blobs, settings: ReadoutSettings, picture: tuple[Path, Shape] | None
) -> Iterator[Readout]:
    """`picture` is a file, with its own height and width."""
    for name, blob in blobs.items():
        classes = detections = None
        if picture and name in detection_blobs(net):
            names = _object_names(_writers(net)[name], settings)
            detections = list(_detections(blob, settings.threshold, names, picture[1]))
        elif (picture or settings.names) and _holds_classes(blob):
            classes = [_top_classes(row, name, settings) for row in blob.reshape(len(blob), -1)]
        with np.errstate(all="ignore"):
            values = blob if blob.size else np.full(1, np.nan)
            summary = map(float, (values.min(), values.mean(dtype=np.float64), values.max()))
        least, mean, greatest = summary
        path = picture[0] if picture else None
        yield Readout(path, name, blob.shape, least, mean, greatest, classes, detections)


def _writers(net: Net) -> dict[str, NetLayer]:
    return {top: layer for layer in net.layers if layer.source for top in layer.tops}


def _holds_classes(blob: Array) -> bool:
    return blob.ndim > 1 and blob.shape[1] > 1 and 0 < blob.size == len(blob) * blob.shape[1]


def _top_classes(scores: Array, blob: str, settings: ReadoutSettings) -> list[Guess]:
    names = {each.label: each.shown for each in settings.names}
    if names and len(names) != len(scores):
        raise InputError(
            f"{option('--labels')} names {len(names):,} classes, and `{blob}` has {len(scores):,}",
            hint="the names would be wrong; give the model's own list, or choose with "
            + option("--outputs"),
        )
    # Equal scores keep the order of their classes, and NaN comes last.
    best = np.argsort(-scores, kind="stable")[: settings.top].tolist()
    return [Guess(label, names.get(label), float(scores[label])) for label in best]


def _object_names(detector: NetLayer, settings: ReadoutSettings) -> dict[int, str]:
    if not settings.names_file:
        return {}
    known = detector_classes(settings.names_file, settings.names, *detector_labels(detector))
    return {each.label: each.shown for each in known}


def _detections(
    blob: Array, threshold: float, names: Mapping[int, str], size: Shape
) -> Iterator[Guess]:
    """A row with the label -1 stands for no detection. Boxes are fractions of the picture."""
    rows = blob.reshape(-1, _DETECTION_COLUMNS)
    rows = rows[(rows[:, 1] >= 0) & (rows[:, 2] >= threshold)]
    height, width = size
    for row in rows[np.argsort(-rows[:, 2], kind="stable")]:
        corners = np.nan_to_num(row[3:]).clip(0, 1) * (width, height, width, height)
        left, top, right, bottom = map(round, corners.tolist())
        label = int(row[1])
        yield Guess(label, names.get(label), float(row[2]), (left, top, right, bottom))
