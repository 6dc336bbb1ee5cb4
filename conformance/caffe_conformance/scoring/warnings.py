"""Reasons to doubt a figure that Caffe would print without comment."""

from collections.abc import Iterator

from caffe_conformance.scoring.counts import Counts
from caffe_conformance.scoring.model import CaffeTest, ScoreWarning
from caffe_conformance.spec.accuracy import Layout
from caffe_conformance.spec.dialects import TieRule
from caffe_conformance.spec.limits import FLOAT32_COUNTER_LIMIT
from caffe_conformance.support.text import counted

_FEWEST_SAMPLES_FOR_A_SHIFT = 10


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
    if _labels_seem_shifted(totals):
        yield ScoreWarning(
            "labels-start-at-1",
            f"the labels seem to start at 1: none is 0, and subtracting 1 would raise the top-1 "
            f"hits from {totals.hits_as_given:,} to {totals.hits_if_shifted:,}",
        )


def _largest_counter(totals: Counts, layout: Layout) -> int:
    hits = max(tally.hits[layout.rule] for tally in totals.by_top_k.values())
    return hits if totals.class_counts is None else max(hits, int(totals.class_counts.max()))


def _labels_seem_shifted(totals: Counts) -> bool:
    least = max(totals.count // 2, 2 * totals.hits_as_given, _FEWEST_SAMPLES_FOR_A_SHIFT)
    return not totals.has_label_0 and totals.hits_if_shifted >= least
