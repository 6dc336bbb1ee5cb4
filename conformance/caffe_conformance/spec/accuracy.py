"""What every implementation of Accuracy shares: the layout, the refusals and the final division.

Ranking is not here. Each built-in backend has its own, so that they can check one another.
"""

import functools
import math
import operator
import struct
from typing import Any, NamedTuple

import numpy as np

from caffe_conformance.spec.contract import AccuracyRequest, AccuracyResult, Array, Rejected, Shape
from caffe_conformance.spec.dialects import TieRule, dialect_named
from caffe_conformance.spec.limits import FLOAT32_COUNTER_LIMIT, INT_MAX

_FLOAT32 = struct.Struct("f")


class Layout(NamedTuple):
    """All that is known of an accepted request without reading its arrays."""

    axis: int  # never negative
    outer: int
    classes: int
    inner: int
    top_k: int
    ignore_label: int | None
    rule: TieRule
    all_ignored_accuracy: float
    counts_in_float64: bool


class Batch(NamedTuple):
    """An accepted request. The arrays are the caller's, and the labels are not yet checked."""

    scores: Array
    labels: Array
    layout: Layout


def accept(request: AccuracyRequest) -> Batch:
    """Make Caffe's set-up checks, in Caffe's order, and raise Rejected at the first that fails."""
    scores = _real_array(request.scores, "scores")
    labels = _real_array(request.labels, "labels")
    top_k = _integer(request.top_k, "top_k")
    axis = _integer(request.axis, "axis")
    ignore_label = request.ignore_label
    if ignore_label is not None:
        ignore_label = _integer(ignore_label, "ignore_label")
    is_float64 = scores.dtype.char == "d"
    layout = _layout(
        scores.shape, labels.size, top_k, axis, ignore_label, request.dialect, is_float64
    )
    return Batch(scores, labels, layout)


def _real_array(values: Any, name: str) -> Array:
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise Rejected(f"the {name} are not an array: {error}", reason="not-numbers") from error
    if array.dtype.kind not in "fiub":
        message = f"the {name} must be real numbers, and their type is {array.dtype}"
        raise Rejected(message, reason="not-numbers")
    return array


def _integer(value: Any, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise Rejected(f"{name} must be an integer, not {value!r}", reason="not-integer") from None


# A loop over small batches asks the same thing each time, and this costs more than ranking them.
@functools.lru_cache(maxsize=64)
def _layout(
    shape: Shape,
    label_count: int,
    top_k: int,
    axis: int,
    ignore_label: int | None,
    dialect_name: str,
    is_float64: bool,
) -> Layout:
    dialect = dialect_named(dialect_name)
    _check_shapes(shape, label_count, top_k, axis)
    axis %= len(shape)
    if shape[axis] > INT_MAX:
        message = f"{shape[axis]:,} classes are more than Caffe's limit of {INT_MAX:,}"
        raise Rejected(message, reason="class-count")
    if ignore_label is not None and not -INT_MAX - 1 <= ignore_label <= INT_MAX:
        message = f"ignore_label is {ignore_label}, which does not fit Caffe's 32-bit field"
        raise Rejected(message, reason="ignore-label-range")
    return Layout(
        axis=axis,
        outer=math.prod(shape[:axis]),
        classes=shape[axis],
        inner=math.prod(shape[axis + 1 :]),
        top_k=top_k,
        ignore_label=ignore_label,
        rule=dialect.tie_rule,
        all_ignored_accuracy=dialect.all_ignored_accuracy,
        counts_in_float64=is_float64,
    )


def _check_shapes(shape: Shape, label_count: int, top_k: int, axis: int) -> None:
    score_count = math.prod(shape)
    if label_count == 0 and score_count == 0:
        message = f"the batch is empty: there are no labels, and the scores have shape {shape}"
        raise Rejected(message, reason="empty-batch")
    if top_k < 0:
        raise Rejected(f"top_k is {top_k}, and cannot be negative", reason="top-k-range")
    mismatch = _mismatch(shape, label_count, axis)
    # Caffe takes the scores per label for the class count, before it has looked at the axis.
    if label_count and top_k > (classes := score_count // label_count):
        message = f"top_k is {top_k}, above the number of classes, which is {classes}"
        if mismatch is not None:
            message = f"{mismatch} (Caffe's own message would blame top_k)"
        raise Rejected(message, reason="top-k-range")
    if mismatch is not None:
        raise mismatch


def _mismatch(shape: Shape, label_count: int, axis: int) -> Rejected | None:
    if not -len(shape) <= axis < len(shape):
        message = f"axis {axis} is out of range for scores of shape {shape}"
        return Rejected(message, reason="axis-range")
    axis %= len(shape)
    needed = math.prod(shape[:axis] + shape[axis + 1 :])
    if label_count != needed:
        message = (
            f"the label count is {label_count:,}, and scores of shape {shape} "
            f"with classes on axis {axis} need {needed:,}"
        )
        return Rejected(message, reason="label-count")
    return None


class BadLabel(Rejected):
    """A label that is no class, on which Caffe is undefined. `position` counts in C order."""

    position: int


def label_out_of_range(batch: Batch, position: int) -> BadLabel:
    label = str(batch.labels.flat[position]).removesuffix(".0")
    message = f"the label at position {position} is {label}, outside [0, {batch.layout.classes})"
    refusal = BadLabel(message, reason="label-range")
    refusal.position = position
    return refusal


def result_of(
    layout: Layout,
    hits: int,
    count: int,
    class_hits: Array | None = None,
    class_counts: Array | None = None,
) -> AccuracyResult:
    """Caffe's tops from exact counts. Caffe counts hits in the net's type, samples in an int."""
    if count == 0:
        accuracy = layout.all_ignored_accuracy
    elif layout.counts_in_float64:
        accuracy = hits / count
    elif count <= FLOAT32_COUNTER_LIMIT:
        # Both counts are exact in float32, so rounding the float64 quotient is dividing in float32.
        accuracy = _FLOAT32.unpack(_FLOAT32.pack(hits / count))[0]
    else:
        accuracy = float(net_counter(layout, hits) / np.float32(count))
    if class_hits is None or class_counts is None:
        return AccuracyResult(accuracy, None, hits, count)
    return AccuracyResult(accuracy, per_class_top(layout, class_hits, class_counts), hits, count)


def per_class_top(layout: Layout, class_hits: Array, class_counts: Array) -> Array:
    """The second top, which is 0 for a class with no samples. Both counts are in the net's type."""
    top: Array = net_counter(layout, class_hits) / net_counter(layout, np.maximum(class_counts, 1))
    return top


def net_counter(layout: Layout, counts: "Array | int") -> Array:
    """What a number of the net's type holds after being incremented `counts` times."""
    if layout.counts_in_float64:
        return np.asarray(counts, np.float64)
    return np.asarray(np.minimum(counts, FLOAT32_COUNTER_LIMIT), np.float32)
