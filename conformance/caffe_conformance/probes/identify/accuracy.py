"""The questions for a backend that has `accuracy`."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from caffe_conformance.probes.identify.question import Explanation, Probe, Question, Reading
from caffe_conformance.spec.contract import AccuracyRequest, AccuracyResult, Answer
from caffe_conformance.spec.dialects import Dialect, TieRule

_NAN = math.nan
_HIT, _MISS = "hit", "miss"


@dataclass(frozen=True)
class _ProbeSample:
    row: tuple[float, ...]
    label: int
    top_k: int = 1

    def hit_among(self, is_rival: Callable[[int], bool]) -> bool:
        others = (index for index in range(len(self.row)) if index != self.label)
        return sum(map(is_rival, others)) < self.top_k


def _request(scores: Sequence[Sequence[float]], labels: Sequence[float], **options: Any) -> Any:
    return AccuracyRequest(np.array(scores, np.float32), np.array(labels, np.float32), **options)


def _number(value: float) -> Reading:
    return "NaN" if math.isnan(value) else f"{value + 0.0:.4g}"


def _figure(answer: Answer) -> Reading:
    assert isinstance(answer, AccuracyResult)
    return _number(answer.accuracy)


def _hit_or_miss(answer: Answer) -> Reading:
    figure = _figure(answer)
    return {"1": _HIT, "0": _MISS}.get(figure, figure)


def _per_class(answer: Answer) -> Reading:
    assert isinstance(answer, AccuracyResult)
    if answer.per_class is None:
        return "no second top"
    return " ".join(_number(value) for value in np.ravel(answer.per_class)[:8])


def _probe(sample: _ProbeSample) -> Probe:
    row = sample.row
    shown = f"{len(row)} equal scores" if len(row) > 4 else " ".join(map(_number, row))
    return Probe(
        f"[{shown}], label {sample.label}, top_k {sample.top_k}",
        _request([row], [sample.label], top_k=sample.top_k),
        _hit_or_miss,
    )


def _ranking_question(
    name: str,
    subject: str,
    samples: Sequence[_ProbeSample],
    rules: Sequence[tuple[str, str, Callable[[_ProbeSample], bool]]],
    rule_of: Callable[[Dialect], str | None],
) -> Question:
    return Question(
        name,
        subject,
        tuple(map(_probe, samples)),
        tuple(
            Explanation(rule, words, tuple(_HIT if is_hit(sample) else _MISS for sample in samples))
            for rule, words, is_hit in rules
        ),
        rule_of,
    )


def _ranked(wins_tie: Callable[[int, int], bool]) -> Callable[[_ProbeSample], bool]:
    """The highest score wins, and `wins_tie(other, label)` settles equal ones."""

    def is_hit(sample: _ProbeSample) -> bool:
        row, label = sample.row, sample.label
        return sample.hit_among(
            lambda other: (
                wins_tie(other, label) if row[other] == row[label] else row[other] > row[label]
            )
        )

    return is_hit


def _nan_as(stand_in: float) -> Callable[[_ProbeSample], bool]:
    def is_hit(sample: _ProbeSample) -> bool:
        row = [stand_in if math.isnan(score) else score for score in sample.row]
        return row[sample.label] == max(row)

    return is_hit


def _scanned(moves_on: Callable[[float, float], bool]) -> Callable[[_ProbeSample], bool]:
    """A scan from class 0 that changes its best class whenever `moves_on(score, best)`."""

    def is_hit(sample: _ProbeSample) -> bool:
        best = 0
        for index, score in enumerate(sample.row):
            if moves_on(score, sample.row[best]):
                best = index
        return best == sample.label

    return is_hit


def _counted(sample: _ProbeSample) -> bool:
    return sample.hit_among(lambda other: sample.row[other] >= sample.row[sample.label])


def _counts_rivals(dialect: Dialect) -> bool:
    return dialect.tie_rule is TieRule.AGAINST_LABEL


_PLAIN = _ranking_question(
    "plain-scores",
    "Plain scores",
    [
        _ProbeSample((0.1, 0.7, 0.2), 1),
        _ProbeSample((0.1, 0.7, 0.2), 2),
        _ProbeSample((0.1, 0.7, 0.2), 2, 2),
    ],
    [("highest-wins", "the highest score wins", _counted)],
    lambda _: "highest-wins",
)

# Sorts that are not stable behave differently on short and long rows, so there are both.
_TIES = _ranking_question(
    "ties",
    "A tie",
    [
        *(_ProbeSample((0.5, 0.5), label) for label in (0, 1)),
        *(_ProbeSample((0.4, 0.4, 0.1, 0.1), label) for label in (0, 1)),
        *(_ProbeSample((0.0,) * 4, label) for label in (0, 2, 3)),
        *(_ProbeSample((0.5, 0.2, 0.2, 0.1), label, 2) for label in (1, 2)),
        *(_ProbeSample((0.0,) * 40, label, 5) for label in (0, 27, 39)),
    ],
    [
        (TieRule.HIGHER_INDEX_WINS, "the higher class index wins", _ranked(lambda j, t: j > t)),
        ("lower-index-wins", "the lower class index wins", _ranked(lambda j, t: j < t)),
        (TieRule.AGAINST_LABEL, "counts against the true class", _ranked(lambda *_: True)),
        ("for-label", "counts for the true class", _ranked(lambda *_: False)),
    ],
    lambda dialect: dialect.tie_rule,
)

_NAN_AMONG_NUMBERS = _ranking_question(
    "nan-among-numbers",
    "NaN among numbers",
    [
        *(_ProbeSample((_NAN, 0.5, 0.3), label) for label in (0, 1)),
        *(_ProbeSample((0.1, _NAN, 0.5), label) for label in (1, 2)),
        *(_ProbeSample((0.5, 0.3, _NAN), label) for label in (0, 2)),
    ],
    [
        ("never-a-rival", "a NaN true score is a hit, and other NaNs are no rivals", _counted),
        (
            "ties-with-all",
            "NaN ties with every score, so its position decides",
            _scanned(lambda score, best: not score < best),
        ),
        ("first-only", "NaN wins only as class 0", _scanned(lambda score, best: score > best)),
        ("highest", "NaN ranks above every number", _nan_as(math.inf)),
        ("lowest", "NaN ranks below every number", _nan_as(-math.inf)),
        ("always-a-miss", "a row that holds a NaN is a miss", lambda _: False),
    ],
    lambda dialect: "never-a-rival" if _counts_rivals(dialect) else None,
)

_ONLY_NAN = _ranking_question(
    "only-nan",
    "A row of NaN",
    [_ProbeSample((_NAN,) * 4, label) for label in (0, 2, 3)],
    [
        ("last-wins", "the last class wins", lambda sample: sample.label == 3),
        ("first-wins", "the first class wins", lambda sample: sample.label == 0),
        ("always-a-hit", "a hit, whatever the label", lambda _: True),
        ("always-a-miss", "a miss, whatever the label", lambda _: False),
    ],
    lambda dialect: "always-a-hit" if _counts_rivals(dialect) else "last-wins",
)

_FIRST, _SECOND, _THIRD = (0.7, 0.2, 0.1), (0.2, 0.7, 0.1), (0.1, 0.2, 0.7)

_IGNORED = Question(
    "ignored-label",
    "An ignored label",
    (
        Probe(
            "a hit, a miss, and two ignored samples of which one is right",
            _request([_FIRST, _FIRST, _THIRD, _FIRST], [0, 1, 2, 2], ignore_label=2),
            _figure,
        ),
        Probe(
            "a hit, and an ignored sample that is wrong",
            _request([_FIRST, _FIRST], [0, 2], ignore_label=2),
            _figure,
        ),
    ),
    (
        Explanation("left-out", "leaves both the hits and the count", ("0.5", "1")),
        Explanation("a-miss", "counts as a miss", ("0.25", "0.5")),
        Explanation("a-hit", "counts as a hit", ("0.75", "1")),
        Explanation("scored", "is scored like any other", ("0.5", "0.5")),
    ),
    lambda _: "left-out",
)

_ALL_IGNORED = Question(
    "all-ignored",
    "Every label ignored",
    (Probe("two ignored samples", _request([_FIRST, _SECOND], [2, 2], ignore_label=2), _figure),),
    tuple(
        Explanation(figure.lower(), f"gives {figure}", (figure,)) for figure in ("NaN", "0", "1")
    ),
    lambda dialect: _number(dialect.all_ignored_accuracy).lower(),
)

_EMPTY_CLASS = Question(
    "empty-class",
    "A class with no samples",
    (
        Probe(
            "per class, with class 1 absent",
            _request([_FIRST, _THIRD, _FIRST], [0, 2, 2], per_class=True),
            _per_class,
        ),
    ),
    (
        *(
            Explanation(word.lower(), f"gives {word}", (f"1 {word} 0.5",))
            for word in ("0", "NaN", "1")
        ),
        Explanation("left-out", "is left out of the second top", ("1 0.5",)),
        Explanation("no-second-top", "there is no per-class output", ("no second top",)),
    ),
    lambda _: "0",
)

# Each label, with a row that makes it a hit only if it is truncated.
_FRACTIONS = ((0.25, _FIRST), (1.75, _SECOND), (-0.25, _FIRST))
_LABELS = Question(
    "labels",
    "A fractional label",
    tuple(
        Probe(f"label {label}, class {int(label)} on top", _request([row], [label]), _hit_or_miss)
        for label, row in _FRACTIONS
    ),
    (
        Explanation("truncated", "is truncated towards zero", (_HIT, _HIT, _HIT)),
        Explanation("rounded", "is rounded to the nearest class", (_HIT, _MISS, _HIT)),
        Explanation("floored", "is rounded down", (_HIT, _HIT, _MISS)),
        Explanation("ceiled", "is rounded up", (_MISS, _MISS, _HIT)),
        Explanation("unconverted", "matches no class", (_MISS, _MISS, _MISS)),
    ),
    lambda _: "truncated",
)

QUESTIONS = (
    _PLAIN,
    _TIES,
    _NAN_AMONG_NUMBERS,
    _ONLY_NAN,
    _IGNORED,
    _ALL_IGNORED,
    _EMPTY_CLASS,
    _LABELS,
)
