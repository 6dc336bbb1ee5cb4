"""Reasons to doubt a figure that Caffe would print without comment."""

from collections.abc import Iterator

from caffe_conformance.scoring.counts import Census
from caffe_conformance.scoring.model import CaffeTest, Caution
from caffe_conformance.spec.accuracy import Layout
from caffe_conformance.spec.dialects import TieRule
from caffe_conformance.spec.limits import FLOAT32_COUNTER_LIMIT
from caffe_conformance.support.text import counted

_FEWEST_SAMPLES_FOR_A_SHIFT = 10


def cautions_about(census: Census, layout: Layout, test: CaffeTest | None) -> Iterator[Caution]:
    if census.with_nan:
        effect = (
            "counts a NaN true score as a hit"
            if layout.rule is TieRule.AGAINST_LABEL
            else "leaves the rank of NaN undefined; here it ties with every score"
        )
        yield Caution(
            "nan-scores", f"NaN scores in {counted(census.with_nan, 'sample')}: Caffe {effect}"
        )
    if not layout.counts_in_float64 and _largest_counter(census, layout) > FLOAT32_COUNTER_LIMIT:
        yield Caution(
            "counter-limit",
            f"Caffe's float32 counters stop at 2^24 ({FLOAT32_COUNTER_LIMIT:,}), so its figure "
            "for one batch this large is wrong; hits and count are exact",
        )
    if census.count == 0:
        yield Caution("all-ignored", "every label is ignored, so nothing was measured")
    elif test is not None and test.ignored_batches:
        yield Caution(
            "ignored-batch",
            f"every label is ignored in {counted(test.ignored_batches, 'batch', 'batches')}, "
            f"for which Caffe puts {layout.all_ignored_accuracy:g} into the mean",
        )
    if layout.classes in census.by_top_k:
        message = f"top-{layout.classes} takes in every class, so no sample can miss"
        yield Caution("top-k-is-every-class", message)
    if _labels_seem_shifted(census):
        yield Caution(
            "labels-start-at-1",
            f"the labels seem to start at 1: none is 0, and subtracting 1 would raise the top-1 "
            f"hits from {census.hits_as_given:,} to {census.hits_if_shifted:,}",
        )


def _largest_counter(census: Census, layout: Layout) -> int:
    hits = max(tally.hits[layout.rule] for tally in census.by_top_k.values())
    return hits if census.class_counts is None else max(hits, int(census.class_counts.max()))


def _labels_seem_shifted(census: Census) -> bool:
    least = max(census.count // 2, 2 * census.hits_as_given, _FEWEST_SAMPLES_FOR_A_SHIFT)
    return not census.has_label_0 and census.hits_if_shifted >= least
