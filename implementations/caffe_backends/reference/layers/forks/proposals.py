"""Region proposals: decoding the anchors' offsets, and keeping the best boxes."""

from collections.abc import Sequence

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.net.layers.forks.proposals import Proposing, misfit, proposing
from caffe_conformance.spec.contract import Array, Rejected, Unsupported


def proposal(call: LayerCall) -> list[Array]:
    return regions(proposing(call.message, call.phase), call.bottoms)[: len(call.top_shapes)]


def regions(rule: Proposing, bottoms: Sequence[Array]) -> list[Array]:
    """The regions as rows of 0, x1, y1, x2, y2, the best first, and a column of their scores."""
    if cause := misfit(rule, tuple(bottom.shape for bottom in bottoms)):
        raise Rejected(f"it {cause}", reason="proposal-bottoms")
    height, width, scale = bottoms[2].reshape(-1)[:3]
    # Both go by row, then column, then anchor.
    scores = bottoms[0][0, len(rule.anchors) :].transpose(1, 2, 0).reshape(-1)
    boxes = _decoded(rule, bottoms[1][0].transpose(1, 2, 0))
    boxes = np.maximum(np.minimum(boxes, np.tile([width - 1, height - 1], 2)), 0)
    large = np.flatnonzero((_sides(boxes) >= np.float32(rule.min_size) * scale).all(axis=1))
    if np.isnan(scores[large]).any():
        raise Unsupported("a score is NaN, so the order of the regions is undefined")
    large = large[scores[large] > rule.score_threshold]
    best = large[np.argsort(-scores[large], kind="stable")]
    best = best[: rule.pre_nms_top_n] if rule.pre_nms_top_n > 0 else best
    kept = best[_suppress(rule, boxes[best])]
    return [np.pad(boxes[kept], ((0, 0), (1, 0))), scores[kept, None]]


def _decoded(rule: Proposing, offsets: Array) -> Array:
    rows, columns = offsets.shape[:2]
    anchors = np.array(rule.anchors, np.float32)
    offsets = offsets.reshape(rows, columns, len(anchors), 4)
    cells = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1)[:, :, None]
    centres = offsets[..., :2] * anchors + (cells * rule.stride + rule.centre).astype(np.float32)
    halves = np.exp(offsets[..., 2:]) * anchors / 2
    return np.concatenate([centres - halves, centres + halves], axis=-1).reshape(-1, 4)


def _sides(boxes: Array) -> Array:
    """Widths and heights. Both corners lie inside a box."""
    return np.asarray(boxes[:, 2:] - boxes[:, :2] + 1)


def _suppress(rule: Proposing, boxes: Array) -> Array:
    """The indices of the boxes that overlap no better, kept box by more than the threshold."""
    areas = _sides(boxes).prod(axis=1)
    most = rule.post_nms_top_n if rule.post_nms_top_n > 0 else len(boxes)
    waiting = np.arange(len(boxes))
    kept: list[int] = []
    while len(waiting) and len(kept) < most:
        first, waiting = waiting[0], waiting[1:]
        kept.append(first)
        near = np.maximum(boxes[first, :2], boxes[waiting, :2])
        far = np.minimum(boxes[first, 2:], boxes[waiting, 2:])
        shared = np.multiply(*np.maximum(far - near + 1, 0).T)
        overlaps = shared / (areas[first] + areas[waiting] - shared)
        waiting = waiting[overlaps <= np.float32(rule.nms_thresh)]
    return np.array(kept, np.intp)
