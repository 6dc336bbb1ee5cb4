"""SSD's DetectionOutput, with Caffe's rows in Caffe's order.

Every candidate has a fixed place in one table, by image, label and falling score. Each step only
narrows a mask over that table, so the rows that are left at the end are already in order.
"""

import math

import numpy as np

from caffe_conformance.export.converter.call import ConverterCall, fixed
from caffe_conformance.export.converter.guards import with_size
from caffe_conformance.export.converter.ops import (
    Size,
    as_float,
    concat,
    count_up,
    cut,
    expand,
    reduce,
    require,
    reshape,
    size,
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
    integers,
    op,
    values_and_indices,
)
from caffe_conformance.files.source import Message
from caffe_conformance.inference.engine.call import LOWEST, enum_name
from caffe_conformance.spec.contract import Rejected, Unsupported

_COLUMNS = 7  # image, label, score, and the box


def detection_output(
    call: ConverterCall,
    moves: Tensor | None = None,
    *,
    limits: Tensor | None = None,
    in_pixels: bool = False,
) -> list[Tensor]:
    """`moves` are offsets of images x priors x 1 x 4, which RefineDet applies to the priors.

    OpenCV clips the corners between 0 and `limits`. `in_pixels`, a far corner lies inside its box.
    """
    settings, confidences = call.message.detection_output_param, call.bottoms[1]
    _require_exact(call)
    images, classes = size(confidences, 0), settings.num_classes
    priors = size(confidences, 1) // classes
    labels = [label for label in range(classes) if label != settings.background_label_id]
    top_k = settings.nms_param.top_k if settings.nms_param.HasField("top_k") else -1
    growth = constant([0, 0, 1, 1]) if in_pixels else 0
    boxes = _boxes(call, images, priors, moves, growth)
    boxes = op("Max", op("Min", boxes, limits), 0) if limits else boxes
    if not labels or 0 in (top_k, settings.keep_top_k):
        return [reshape(_placeholders(images), 1, 1, -1, _COLUMNS)]
    ranks = _at_most(priors, top_k)
    grid = (images, len(labels), ranks)
    threshold = LOWEST
    if settings.HasField("confidence_threshold"):
        threshold = settings.confidence_threshold

    scores = transpose(reshape(confidences, images, priors, classes), 0, 2, 1)
    scores = op("Gather", scores, integers(*labels), axis=1)
    scores = where(scores > threshold, scores, -math.inf)  # NaN never passes, and cannot be sorted
    scores, order = values_and_indices("TopK", scores, vector(ranks), axis=2)
    boxes = op("Gather", boxes, _box_rows(settings, order, images, priors, labels), axis=0)
    kept = _survivors(settings, boxes + growth, scores > threshold, grid)
    if settings.keep_top_k > 0:
        kept = _best_of_each_image(kept, scores, grid, settings.keep_top_k)
    table = [
        expand(reshape(count_up(images), images, 1, 1, 1), *grid, 1),
        expand(constant(np.reshape(labels, (-1, 1, 1))), *grid, 1),
        reshape(scores, *grid, 1),
        boxes,
    ]
    return [kept_rows(reshape(concat(table, 3), -1, _COLUMNS), kept, images)]


def _require_exact(call: ConverterCall) -> None:
    settings = call.message.detection_output_param
    if settings.share_location and settings.background_label_id == -1:
        says = "Caffe aborts on `background_label_id: -1` with shared locations"
        raise Rejected(says, reason="no-locations")
    if settings.nms_param.eta < 1 and settings.nms_param.nms_threshold > 0.5:
        raise Unsupported(
            f"`nms_param.eta: {settings.nms_param.eta:g}` lowers the threshold after each kept "
            "box, and ONNX's NonMaxSuppression has one threshold"
        )
    for bottom in call.bottoms[:2]:
        if any(fixed(each, "its predictions need two axes") != 1 for each in bottom.shape[2:]):
            raise Unsupported("its predictions have axes after the second: put a Flatten before it")


def _at_most(count: Size, limit: int) -> Size:
    """A negative limit is none."""
    if limit < 0:
        return count
    return min(count, limit) if isinstance(count, int) else op("Min", count, limit)


