"""MobileNet-YOLO's YoloDetectionOutput and Yolov3DetectionOutput.

A candidate is a row of label, score, and its box's centre and sides.
"""

from collections.abc import Sequence

import numpy as np

from caffe_backends.reference.layers.forks.common import as_nchw, no_detections
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.net.layers.forks.yolo_detection import BOX_VALUES, Head, v2_head, v3_head
from caffe_conformance.spec.contract import Array, Rejected


def yolo_detection_output(call: LayerCall) -> list[Array]:
    param, found = call.message.yolo_detection_output_param, []
    for x in _maps(call.bottoms[:2]):
        head = v2_head(param, *x.shape[1:])
        boxes, objectness, logits = _predictions(x[:, :, : x.shape[3]], head, param.num_classes)
        scores = objectness / np.exp(logits - logits.max(1, keepdims=True)).sum(1)
        rows = np.column_stack([logits.argmax(1).astype(np.float32) + 1, scores, boxes])
        found.append(rows[scores >= np.float32(param.confidence_threshold)])
    return [_detections(np.concatenate(found), param.nms_threshold, len(as_nchw(call.x)))]


def yolov3_detection_output(call: LayerCall) -> list[Array]:
    param, found = call.message.yolov3_detection_output_param, []
    for index, x in enumerate(_maps(call.bottoms)):
        head = v3_head(param, index, x.shape[1])
        boxes, objectness, logits = _predictions(x, head, param.num_classes)
        scores = _sigmoid(logits) * objectness[:, None]
        passes = scores > np.float32(param.confidence_threshold)
        # A box that suppresses itself can keep only its best class, which saves most of the work.
        is_best = np.arange(param.num_classes) == np.where(passes, scores, -1).argmax(1)[:, None]
        passes &= is_best | ~(_overlaps(boxes, boxes) >= np.float32(param.nms_threshold))[:, None]
        places, labels = passes.nonzero()
        found.append(np.column_stack([np.float32(labels) + 1, scores[passes], boxes[places]]))
    return [_detections(np.concatenate(found), param.nms_threshold, len(as_nchw(call.x)))]


def _maps(bottoms: Sequence[Array]) -> list[Array]:
    if any(bottom.ndim > 4 for bottom in bottoms):
        raise Rejected("its forward pass takes at most 4 axes", reason="too-many-axes")
    return list(map(as_nchw, bottoms))


def _sigmoid(x: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-x)))


def _predictions(x: Array, head: Head, classes: int) -> tuple[Array, Array, Array]:
    """Each box, its objectness and its raw class scores, by image, position and anchor."""
    images, _, height, width = x.shape
    count = len(head.anchors)
    values = x[:, : count * head.values].transpose(0, 2, 3, 1)
    values = values.reshape(images, height, width, count, head.values)
    cells = np.stack(np.meshgrid(np.arange(width), np.arange(height)), axis=-1).astype(np.float32)
    plane = np.array([width, height], np.float32)
    centres = (cells[:, :, None] + _sigmoid(values[..., :2])) / plane
    sides = np.exp(values[..., 2:4]) * np.array(head.anchors, np.float32) / (plane * head.cell)
    return (
        np.concatenate([centres, sides], axis=-1).reshape(-1, 4),
        _sigmoid(values[..., 4]).reshape(-1),
        values[..., BOX_VALUES : BOX_VALUES + classes].reshape(-1, classes),
    )


def _corners(boxes: Array) -> tuple[Array, Array]:
    return boxes[:, :2] - boxes[:, 2:] / 2, boxes[:, :2] + boxes[:, 2:] / 2


def _overlaps(boxes: Array, others: Array) -> Array:
    (low, high), (other_low, other_high) = _corners(boxes), _corners(others)
    shared = (np.minimum(high, other_high) - np.maximum(low, other_low)).clip(0)
    common = shared[:, 0] * shared[:, 1]
    return np.asarray(common / (boxes[:, 2] * boxes[:, 3] + others[:, 2] * others[:, 3] - common))


def _survivors(boxes: Array, threshold: np.float32) -> Array:
    """The mask of the boxes that no better, kept box overlaps by the threshold or more."""
    (left, top), (right, bottom) = (np.ascontiguousarray(each.T) for each in _corners(boxes))
    kept = np.ones(len(boxes), bool)
    # Boxes that do not touch have an overlap of 0, which reaches only a threshold of 0 or less.
    has_extent = (right > left) & (bottom > top)
    for index in np.flatnonzero(has_extent | (threshold <= 0)).tolist():
        if not kept[index]:
            continue
        rest = slice(index + 1, None)
        rivals = kept[rest]
        if threshold > 0:
            rivals = rivals & (left[rest] < right[index]) & (right[rest] > left[index])
            rivals &= (top[rest] < bottom[index]) & (bottom[rest] > top[index])
        if len(near := index + 1 + np.flatnonzero(rivals)):
            kept[near] = ~(_overlaps(boxes[index, None], boxes[near]) >= threshold)
    return kept


def _detections(candidates: Array, threshold: float, images: int) -> Array:
    """One suppression over all classes and all images. Every row names image 0."""
    if not len(candidates):
        return no_detections(images)
    rows = candidates[np.argsort(-candidates[:, 1], kind="stable")]
    rows = rows[_survivors(rows[:, 2:], np.float32(threshold))]
    table = [np.zeros((len(rows), 1)), rows[:, :2], *_corners(rows[:, 2:])]
    return np.concatenate(table, axis=1, dtype=np.float32)[None, None]


FUNCTIONS: dict[str, LayerFunction] = {
    "YoloDetectionOutput": yolo_detection_output,
    "Yolov3DetectionOutput": yolov3_detection_output,
}
