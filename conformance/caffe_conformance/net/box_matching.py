"""DetectionEvaluate: marking each detection as a true or a false positive."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import numpy as np

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.sizes import int32
from caffe_conformance.spec.boxes import areas, overlaps
from caffe_conformance.spec.contract import Array, Rejected, Shape, Unsupported

_SCORE, _BOX, _DIFFICULT = 2, slice(3, 7), 7
_TRUE, _FALSE, _IGNORED = (1, 0), (0, 1), (0, 0)


def marked_detections(
    param: Message, detections: Array, objects: Array, sizes: Iterator[Shape | None]
) -> Array:
    """The layer's top. Each image that has a row among the detections uses up one of `sizes`."""
    background = int32(param.background_label_id)
    detections, objects = detections.reshape(-1, 7), objects.reshape(-1, 8)
    length = param.num_classes - (background != -1) + np.count_nonzero(detections[:, 1] != -1)
    detections = detections[np.trunc(detections[:, 0]) != -1]
    objects = objects[np.logical_and.accumulate(np.trunc(objects[:, 0]) != -1)]
    found_ids, object_ids = np.trunc(detections[:, :2]), np.trunc(objects[:, :2])
    if background in found_ids[:, 1] or background in object_ids[:, 1]:
        raise Rejected("a detection or an object has the background's label", reason="background")
    counted = object_ids[param.evaluate_difficult_gt | (objects[:, _DIFFICULT] == 0), 1]
    rows: list[tuple[float, ...]] = [
        (-1, label, int(np.count_nonzero(counted == label)), -1, -1)
        for label in range(param.num_classes)
        if label != background
    ]
    for image, size in zip(np.unique(found_ids[:, 0]), sizes, strict=False):
        for label in np.setdiff1d(found_ids[found_ids[:, 0] == image, 1], [-1]):
            found = detections[(found_ids == (image, label)).all(axis=1)]
            wanted = objects[(object_ids == (image, label)).all(axis=1)]
            rows += ((image, label, *row) for row in _matches(param, found, wanted, size))
    if len(rows) > length:
        raise Unsupported("`background_label_id` is no class, so Caffe writes past its top's end")
    rows += [(0,) * 5] * int(length - len(rows))
    return np.array(rows, np.float32).reshape(1, 1, -1, 5)


def _matches(
    param: Message, found: Array, objects: Array, image_size: Shape | None
) -> Iterator[tuple[float, int, int]]:
    """The score and the two marks of each detection of one label in one image."""
    if not len(objects):
        yield from ((score, *_FALSE) for score in found[:, _SCORE])
        return
    found = found[np.argsort(-found[:, _SCORE], kind="stable")]
    boxes, box_areas = _measured(param, found[:, _BOX].T, image_size)
    targets, target_areas = _measured(param, objects[:, _BOX].T, image_size)
    taken = set()
    for index, score in enumerate(found[:, _SCORE]):
        box = boxes[:, index, None]
        shared = np.minimum(targets[2:], box[2:]) - np.maximum(targets[:2], box[:2])
        if image_size:  # disjoint boxes meet in an empty box, whose sides gain a pixel too
            is_apart = ((targets[:2] > box[2:]) | (targets[2:] < box[:2])).any(axis=0)
            shared = np.where(is_apart, 0, shared) + 1
        ratios = np.fmax(overlaps(shared, target_areas, box_areas[index]), -1)
        nearest = int(ratios.argmax())
        if ratios[nearest] < param.overlap_threshold:
            yield score, *_FALSE
        elif objects[nearest, _DIFFICULT] and not param.evaluate_difficult_gt:
            yield score, *_IGNORED
        else:
            yield score, *(_FALSE if nearest in taken else _TRUE)
            taken.add(nearest)


def _measured(param: Message, corners: Array, image_size: Shape | None) -> tuple[Array, Array]:
    """The corners and the areas of boxes, in the original image's pixels if its size is given."""
    if image_size is None:
        return corners, areas(corners)
    resize, (height, width) = param.resize_param, image_size
    extent = np.array([[width], [height]] * 2, np.float32)
    mode = resize.Resize_mode.Name(resize.resize_mode)
    if param.HasField("resize_param") and not (resize.height and resize.width):
        raise Rejected("its `resize_param` has no `height` or `width`", reason="resize")
    if mode == "FIT_SMALL_SIZE" and resize.height_scale and resize.width_scale:
        scales = np.array([[resize.width_scale], [resize.height_scale]] * 2, np.float32)
        corners = (corners * scales).clip(0, extent)
        return corners, areas(corners)
    if mode == "FIT_LARGE_SIZE_AND_PAD":
        corners = _without_padding(corners, width / height / (resize.width / resize.height))
    corners = corners.clip(0, 1) * extent
    return corners, areas(corners, added=width > 1 or height > 1)


def _without_padding(corners: Array, widening: float) -> Array:
    """Corners relative to an image that is `widening` times as wide as its padded frame is."""
    filled = np.array([[min(widening, 1)], [min(1 / widening, 1)]], np.float32)
    start = (1 - filled) / 2
    is_outside = ((corners[:2] >= start + filled) | (corners[2:] <= start)).any(axis=0)
    return np.where(
        is_outside, corners, (corners - np.vstack([start] * 2)) / np.vstack([filled] * 2)
    )


def image_sizes(param: Message) -> list[Shape]:
    """The height and width in each `name height width` entry, up to the first malformed entry."""
    if not param.HasField("name_size_file"):
        return []
    try:
        words = Path(param.name_size_file).read_bytes().split()
    except (OSError, ValueError) as error:
        raise Rejected(f"cannot read its `name_size_file`: {error}", reason="file") from error
    pairs = takewhile(
        lambda pair: all(map(bytes.isdigit, pair)), zip(words[1::3], words[2::3], strict=False)
    )
    return [(int(height), int(width)) for height, width in pairs]
