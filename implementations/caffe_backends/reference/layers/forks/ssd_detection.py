"""DetectionOutput: decoding boxes, and suppressing those that overlap a better one."""

import numpy as np

from caffe_backends.reference.layers.forks.common import as_nchw, leading, no_detections
from caffe_conformance.files.source import Message
from caffe_conformance.inference.engine.call import LOWEST, LayerCall, enum_name
from caffe_conformance.spec.boxes import areas, overlaps
from caffe_conformance.spec.contract import Array, Rejected

_LEAST_ADAPTED_THRESHOLD = 0.5


def detection_output(call: LayerCall) -> list[Array]:
    return [detections(call.message.detection_output_param, *predictions(call))]


def predictions(call: LayerCall) -> tuple[Array, Array, Array, Array]:
    """The offsets and the scores, by image and prior, and then the priors and their variances."""
    param, images = call.message.detection_output_param, len(as_nchw(call.x))
    priors, variances = _priors(call)
    sets = 1 if param.share_location else param.num_classes
    offsets = leading(call.x, (images, len(priors), sets, 4))
    scores = leading(call.bottoms[1], (images, len(priors), param.num_classes))
    return offsets, scores, priors, variances


def detections(
    param: Message,
    offsets: Array,
    scores: Array,
    priors: Array,
    variances: Array,
    *,
    limits: Array | None = None,
    growth: Array | int = 0,
) -> Array:
    """The top. The images share their priors, unless those have an axis for the image.

    OpenCV clips the corners between 0 and `limits`, and adds `growth` to them to measure overlaps.
    """
    images, count, sets, _ = offsets.shape
    labels = [label for label in range(param.num_classes) if label != param.background_label_id]
    if labels and param.share_location and param.background_label_id == -1:
        # The shared locations are filed under label -1, which is then skipped as the background.
        raise Rejected(
            "`background_label_id: -1` needs `share_location: false`", reason="background"
        )
    if labels or param.share_location:
        require_sides(param, priors)
    rows = []
    for image, own in enumerate(np.broadcast_to(priors, (images, count, 4))):
        found = [np.empty((0, 7), np.float32)]
        for label in labels:
            best = _candidates(param, scores[image, :, label])
            boxes = decode(param, offsets[image, best, label % sets], own[best], variances[best])
            boxes = boxes if limits is None else boxes.clip(0, limits)
            kept = _suppress(param, boxes + growth)
            ids = np.full((len(kept), 2), (image, label), np.float32)
            found.append(np.column_stack([ids, scores[image, best[kept], label], boxes[kept]]))
        rows.append(_keep_top_k(np.concatenate(found), param.keep_top_k))
    if not any(map(len, rows)):
        return no_detections(images)
    return np.concatenate(rows, dtype=np.float32)[None, None]


def require_sides(param: Message, priors: Array) -> None:
    coding = enum_name(param, "code_type")
    if coding != "CORNER" and not (priors[..., 2:] > priors[..., :2]).all():
        says = f"`code_type: {coding}` needs priors with a width and height"
        raise Rejected(says, reason="empty-prior")


def _priors(call: LayerCall) -> tuple[Array, Array]:
    count = as_nchw(call.bottoms[2]).shape[2] // 4
    if call.message.detection_output_param.variance_encoded_in_target:
        return leading(call.bottoms[2], (count, 4)), np.ones((count, 4), np.float32)
    priors, variances = leading(call.bottoms[2], (2, count, 4))
    return priors, variances


def _candidates(param: Message, scores: Array) -> Array:
    """The priors that pass the threshold, the best first, and the lower index first on a tie."""
    threshold = param.confidence_threshold if param.HasField("confidence_threshold") else LOWEST
    passing = np.flatnonzero(scores > threshold)
    best = passing[np.argsort(-scores[passing], kind="stable")]
    has_limit = param.nms_param.HasField("top_k") and param.nms_param.top_k >= 0
    return best[: param.nms_param.top_k] if has_limit else best


def decode(param: Message, offsets: Array, priors: Array, variances: Array) -> Array:
    coding, moves = enum_name(param, "code_type"), variances * offsets
    if coding == "CORNER":
        return np.asarray(priors + moves)
    sides = priors[..., 2:] - priors[..., :2]
    if coding == "CORNER_SIZE":
        return np.asarray(priors + moves * np.tile(sides, 2))
    centres = moves[..., :2] * sides + (priors[..., :2] + priors[..., 2:]) / 2
    halves = np.exp(moves[..., 2:]) * sides / 2
    return np.concatenate([centres - halves, centres + halves], axis=-1)


def _suppress(param: Message, boxes: Array) -> Array:
    """The indices of the boxes that overlap no better, kept box by more than the threshold."""
    threshold, eta = np.float32(param.nms_param.nms_threshold), np.float32(param.nms_param.eta)
    corners = np.ascontiguousarray(boxes.T)
    sizes = areas(corners)
    # With `eta` the threshold falls, so each box remembers its largest overlap so far.
    largest = np.zeros(len(boxes), np.float32)
    kept: list[int] = []
    index = 0
    # No box past `keep_top_k` in its own class can be among the image's best.
    while index < len(boxes) and len(kept) != param.keep_top_k:
        kept.append(index)
        rest = slice(index + 1, None)
        shared = np.minimum(corners[2:, rest], corners[2:, index, None])
        shared -= np.maximum(corners[:2, rest], corners[:2, index, None])
        np.maximum(largest[rest], overlaps(shared, sizes[rest], sizes[index]), out=largest[rest])
        if threshold > _LEAST_ADAPTED_THRESHOLD:
            threshold *= eta
        survivors = np.flatnonzero(largest[rest] <= threshold)
        index = index + 1 + int(survivors[0]) if len(survivors) else len(boxes)
    return np.array(kept, np.intp)


def _keep_top_k(rows: Array, most: int) -> Array:
    if not 0 <= most < len(rows):
        return rows
    return rows[np.sort(np.argsort(-rows[:, 2], kind="stable")[:most])]