def _boxes(
    call: ConverterCall, images: Size, count: Size, moves: Tensor | None, growth: Tensor | int
) -> Tensor:
    """Every box as a row of corners, by image, prior and, if locations are not shared, class."""
    settings = call.message.detection_output_param
    stated = call.bottoms[2]
    if stated.rank > 2 and None in (stated.shape[2], *call.x.shape[1:]):
        stated = with_size(stated, 2, 4 * count)  # Caffe wants one prior for each prediction
    flat = reshape(stated, -1)
    priors, variances = reshape(cut(flat, 0, 0, 4 * count), 1, count, 1, 4), None
    offsets = reshape(
        call.x, images, count, 1 if settings.share_location else settings.num_classes, 4
    )
    if not settings.variance_encoded_in_target:
        if call.bottoms[2].shape[1] == 1:
            raise Unsupported(
                "its priors lack the second channel, from which Caffe reads variances"
            )
        variances = reshape(cut(flat, 0, 4 * count, 8 * count), count, 1, 4)
    if enum_name(settings, "code_type") != "CORNER":
        priors = priors + growth
    for stage in filter(None, (moves, offsets)):
        scaled = stage * variances if variances else stage
        priors = _decoded(enum_name(settings, "code_type"), priors, scaled)
    return reshape(priors, -1, 4)


def _decoded(code: str, priors: Tensor, offsets: Tensor) -> Tensor:
    if code == "CORNER":
        return priors + offsets
    low, high = cut(priors, 3, 0, 2), cut(priors, 3, 2, 4)
    sides = _positive(high - low, code)
    if code == "CORNER_SIZE":
        return priors + offsets * concat([sides, sides], 3)
    centres = cut(offsets, 3, 0, 2) * sides + (low + high) / 2
    halves = op("Exp", cut(offsets, 3, 2, 4)) * (sides / 2)
    return concat([centres - halves, centres + halves], 3)


def _positive(sides: Tensor, code: str) -> Tensor:
    if sides.values is None:
        return require(sides, sides > 0)
    if not (sides.values > 0).all():
        says = f"with `code_type: {code}`, Caffe aborts on a prior that has no width or height"
        raise Rejected(says, reason="empty-prior")
    return sides


def _box_rows(
    settings: Message, order: Tensor, images: Size, priors: Size, labels: list[int]
) -> Tensor:
    starts = reshape(count_up(images, INT) * priors, images, 1, 1)
    if settings.share_location:
        return order + starts
    return (order + starts) * int(settings.num_classes) + constant(np.reshape(labels, (-1, 1)), INT)


def _survivors(
    settings: Message, boxes: Tensor, passed: Tensor, grid: tuple[Size, int, Size]
) -> Tensor:
    """The mask of the candidates that suppression keeps.

    An empty or inverted box overlaps nothing in Caffe, where ONNX would swap its corners. So such
    a box bypasses the operator. Ranks stand in for scores, as runtimes order ties differently.
    """
    images, labels, ranks = grid
    is_wide, is_high = (cut(boxes, 3, at + 2, at + 3) > cut(boxes, 3, at, at + 1) for at in (0, 1))
    competes = passed & (reshape(to(is_wide & is_high, FLOAT), *grid) > 0)
    priority = where(competes, as_float(ranks) - count_up(ranks), -1)
    selected = op(
        "NonMaxSuppression",
        reshape(boxes, images * labels, ranks, 4),
        reshape(priority, images * labels, 1, ranks),
        vector(_at_most(ranks, settings.keep_top_k)),
        constant([min(settings.nms_param.nms_threshold, 1)]),
        constant([0]),
        dtype=INT,
    )
    places = reshape(cut(selected, 1, 0, 1) * ranks + cut(selected, 1, 2, 3), -1)
    is_selected = reshape(marked(places, 0, images * labels * ranks), *grid) > 0
    return passed & (is_selected | ~competes)


def marked(places: Tensor, axis: int, *shape: Size) -> Tensor:
    """1 at these places along the axis, and 0 elsewhere."""
    ones = op("Expand", constant([1]), op("Shape", places))
    return op("ScatterElements", expand(constant([0]), *shape), places, ones, axis=axis)


def _best_of_each_image(
    kept: Tensor, scores: Tensor, grid: tuple[Size, int, Size], count: int
) -> Tensor:
    images, candidates = grid[0], grid[1] * grid[2]
    rivals = reshape(where(kept, scores, -math.inf), images, candidates)
    _, best = values_and_indices("TopK", rivals, vector(_at_most(candidates, count)), axis=1)
    return kept & (reshape(marked(best, 1, images, candidates), *grid) > 0)


def _placeholders(images: Size) -> Tensor:
    """What Caffe gives when the whole batch finds nothing: each image's index, and six -1."""
    indices = reshape(count_up(images), images, 1)
    return concat([indices, expand(constant([-1]), images, _COLUMNS - 1)], 1)


def kept_rows(table: Tensor, kept: Tensor, images: Size) -> Tensor:
    flags = reshape(to(kept, FLOAT), -1)
    found_nothing = expand(1 - reduce("ReduceMax", flags, 0), images)
    rows = reshape(op("NonZero", concat([flags, found_nothing], 0), dtype=INT), -1)
    chosen = op("Gather", concat([table, _placeholders(images)], 0), rows, axis=0)
    return reshape(chosen, 1, 1, -1, _COLUMNS)
