"""Scoring saved predictions: Caffe's figure, and how far it can be trusted."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from caffe_conformance.scoring.accuracy.caffe_test import plan, run_caffe_test
from caffe_conformance.scoring.accuracy.counts import Counts, add_hits, new_counts
from caffe_conformance.scoring.accuracy.model import (
    CaffeTest,
    Evaluation,
    Figure,
    ScoreWarning,
    Settings,
)
from caffe_conformance.scoring.accuracy.renumbering import find_renumbering
from caffe_conformance.scoring.accuracy.warnings import (
    batched_scores,
    fits_better_in_order,
    renumbering_warning,
    warnings_about,
)
from caffe_conformance.scoring.predictions.opening import Saved
from caffe_conformance.spec.accuracy import BadLabel, Batch, Layout, accept, result_of
from caffe_conformance.spec.contract import AccuracyRequest, Array, Rejected
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.progress import step
from caffe_conformance.spec.score_blocks import IGNORED, Ranker, blocks

_LABELS_PER_PART = 2**17
_COLOUR_CHANNELS = (3, 4)


@step("scoring")
def evaluate(scores: Saved, labels: Saved, settings: Settings, ranker: Ranker) -> Evaluation:
    """Raises InputError, with the likely cause, for what Caffe refuses or leaves undefined."""
    batch = _accept(scores, labels, settings)
    if fits_better_in_order(batch, labels.plain_order):
        message = "the scores fit these masks in a plain sort of their names, with 10 before 2"
        hint = "masks are taken in numeric order, so save the scores in that order"
        raise InputError(message, path=labels.path, hint=hint)
    layout, schedule = batch.layout, settings.schedule
    iterations, labels_each = plan(batch, schedule) if schedule else (0, 0)
    with step("counting", batch.labels.size + iterations * labels_each, "samples") as advance:
        totals = new_counts(layout.classes, settings)
        try:
            add_hits(totals, batch, settings, ranker, advance)
        except BadLabel as refusal:
            cause = cause_of_bad_labels(labels.array, layout.classes, settings.ignore_label)
            if cause and (accuracy := _accuracy_from_1(batch, ranker)) is not None:
                cause += f"; top-1 accuracy is then {accuracy:g}"
            raise InputError(
                str(refusal),
                path=labels.path,
                line=labels.line_of(refusal.position),
                hint=cause,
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
    renumbering = find_renumbering(totals.confusion)
    renumbered = [renumbering_warning(renumbering, totals.count)] if renumbering else []
    return Evaluation(
        settings=settings,
        rule=layout.rule,
        classes=layout.classes,
        count=totals.count,
        ignored=totals.ignored,
        class_counts=totals.class_counts,
        figures=tuple(_figure(totals, layout, top_k) for top_k in settings.top_ks),
        caffe_test=test,
        warnings=(*warnings_about(totals, layout, test), *renumbered),
        renumbering=renumbering,
    )


def _accuracy_from_1(batch: Batch, ranker: Ranker) -> float | None:
    """At top-1, with 1 subtracted from each label. None if a label is then out of range."""
    layout, hits, count = batch.layout, 0, 0
    unlabelled = batch._replace(labels=np.broadcast_to(np.int32(0), batch.labels.shape))
    for block in blocks(unlabelled):
        stored = batch.labels.flat[block.start : block.start + block.labels.size]
        given = np.trunc(stored.astype(np.float64)).reshape(block.labels.shape)
        counted = given != layout.ignore_label
        if not ((given >= 1) & (given <= layout.classes))[counted].all():
            return None
        labels = np.where(counted, given - 1, IGNORED).astype(np.int32)
        shifted = block._replace(scores=np.ascontiguousarray(block.scores), labels=labels)
        hits += int(np.count_nonzero(counted & (ranker.rivals(shifted, layout.rule) < 1)))
        count += int(np.count_nonzero(counted))
    return hits / count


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


def cause_of_shape_mismatch(scores: Array, labels: Array, settings: Settings) -> str | None:
    """Why the two arrays' shapes do not go together, if they do not."""
    if not (scores.size and labels.size):
        return None
    fitting = [axis for axis, n in enumerate(scores.shape) if n * labels.size == scores.size]
    if settings.axis in fitting or settings.axis + scores.ndim in fitting:
        return None
    if scores.ndim > 1 and scores.size == labels.size:
        if all(np.isin(part, (0, 1)).all() for part in _parts(labels)):
            return f"the labels look one-hot; save `labels.argmax(axis={settings.axis})` instead"
        return "there is a label for every score, as with soft targets; Caffe needs class indices"
    if scores.ndim == 1 and scores.size == labels.size:
        return "the scores look like predicted classes; save one score for each class instead"
    if fitting:
        flag = option("--axis", fitting[-1])
        return f"the labels fit if the classes are on axis {fitting[-1]}: pass {flag}"
    if any(n * scores.size == labels.size for n in labels.shape) and labels.ndim > scores.ndim:
        return "the files look swapped; the scores come first"
    if scores.ndim == 4 and -4 <= settings.axis < 4:
        pixels = scores.size // scores.shape[settings.axis]
        if any(n in labels.shape and n * pixels == labels.size for n in _COLOUR_CHANNELS):
            return "the labels look like colour masks; Caffe needs one class index for each pixel"
    return None


def cause_of_bad_labels(labels: Array, classes: int, ignore_label: int | None) -> str | None:
    least, invalid = math.inf, set[float]()
    for part in _parts(labels):
        kept = np.trunc(part)
        kept = kept[kept != ignore_label]
        if not np.isfinite(kept).all():
            return None
        least = min(least, kept[kept >= 0].min(initial=math.inf))
        invalid.update(np.unique(kept[(kept < 0) | (kept >= classes)])[:3].tolist())
        if len(invalid) > 2:
            return f"the labels seem to be for more classes than the {classes:,} that are scored"
    causes = []
    if classes == 1 and invalid == {1}:
        return "one score cannot rank two classes; save a score for each"
    if least >= 1 and classes in invalid:
        causes.append("the labels seem to start at 1, and Caffe's start at 0: subtract 1")
        invalid.remove(classes)
    if len(invalid) == 1:
        void = f"{invalid.pop():.0f}"
        causes.append(f"if {void} marks unlabelled samples, pass {option('--ignore-label', void)}")
    return "; ".join(causes) or None


def _parts(labels: Array) -> Iterator[Array]:
    for start in range(0, labels.size, _LABELS_PER_PART):
        with np.errstate(all="ignore"):
            part = labels.flat[start : start + _LABELS_PER_PART].astype(np.float64)
        yield part
