"""Accuracy inputs, weighted towards ties, edge values and odd shapes.

A batch repeats a few samples, and a sample is a plain row with a few edits. So a large batch costs
few choices, and shrinking removes every tie or odd value that the disagreement does not need.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from caffe_conformance.probes.fuzz.trial import Choices, FuzzTrial, Generator
from caffe_conformance.spec.contract import AccuracyRequest, Array
from caffe_conformance.spec.dialects import Dialect, TieRule

_FLOAT32 = np.finfo(np.float32)
# The larger class counts lie on either side of vector widths and of a byte's range.
_CLASSES = (2, 3, 4, 5, 2, 3, 4, 1, 7, 8, 9, 10, 15, 16, 17, 31, 33, 65, 130, 257)
_SIZES = (1, 2, 3, 1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 33, 67)
_MOST_SCORES = 20_000
_EDGE_SCORES = (
    *(0.0, -1.0, -0.0, math.inf, -math.inf, math.nan, math.nan),
    *map(float, (_FLOAT32.max, _FLOAT32.min, _FLOAT32.smallest_subnormal)),
    *(1e-30, 200.0),
)
_ROWS: tuple[Callable[[Array], Array], ...] = (
    lambda index: index,
    lambda index: -1 - index,
    lambda index: index * 0,
    lambda index: index % 2,
    lambda index: index * 5 % 3,
    lambda index: index * 37 % 101 / 128,
    lambda index: index * 0 - math.inf,
    lambda index: index * 0 + math.nan,
)

_CLAUSE_BY_FEATURE = {
    "axis out of range": "ACC-AXIS-RANGE",
    "wrong label count": "ACC-LABEL-COUNT",
    "top_k too large": "ACC-TOPK-RANGE",
    "NaN": "ACC-NAN",
    "all ignored": "ACC-ALL-IGNORED",
    "fractional label": "ACC-LABEL",
    "ignored label": "ACC-IGNORE",
    "tie": "ACC-TIES",
    "extreme score": "ACC-ORDER",
    "near tie": "ACC-ORDER",
    "negative scores": "ACC-ORDER",
    "per class": "ACC-PER-CLASS",
    "axis": "ACC-AXIS",
    "inner axes": "ACC-LAYOUT",
    "label shape": "ACC-LAYOUT",
    "top_k": "ACC-TOPK",
    "several samples": "ACC-RATIO",
}


@dataclass(frozen=True, eq=False)
class _Sample:
    row: Array
    label: float


def _edited(choices: Choices, true: np.float32) -> float:
    """A score that ties with the true class's, is next to it, or lies at an edge."""
    edge = choices.pick(*_EDGE_SCORES)
    with np.errstate(over="ignore"):
        above, below = np.nextafter(true, np.array([math.inf, -math.inf], np.float32)).tolist()
    return choices.pick(float(true), edge, edge, float(above), float(below))


def _sample(choices: Choices, classes: int, ignore_label: int | None, nan_mixes: bool) -> _Sample:
    label = choices.number(0, classes - 1)
    row = choices.pick(*_ROWS)(np.arange(classes)).astype(np.float32)
    for _ in range(3):
        wanted, index = choices.one_in(3), choices.number(0, classes - 1)
        score = _edited(choices, row[label])
        if wanted:
            row[index] = score
    if choices.one_in(3) and ignore_label is not None:
        label = ignore_label
    if label != ignore_label and not nan_mixes and not np.isnan(row).all():
        row[np.isnan(row)] = 0
    fraction = choices.seldom(0.25, 0.5, 0.75) or 0
    away_from_zero = -1 if (choices.one_in(2) and label == 0 and fraction) or label < 0 else 1
    return _Sample(row, label + away_from_zero * fraction)


