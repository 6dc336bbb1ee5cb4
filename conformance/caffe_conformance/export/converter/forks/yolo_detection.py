"""MobileNet-YOLO's detection layers, with Caffe's rows in Caffe's order."""

import math
from collections.abc import Mapping

import numpy as np

from caffe_conformance.export.converter.call import Converter, ConverterCall, fixed
from caffe_conformance.export.converter.forks.detection_output import kept_rows, marked
from caffe_conformance.export.converter.ops import (
    Size,
    as_float,
    as_nchw,
    concat,
    count_up,
    cut,
    equal,
    expand,
    reduce,
    reshape,
    size,
    sizes,
    to,
    transpose,
    vector,
    where,
)
from caffe_conformance.export.converter.tensor import (
    FLOAT,
    INT,
    Tensor,
    constant,
    op,
    values_and_indices,
)
from caffe_conformance.net.layers.forks.yolo_detection import BOX_VALUES, Head, v2_head, v3_head

# A box is a row of its corners and its area. A candidate has a label and a score before those.
_BOX, _CANDIDATE = 5, 7


def yolo_detection_output(call: ConverterCall) -> list[Tensor]:
    settings, found = call.message.yolo_detection_output_param, []
    for x in map(as_nchw, call.bottoms[:2]):
        channels, height, width = (fixed(each, "it needs square maps") for each in x.shape[1:])
        head = v2_head(settings, channels, height, width)
        square = cut(x, 2, 0, width).with_shape((*x.shape[:2], width, width))
        boxes, objectness, logits = _predictions(
            square if height > width else x, head, settings.num_classes
        )
        scores = reduce("ReduceMax", op("Softmax", logits, axis=1), 1) * objectness
        found.append(concat([_best_labels(logits), scores, boxes], 1))
    least = _just_below(settings.confidence_threshold)
    return [_detections(call, concat(found, 0), least, settings.nms_threshold)]


def yolov3_detection_output(call: ConverterCall) -> list[Tensor]:
    settings, found = call.message.yolov3_detection_output_param, []
    classes = settings.num_classes
    for index, x in enumerate(map(as_nchw, call.bottoms)):
        head = v3_head(settings, index, fixed(x.shape[1], "its boxes need their channels"))
        boxes, objectness, logits = _predictions(x, head, classes)
        scores = _sigmoid(logits) * objectness
        # The classes share a box, so the best suppresses the rest, unless the box is too small.
        is_best = equal(_best_labels(scores), constant(np.arange(1, classes + 1)))
        may_survive = is_best | ~_suppresses_itself(boxes, settings.nms_threshold)
        flags = reshape(to(may_survive & (scores > settings.confidence_threshold), FLOAT), -1)
        # The first is always taken, as runtimes disagree on a list with no entries.
        flags = concat([constant([1]), cut(flags, 0, 1, size(flags, 0))], 0)
        places = reshape(op("NonZero", flags, dtype=INT), -1)
        rows = places // classes
        table = [
            reshape(to(places - rows * classes, FLOAT), -1, 1) + 1,
            op("Gather", reshape(scores, -1, 1), places, axis=0),
            op("Gather", boxes, rows, axis=0),
        ]
        found.append(concat(table, 1))
    least = settings.confidence_threshold
    return [_detections(call, concat(found, 0), least, settings.nms_threshold)]


def _sigmoid(x: Tensor) -> Tensor:
    """Small scores must keep their order, and runtimes' Sigmoid is coarse near 0."""
    return 1 / (op("Exp", op("Neg", x)) + 1)


def _just_below(threshold: float) -> float:
    """To exceed this is to reach the threshold."""
    return float(np.nextafter(np.float32(threshold), np.float32(-np.inf)))


def _best_labels(scores: Tensor) -> Tensor:
    return to(op("ArgMax", scores, dtype=INT, axis=1, keepdims=1), FLOAT) + 1


