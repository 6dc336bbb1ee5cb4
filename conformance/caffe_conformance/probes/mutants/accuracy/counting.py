"""Mistakes in labels, ignored samples, denominators and the per-class top."""

from collections.abc import Callable
from functools import partial

import numpy as np

from caffe_conformance.probes.mutants.accuracy import port
from caffe_conformance.probes.mutants.accuracy.port import COUNTING, SORTING, PortState, mutant
from caffe_conformance.spec.contract import Array


def _stored_as(dtype: type) -> Callable[[Array], Array]:
    return lambda labels: labels.astype(np.int64).astype(dtype)


def _ignoring(
    label_for: Callable[[PortState, int | None], int | None],
) -> Callable[[PortState], Array]:
    return lambda b: np.asarray(b.labels != label_for(b, b.request.ignore_label))


def _ignored_class_cannot_win(b: PortState) -> Array:
    return np.asarray(port.rivals(b) & (b.index != b.request.ignore_label))


def _stops_at_ignored(b: PortState) -> Array:
    """`break` where `continue` was meant."""
    by_image = port.counted(b).reshape(-1, b.inner if b.inner > 1 else len(b.labels))
    return np.logical_and.accumulate(by_image, axis=1).reshape(-1)


def _scores_fall_behind(b: PortState) -> Array:
    """The cursor into the scores does not move past an ignored sample."""
    return np.asarray(port.rows(b)[np.maximum(b.counted.cumsum() - 1, 0)])


def _ratio(quotient: Callable[[PortState], float]) -> Callable[[PortState], float]:
    return lambda b: quotient(b) if b.counted.any() else port.accuracy(b)


def _mean_over(group_of: Callable[[PortState], Array]) -> Callable[[PortState], float]:
    def mean_of_means(b: PortState) -> float:
        hits, counts = (np.bincount(group_of(b), samples) for samples in (b.hits, b.counted))
        return float(np.mean(hits[counts > 0] / counts[counts > 0]))

    return _ratio(mean_of_means)


def _blocks_of(size: int) -> Callable[[PortState], Array]:
    return lambda b: np.arange(len(b.labels)) // size


def _tail_dropped(width: int, length: Callable[[PortState], int]) -> Callable[[PortState], Array]:
    def counted(b: PortState) -> Array:
        size = length(b)
        return port.counted(b) & (np.arange(len(b.labels)) % size < (size - size % width or size))

    return counted


def _if_all_ignored(figure: float) -> Callable[[PortState], float]:
    return lambda b: port.accuracy(b) if b.counted.any() else figure


def _if_empty(figure: float) -> Callable[[PortState], Array]:
    return lambda b: np.where(b.by_class(b.counted), port.per_class(b), figure)


def _hits_over(totals: Callable[[PortState], Array]) -> Callable[[PortState], Array]:
    return lambda b: b.by_class(b.hits) / np.maximum(totals(b), 1)


def _per_class_under(**steps: Callable[[PortState], Array]) -> Callable[[PortState], Array]:
    return lambda b: port.per_class(b.under(**steps))


def _by_prediction(b: PortState, samples: Array) -> Array:
    predicted = b.classes - 1 - b.rows[:, ::-1].argmax(axis=1)
    return np.bincount(predicted[samples], minlength=b.classes)


_label, _ignore = partial(mutant, "ACC-LABEL"), partial(mutant, "ACC-IGNORE")
_first, _second = partial(mutant, "ACC-RATIO"), partial(mutant, "ACC-PER-CLASS")
_nothing_left, _float = partial(mutant, "ACC-ALL-IGNORED"), partial(mutant, "ACC-FLOAT")