def _accepted(choices: Choices, dialect: Dialect, parts: Sequence[bytes]) -> AccuracyRequest:
    classes = choices.pick(*_CLASSES)
    ignore_label = choices.maybe(0, -1, 255, classes - 1, classes)
    nan_mixes = dialect.tie_rule is TieRule.AGAINST_LABEL
    samples = [_sample(Choices(iter(part)), classes, ignore_label, nan_mixes) for part in parts]
    outer = [len(samples) * (choices.seldom(*_SIZES) or 1)]
    inner = list(filter(None, (choices.maybe(*_SIZES), choices.seldom(*_SIZES))))
    if (others := choices.seldom(0, 1, 2)) is not None:
        outer = [*outer, others] if others else []
    while inner and math.prod([*outer, classes, *inner]) > _MOST_SCORES:
        inner = inner[:-1]

    chosen = [samples[at % len(samples)] for at in range(math.prod([*outer, *inner]))]
    rows = np.array([sample.row for sample in chosen]).reshape(*outer, *inner, classes)
    labels = np.array([sample.label for sample in chosen], np.float32)
    natural = (*outer, *inner)
    label_shape = choices.maybe((-1,), (*outer, 1, *inner), (-1, 1, 1, 1), natural[::-1])
    return AccuracyRequest(
        scores=np.ascontiguousarray(np.moveaxis(rows, -1, len(outer))),
        labels=labels.reshape(label_shape or natural or (1,)),
        top_k=min(classes, choices.pick(1, 1, 1, 1, 2, 2, 3, 5, classes - 1, classes, 0)),
        axis=len(outer) - rows.ndim * choices.one_in(4),
        ignore_label=ignore_label,
        per_class=choices.one_in(3),
        dialect=dialect.name,
    )


def _refusals(request: AccuracyRequest) -> list[tuple[str, AccuracyRequest]]:
    rank, labels = request.scores.ndim, request.labels.reshape(-1)
    counts = [labels.size + 1, labels.size * 2, labels.size - 1, request.scores.size, 1]
    return [
        ("top_k too large", replace(request, top_k=request.scores.shape[request.axis] + 1)),
        *(("axis out of range", replace(request, axis=axis)) for axis in (rank, -rank - 1)),
        *(
            ("wrong label count", replace(request, labels=np.resize(labels, count)))
            for count in counts
            if count not in (0, labels.size)
        ),
    ]


def _features(request: AccuracyRequest) -> Iterator[str]:
    scores, axis = request.scores, request.axis
    rows = np.moveaxis(scores, axis, -1).reshape(-1, scores.shape[axis])
    labels = request.labels.reshape(-1)
    counted = np.trunc(labels) != request.ignore_label
    natural = np.delete(scores.shape, axis).tolist() or [1]
    ranked = rows[counted]
    true = np.take_along_axis(ranked, labels[counted].astype(int)[:, None], axis=1)
    magnitudes = np.abs(ranked[ranked != 0])
    with np.errstate(over="ignore"):
        adjacent = (ranked != true) & (np.nextafter(true, ranked) == ranked)
    present = {
        "NaN": np.isnan(rows).any(),
        "all ignored": not counted.any(),
        "fractional label": (labels % 1 != 0).any(),
        "ignored label": not counted.all(),
        "tie": ((ranked == true).sum(axis=1) > 1).any(),
        "extreme score": ((magnitudes > 1e30) | (magnitudes < 1e-20)).any(),
        "near tie": adjacent.any(),
        "negative scores": (ranked < 0).all(axis=1).any(),
        "per class": request.per_class,
        "axis": axis != 1,
        "inner axes": axis % scores.ndim < scores.ndim - 1,
        "label shape": list(request.labels.shape) != natural,
        "top_k": request.top_k != 1,
        "several samples": labels.size > 1,
    }
    return (feature for feature, is_present in present.items() if is_present)


def _trial(dialect: Dialect, whole: bytes, parts: Sequence[bytes]) -> FuzzTrial:
    choices = Choices(iter(whole))
    request = _accepted(choices, dialect, parts)
    features = tuple(_features(request))
    if choices.one_in(12):
        refusal, request = choices.pick(*_refusals(request))
        features = (refusal,)
    clauses = dict.fromkeys(_CLAUSE_BY_FEATURE[feature] for feature in features)
    return FuzzTrial(request, features, tuple(clauses) or ("ACC-TOPK",))


ACCURACY = Generator(_trial, whole_bytes=12, part_bytes=17, most_parts=7)