def _predictions(x: Tensor, head: Head, classes: int) -> tuple[Tensor, Tensor, Tensor]:
    """Rows of boxes, of objectness and of raw class scores, by image, position and anchor."""
    _, channels, height, width = sizes(x)
    count = len(head.anchors)
    if channels != count * head.values:
        x = cut(x, 1, 0, count * head.values)
    rows = reshape(transpose(x, 0, 2, 3, 1), -1, head.values)

    def by_position(column: int) -> Tensor:
        pair = cut(rows, 1, column, column + 2)
        return op("Reshape", pair, vector(-1, height, width, 2 * count))

    # Each anchor's x and y, side by side on the last axis.
    is_x, is_y = (constant(np.tile(pair, count)) for pair in ((1, 0), (0, 1)))
    cells = reshape(count_up(width), width, 1) * is_x
    cells = cells + reshape(count_up(height), height, 1, 1) * is_y
    plane = as_float(width) * is_x + as_float(height) * is_y
    centres = (_sigmoid(by_position(0)) + cells) / plane
    sides = op("Exp", by_position(2)) * constant(np.ravel(head.anchors)) / (plane * head.cell)
    centres, sides = reshape(centres, -1, 2), reshape(sides, -1, 2)
    return (
        concat([centres - sides / 2, centres + sides / 2, _area(sides)], 1),
        _sigmoid(cut(rows, 1, 4, BOX_VALUES)),
        cut(rows, 1, BOX_VALUES, BOX_VALUES + classes),
    )


def _area(sides: Tensor) -> Tensor:
    return cut(sides, 1, 0, 1) * cut(sides, 1, 1, 2)


def _suppresses_itself(boxes: Tensor, overlap: float) -> Tensor:
    """Caffe takes an intersection from the corners, where rounding can leave a tiny box nothing."""
    common, area = _area(cut(boxes, 1, 2, 4) - cut(boxes, 1, 0, 2)), cut(boxes, 1, 4, _BOX)
    return common / (area + area - common) > _just_below(overlap)


def _detections(call: ConverterCall, candidates: Tensor, least: float, overlap: float) -> Tensor:
    """One suppression over all classes and all images, of the candidates above `least`."""
    count = size(candidates.with_shape((None, _CANDIDATE)), 0)
    scores = reshape(cut(candidates, 1, 1, 2), -1)
    scores = where(scores > least, scores, -math.inf)  # NaN never passes, and cannot be sorted
    scores, order = values_and_indices("TopK", scores, vector(count), axis=0)
    candidates, kept = op("Gather", candidates, order, axis=0), scores > least
    if overlap <= 1:
        boxes = cut(candidates, 1, _CANDIDATE - _BOX, _CANDIDATE)
        competes = kept & (reshape(to(_suppresses_itself(boxes, overlap), FLOAT), -1) > 0)
        kept = kept & (_survivors(cut(boxes, 1, 0, 4), competes, count, overlap) | ~competes)
    table = concat([expand(constant([0]), count, 1), cut(candidates, 1, 0, _CANDIDATE - 1)], 1)
    return kept_rows(table, kept, size(as_nchw(call.x), 0))


def _survivors(boxes: Tensor, competes: Tensor, count: Size, overlap: float) -> Tensor:
    """Ranks stand in for scores, as runtimes order ties differently."""
    selected = op(
        "NonMaxSuppression",
        reshape(boxes, 1, -1, 4),
        reshape(where(competes, as_float(count) - count_up(count), -1), 1, 1, -1),
        vector(count if overlap > 0 else 1),  # any overlap reaches 0, even none
        constant([max(_just_below(overlap), 0)]),
        constant([0]),
        dtype=INT,
    )
    return marked(reshape(cut(selected, 1, 2, 3), -1), 0, count) > 0


CONVERTERS: Mapping[str, Converter] = {
    "YoloDetectionOutput": yolo_detection_output,
    "Yolov3DetectionOutput": yolov3_detection_output,
}
