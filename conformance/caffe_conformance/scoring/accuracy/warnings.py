"""Reasons to doubt a figure that Caffe would print without comment."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from caffe_conformance.scoring.accuracy.counts import Counts
from caffe_conformance.scoring.accuracy.model import (
    CaffeTest,
    Renumbering,
    RenumberingKind,
    ScoreWarning,
)
from caffe_conformance.spec.accuracy import Batch, Layout
from caffe_conformance.spec.dialects import TieRule
from caffe_conformance.spec.limits import FLOAT32_COUNTER_LIMIT
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.score_blocks import IGNORED, Ranker, blocks
from caffe_conformance.spec.text import counted, shape_text

LOOK_BATCHED = "scores-look-batched"
_MOST_SAMPLES_REORDERED = 64
_MOST_MOVES_SHOWN = 12
_RENUMBERINGS = {
    RenumberingKind.LABELS_FROM_1: "the labels seem to start at 1: none is 0, and subtracting 1",
    RenumberingKind.SCORES_FROM_1: (
        "the scores seem to have one more class in front, such as a background: adding 1 to "
        "each label"
    ),
    RenumberingKind.LABELS_SORTED_AS_TEXT: (
        "the labels seem to count the classes' numbers sorted as text (0, 1, 10, ...): {moves}"
    ),
    RenumberingKind.SCORES_SORTED_AS_TEXT: (
        "the scores seem to follow the classes' numbers sorted as text (0, 1, 10, ...): {moves}"
    ),
    RenumberingKind.OTHER_ORDER: "the labels seem to number the classes in another order: {moves}",
}


def warnings_about(
    totals: Counts, layout: Layout, test: CaffeTest | None
) -> Iterator[ScoreWarning]:
    if totals.with_nan:
        effect = (
            "counts a NaN true score as a hit"
            if layout.rule is TieRule.AGAINST_LABEL
            else "leaves the rank of NaN undefined; here it ties with every score"
        )
        yield ScoreWarning(
            "nan-scores", f"NaN scores in {counted(totals.with_nan, 'sample')}: Caffe {effect}"
        )
    if not layout.counts_in_float64 and _largest_counter(totals, layout) > FLOAT32_COUNTER_LIMIT:
        yield ScoreWarning(
            "counter-limit",
            f"Caffe's float32 counters stop at 2^24 ({FLOAT32_COUNTER_LIMIT:,}), so its figure "
            "for one batch this large is wrong; hits and count are exact",
        )
    if totals.count == 0:
        yield ScoreWarning("all-ignored", "every label is ignored, so nothing was measured")
    elif test is not None and test.ignored_batches:
        yield ScoreWarning(
            "ignored-batch",
            f"every label is ignored in {counted(test.ignored_batches, 'batch', 'batches')}, "
            f"for which Caffe puts {layout.all_ignored_accuracy:g} into the mean",
        )
    if layout.classes in totals.by_top_k:
        message = f"top-{layout.classes} includes every class, so no sample can miss"
        yield ScoreWarning("top-k-is-every-class", message)
    if totals.fractional:
        yield ScoreWarning(
            "fractional-labels",
            f"the fraction of {counted(totals.fractional, 'label')} is dropped, as in Caffe, "
            "so 2.9 is class 2; were the labels scaled, resized or averaged?",
        )


def renumbering_warning(found: Renumbering, count: int) -> ScoreWarning:
    moves = [f"{label} to {new}" for label, new in found.classes.items()]
    shown = ", ".join(moves[:_MOST_MOVES_SHOWN])
    if more := moves[_MOST_MOVES_SHOWN:]:
        shown += f" and {len(more):,} more (the JSON has all)"
    fix = _RENUMBERINGS[found.kind].format(moves=f"changing label {shown}")
    message = (
        f"{fix} would raise top-1 accuracy from {found.hits_as_given / count:g} to "
        f"{'' if found.is_exact else 'at least '}{found.hits / count:g}"
    )
    if found.held_out_hits is not None:
        message += f" ({found.held_out_hits / count:g} on samples that did not choose the order)"
    is_from_1 = found.kind is RenumberingKind.LABELS_FROM_1
    return ScoreWarning("labels-start-at-1" if is_from_1 else "label-order-differs", message)


def batched_scores(batch: Batch, ranker: Ranker) -> Iterator[ScoreWarning]:
    """Batches x samples x classes passes for samples x classes x positions if two sizes agree."""
    shape, layout = batch.scores.shape, batch.layout
    if len(shape) < 3 or layout.axis == len(shape) - 1 or shape[-1] != layout.classes:
        return
    last = layout._replace(axis=len(shape) - 1, outer=math.prod(shape[:-1]), inner=1)
    (given, count), (other, other_count) = (
        _first_hits(batch._replace(layout=each), ranker) for each in (layout, last)
    )
    # The margin is two standard deviations of an accuracy over this many samples.
    if count and other_count and other - given > min(0.5, 1 / math.sqrt(count)):
        yield ScoreWarning(
            LOOK_BATCHED,
            f"the scores ({shape_text(shape)}) look like stacked batches: top-1 is about "
            f"{other:.3g} with the classes on the last axis, and {given:.3g} with them on axis "
            f"{layout.axis}; pass {option('--axis', -1)}",
        )


def fits_better_in_order(batch: Batch, order: Sequence[int]) -> bool:
    """Whether sample i of the scores clearly belongs with sample `order[i]` of the labels."""
    if len(order) != len(batch.scores) or batch.layout.axis == 0:
        return False
    moved = [(at, other) for at, other in enumerate(order) if at != other]
    labels, gains = batch.labels.reshape(len(order), -1), []
    for at, other in moved[:: len(moved) // _MOST_SAMPLES_REORDERED + 1]:
        best = batch.scores[at].argmax(batch.layout.axis - 1).ravel()
        gains.append(np.mean(best == labels[other]) - np.mean(best == labels[at]))
    return bool(gains) and bool(np.mean(gains) > 2 / math.sqrt(len(gains) * labels.shape[1]))


def _first_hits(batch: Batch, ranker: Ranker) -> tuple[float, int]:
    """Top-1 accuracy over the first block, and the number of its samples."""
    block = next(blocks(batch))
    block = block._replace(scores=np.ascontiguousarray(block.scores))
    is_counted = block.labels != IGNORED
    hits = is_counted & (ranker.rivals(block, TieRule.LOWER_INDEX_WINS) < 1)
    count = int(np.count_nonzero(is_counted))
    return int(np.count_nonzero(hits)) / max(count, 1), count


def _largest_counter(totals: Counts, layout: Layout) -> int:
    hits = max(tally.hits[layout.rule] for tally in totals.by_top_k.values())
    return hits if totals.class_counts is None else max(hits, int(totals.class_counts.max()))