MUTANTS = (
    _label("rounds labels", labels=np.rint),
    _label("rounds labels down", labels=np.floor),
    _label("rounds labels up", labels=np.ceil),
    _label("adds 1e-6 before it truncates", labels=lambda labels: np.trunc(labels + 1e-6)),
    _label("counts classes from 1", labels=lambda labels: np.trunc(labels) - 1),
    _label(
        "compares labels as floats",
        hits=lambda b: port.hits(b) & (b.request.labels.reshape(-1) == b.labels),
    ),
    *(
        _label(f"keeps labels in {dtype.__name__}", labels=_stored_as(dtype))
        for dtype in (np.int8, np.uint8, np.int16, np.float16)
    ),
    _label("keeps classes in uint8", hits=lambda b: port.hits(b) & (b.labels < 2**8)),
    _label("keeps classes in uint16", hits=lambda b: port.hits(b) & (b.labels < 2**16)),
    _ignore("ignores ignore_label", counted=_ignoring(lambda *_: None)),
    _ignore("reads 0 as not given", counted=_ignoring(lambda _, label: label or None)),
    _ignore(
        "reads -1 as not given", counted=_ignoring(lambda _, label: None if label == -1 else label)
    ),
    _ignore("ignores 0 by default", counted=_ignoring(lambda _, label: label or 0)),
    _ignore(
        "ignores 255 by default",
        counted=_ignoring(lambda _, label: 255 if label is None else label),
    ),
    _ignore(
        "counts a negative one from the last class",
        counted=lambda b: port.counted(b) & (b.labels - b.classes != b.request.ignore_label),
    ),
    _ignore(
        "compares it in 8 bits",
        counted=lambda b: (
            port.counted(b) & (b.labels % 256 != (b.request.ignore_label or 0.5) % 256)
        ),
    ),
    _ignore("ignores only what names no class", counted=lambda b: b.names_a_class),
    _ignore(
        "ignores the labels above it too",
        counted=lambda b: (
            port.counted(b) & (b.labels < (max(b.request.ignore_label or 0, 0) or np.inf))
        ),
    ),
    _ignore(
        "compares it before truncating",
        counted=lambda b: b.request.labels.reshape(-1) != b.request.ignore_label,
    ),
    _ignore(
        "ignores predictions of that class",
        counted=lambda b: port.counted(b) & (b.rows.argmax(1) != b.request.ignore_label),
    ),
    _ignore(
        "ignores the whole image",
        counted=lambda b: port.counted(b).reshape(-1, b.inner).all(1).repeat(b.inner),
    ),
    _ignore(
        "applies it only without inner axes", counted=lambda b: port.counted(b) | (b.inner > 1)
    ),
    _ignore(
        "applies it only at top_k 1", counted=lambda b: port.counted(b) | (b.request.top_k > 1)
    ),
    _ignore("takes the class out of the ranking", rivals=_ignored_class_cannot_win),
    _ignore("stops at the first ignored sample", counted=_stops_at_ignored),
    _ignore("loses its place in the scores", rows=_scores_fall_behind),
    _ignore("keeps them in the denominator", accuracy=_ratio(lambda b: b.hits.mean())),
    _ignore("counts them as hits", accuracy=_ratio(lambda b: (b.hits | ~b.counted).mean())),
    _ignore(
        "keeps them in the numerator",
        accuracy=_ratio(lambda b: (port.hits(b) & b.names_a_class).sum() / b.counted.sum()),
    ),
    _first("gives a percentage", accuracy=lambda b: 100 * port.accuracy(b)),
    _first("averages over classes", accuracy=_mean_over(lambda b: b.label[:, 0])),
    _first("averages over images", accuracy=_mean_over(lambda b: _blocks_of(b.inner)(b))),
    *(
        _first(f"averages over blocks of {size:,} samples", accuracy=_mean_over(_blocks_of(size)))
        for size in (32, 1024, 65536)
    ),
    _first("divides by the images", accuracy=lambda b: port.accuracy(b) * b.inner),
    _first(
        "adds 1e-6 to the denominator",
        accuracy=_ratio(lambda b: b.hits.sum() / (b.counted.sum() + 1e-6)),
    ),
    _first("rounds to 6 decimals", accuracy=lambda b: round(port.accuracy(b), 6)),
    *(
        _first(
            f"drops samples after the last full {n}",
            counted=_tail_dropped(n, lambda b: len(b.labels)),
        )
        for n in (4, 16, 256)
    ),
    *(
        _first(
            f"drops inner positions after the last full {n}",
            counted=_tail_dropped(n, lambda b: b.inner),
        )
        for n in (4, 16, 64)
    ),
    _nothing_left("gives 0", SORTING, accuracy=_if_all_ignored(0)),
    _nothing_left("gives NaN", COUNTING, accuracy=_if_all_ignored(np.nan)),
    _nothing_left("gives 1", accuracy=_if_all_ignored(1)),
    _nothing_left(
        "gives NaN for every class",
        per_class=lambda b: port.per_class(b) * (1 if b.counted.any() else np.nan),
    ),
    _second("gives NaN for an empty class", per_class=_if_empty(np.nan)),
    _second("gives 1 for an empty class", per_class=_if_empty(1)),
    _second(
        "leaves empty classes out", per_class=lambda b: port.per_class(b)[b.by_class(b.counted) > 0]
    ),
    _second(
        "ends at the highest label",
        per_class=lambda b: port.per_class(b)[: max(0, b.labels.max()) + 1],
    ),
    _second("gives hits, undivided", per_class=lambda b: b.by_class(b.hits)),
    _second("divides by all samples", per_class=_hits_over(lambda b: b.counted.sum())),
    _second("gives precision", per_class=_hits_over(lambda b: _by_prediction(b, b.counted))),
    _second(
        "credits the predicted class",
        per_class=lambda b: _by_prediction(b, b.hits) / np.maximum(b.by_class(b.counted), 1),
    ),
    _second(
        "counts ignored samples", per_class=_per_class_under(counted=lambda b: b.names_a_class)
    ),
    _second(
        "counts an ignored 255 or -1 in the nearest class",
        per_class=_hits_over(lambda b: np.bincount(b.label[:, 0], minlength=b.classes)),
    ),
    _second(
        "ranks at top_k 1", per_class=_per_class_under(hits=lambda b: port.rivals(b).sum(1) == 0)
    ),
    _second(
        "breaks ties as argmax does",
        per_class=_per_class_under(wins_tie=lambda b: b.index < b.label),
    ),
    _second(
        "counts only the first inner position",
        per_class=_per_class_under(
            counted=lambda b: port.counted(b) & (np.arange(len(b.labels)) % b.inner == 0)
        ),
    ),
    _second(
        "counts in 8 bits",
        per_class=lambda b: port.per_class(b.under(tally=lambda count: count % 256)),
    ),
    _second(
        "has the size of axis 1",
        per_class=lambda b: np.resize(port.per_class(b), b.request.scores.shape[:2][-1]),
    ),
    _float("counts hits in 8 bits", tally=lambda count: port.tally(count % 2**8)),
    _float("counts hits in 16 bits", tally=lambda count: port.tally(count % 2**16)),
    _float("counts hits in float16", tally=lambda count: port.tally(np.minimum(count, 2**11))),
    _float("counts past 2^24", slow=True, tally=lambda count: np.asarray(count, np.float64)),
    _float(
        "stops the denominator at 2^24 too",
        slow=True,
        accuracy=_ratio(lambda b: float(port.tally(b.hits.sum()) / port.tally(b.counted.sum()))),
    ),
)
