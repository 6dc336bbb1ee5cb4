"""Scoring saved predictions: Caffe's figure, and how far it can be trusted."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TypeAlias

from caffe_conformance.scoring.accuracy.caffe_test import plan, run_caffe_test
from caffe_conformance.scoring.accuracy.counts import Counts, add_hits, new_counts
from caffe_conformance.scoring.accuracy.model import (
    CaffeTest,
    Evaluation,
    Figure,
    ScoreWarning,
    Settings,
)
from caffe_conformance.scoring.accuracy.refusal_causes import (
    cause_of_bad_labels,
    cause_of_shape_mismatch,
)
from caffe_conformance.scoring.accuracy.warnings import (
    batched_scores,
    fits_better_in_order,
    warnings_about,
)
from caffe_conformance.scoring.predictions.opening import Saved
from caffe_conformance.spec.accuracy import BadLabel, Batch, Layout, accept, result_of
from caffe_conformance.spec.contract import AccuracyRequest, Rejected
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.score_blocks import Ranker

# Given a total and its unit, provides a function to call with each amount done.
Progress: TypeAlias = Callable[[int, str], AbstractContextManager[Callable[[int], object]]]


def evaluate(
    scores: Saved, labels: Saved, settings: Settings, ranker: Ranker, progress: Progress
) -> Evaluation:
    """Raises InputError, with the likely cause, for what Caffe refuses or leaves undefined."""
    batch = _accept(scores, labels, settings)
    if fits_better_in_order(batch, labels.plain_order):
        message = "the scores fit these masks in a plain sort of their names, with 10 before 2"
        hint = "masks are taken in numeric order, so save the scores in that order"
        raise InputError(message, path=labels.path, hint=hint)
    layout, schedule = batch.layout, settings.schedule
    iterations, labels_each = plan(batch, schedule) if schedule else (0, 0)
    with progress(batch.labels.size + iterations * labels_each, "sample") as advance:
        totals = new_counts(layout.classes, settings)
        try:
            add_hits(totals, batch, settings, ranker, advance)
        except BadLabel as refusal:
            raise InputError(
                str(refusal),
                path=labels.path,
                line=labels.line_of(refusal.position),
                hint=cause_of_bad_labels(labels.array, layout.classes, settings.ignore_label),
            ) from refusal
        test = run_caffe_test(batch, settings, schedule, ranker, advance) if schedule else None
    evaluation = evaluation_of(totals, layout, settings, test)
    others = (*scores.warnings, *labels.warnings)
    more = (*batched_scores(batch, ranker), *(ScoreWarning(*each) for each in others))
    return replace(
        evaluation,
        warnings=(*evaluation.warnings, *more),
        class_columns=scores.table.columns if scores.table else None,
        joined_on=labels.joined_on,
    )


def evaluation_of(
    totals: Counts, layout: Layout, settings: Settings, test: CaffeTest | None = None
) -> Evaluation:
    return Evaluation(
        settings=settings,
        rule=layout.rule,
        classes=layout.classes,
        count=totals.count,
        ignored=totals.ignored,
        class_counts=totals.class_counts,
        figures=tuple(_figure(totals, layout, top_k) for top_k in settings.top_ks),
        caffe_test=test,
        warnings=tuple(warnings_about(totals, layout, test)),
    )


def _accept(scores: Saved, labels: Saved, settings: Settings) -> Batch:
    request = AccuracyRequest(
        scores.array,
        labels.array,
        top_k=max(settings.top_ks),
        axis=settings.axis,
        ignore_label=settings.ignore_label,
        dialect=settings.dialect,
    )
    try:
        return accept(request)
    except Rejected as refusal:
        hint = cause_of_shape_mismatch(scores.array, labels.array, settings)
        raise InputError(str(refusal), hint=hint) from refusal


def _figure(totals: Counts, layout: Layout, top_k: int) -> Figure:
    tally = totals.by_top_k[top_k]
    hits = tally.hits[layout.rule]
    caffe = result_of(layout, hits, totals.count, tally.class_hits, totals.class_counts)
    return Figure(top_k, caffe, hits, tally.tied, tally.hits, tally.class_hits)
