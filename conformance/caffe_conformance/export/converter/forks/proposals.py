"""Region proposals, as many as Caffe keeps and in Caffe's order."""

import math

import numpy as np

from caffe_conformance.export.converter.call import ConverterCall, fixed
from caffe_conformance.export.converter.ops import (
    Size,
    as_float,
    concat,
    count_up,
    cut,
    expand,
    reshape,
    sizes,
    transpose,
    vector,
    where,
)
from caffe_conformance.export.converter.tensor import INT, Tensor, constant, op, values_and_indices
from caffe_conformance.net.layers.forks.proposals import Proposing, misfit, proposing
from caffe_conformance.spec.contract import Rejected


def proposal(call: ConverterCall) -> list[Tensor]:
    return regions(proposing(call.message, call.phase), call)[: len(call.top_shapes)]


def regions(rule: Proposing, call: ConverterCall) -> list[Tensor]:
    """The regions as rows of 0, x1, y1, x2, y2, the best first, and a column of their scores."""
    if cause := misfit(rule, tuple(call.declared)):
        raise Rejected(f"it {cause}", reason="proposal-bottoms")
    for bottom in call.bottoms:
        fixed(bottom.shape[0], "it takes one picture at a time")
    anchors, (rows, columns) = len(rule.anchors), sizes(call.x)[2:]
    count = rows * columns * anchors
    info = reshape(call.bottoms[2], -1)
    height, width, scale = (cut(info, 0, at, at + 1) for at in range(3))

    scores = reshape(transpose(cut(call.x, 1, anchors, 2 * anchors), 0, 2, 3, 1), -1)
    boxes = _decoded(rule, call.bottoms[1], rows, columns)
    boxes = op("Max", op("Min", boxes, concat([width, height] * 2, 0) - 1), 0)
    sides = cut(boxes, 1, 2, 4) - cut(boxes, 1, 0, 2) + 1
    least = reshape(op("Min", cut(sides, 1, 0, 1), cut(sides, 1, 1, 2)), -1)
    scores = where(least < scale * rule.min_size, -math.inf, scores)
    ranks = _at_most(count, rule.pre_nms_top_n)
    scores, order = values_and_indices("TopK", scores, vector(ranks), axis=0)
    boxes = op("Gather", boxes, order, axis=0)
    # Ranks stand in for scores, as runtimes order ties differently.
    priority = where(scores > rule.score_threshold, as_float(ranks) - count_up(ranks), -1)
    selected = op(
        "NonMaxSuppression",
        reshape(boxes + constant([0, 0, 1, 1]), 1, ranks, 4),  # Caffe's far corner is inside
        reshape(priority, 1, 1, ranks),
        vector(_at_most(ranks, rule.post_nms_top_n)),
        constant([rule.nms_thresh]),
        constant([0]),
        dtype=INT,
    )
    kept = reshape(cut(selected, 1, 2, 3), -1)
    table = concat([expand(constant([0]), ranks, 1), boxes], 1)
    return [op("Gather", each, kept, axis=0) for each in (table, reshape(scores, ranks, 1))]


def _decoded(rule: Proposing, offsets: Tensor, rows: Size, columns: Size) -> Tensor:
    """Every box as a row of corners, by row, column and anchor."""
    anchors = constant(np.array(rule.anchors), role="anchors")
    offsets = reshape(transpose(offsets, 0, 2, 3, 1), rows, columns, len(rule.anchors), 4)
    xs = reshape(count_up(columns) * rule.stride + rule.centre, 1, columns, 1, 1)
    ys = reshape(count_up(rows) * rule.stride + rule.centre, rows, 1, 1, 1)
    cells = concat([expand(each, rows, columns, 1, 1) for each in (xs, ys)], 3)
    centres = cut(offsets, 3, 0, 2) * anchors + cells
    halves = op("Exp", cut(offsets, 3, 2, 4)) * (anchors / 2)
    return reshape(concat([centres - halves, centres + halves], 3), -1, 4)


def _at_most(count: Size, limit: int) -> Size:
    if limit <= 0:
        return count
    return min(count, limit) if isinstance(count, int) else op("Min", count, limit)
