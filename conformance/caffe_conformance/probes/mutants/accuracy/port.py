"""Accuracy as a porter might write it. Unaltered, it passes every case."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from caffe_conformance.probes.mutants.mutant import Mutant
from caffe_conformance.spec.accuracy import accept
from caffe_conformance.spec.contract import AccuracyRequest, AccuracyResult, Array, Suite
from caffe_conformance.spec.dialects import CAFFE_1_0, CAFFE_MASTER, TieRule, dialect_named

SORTING, COUNTING = (CAFFE_1_0.name,), (CAFFE_MASTER.name,)


@dataclass(frozen=True, eq=False)
class PortState:
    """A request on its way through a port, with the results of the steps so far."""

    request: AccuracyRequest
    port: "AccuracyPort"

    @cached_property
    def rows(self) -> Array:
        """A row of scores for each sample."""
        return self.port.rows(self)

    @cached_property
    def labels(self) -> Array:
        return self.port.labels(self.request.labels.reshape(-1)).astype(np.int64)

    @cached_property
    def counted(self) -> Array:
        return self.port.counted(self)

    @cached_property
    def hits(self) -> Array:
        """As in a release build of Caffe 1.0, a label that names no class is a miss."""
        return np.asarray(self.port.hits(self) & self.counted & self.names_a_class)

    @property
    def names_a_class(self) -> Array:
        return (self.labels >= 0) & (self.labels < self.classes)

    @property
    def classes(self) -> int:
        return int(self.rows.shape[1])

    @property
    def inner(self) -> int:
        return int(np.prod(self.request.scores.shape[self.request.axis :][1:]))

    @property
    def index(self) -> Array:
        """The class of each column."""
        return np.arange(self.classes)

    @property
    def label(self) -> Array:
        """Each sample's class, as a column."""
        return np.clip(self.labels, 0, self.classes - 1)[:, None]

    @property
    def true(self) -> Array:
        """Each sample's score for its class, as a column."""
        return np.take_along_axis(self.rows, self.label, axis=1)

    def by_class(self, samples: Array) -> Array:
        return np.bincount(self.labels[samples & self.names_a_class], minlength=self.classes)

    def under(self, **steps: Any) -> "PortState":
        return PortState(self.request, replace(self.port, **steps))


def rows(b: PortState) -> Array:
    moved = np.moveaxis(b.request.scores, b.request.axis, -1)
    return moved.reshape(-1, moved.shape[-1])


def counted(b: PortState) -> Array:
    return np.asarray(b.labels != b.request.ignore_label)


def _counts_ties(b: PortState) -> bool:
    return dialect_named(b.request.dialect).tie_rule is TieRule.AGAINST_LABEL


def above(b: PortState) -> Array:
    return b.rows > b.true


def tied(b: PortState) -> Array:
    """A sort takes NaN for equal to anything, and a count for equal to nothing."""
    same = b.rows == b.true if _counts_ties(b) else ~((b.rows < b.true) | (b.rows > b.true))
    return np.asarray(same & (b.index != b.label))


def wins_tie(b: PortState) -> Array:
    return np.asarray((b.index > b.label) | _counts_ties(b))


def rivals(b: PortState) -> Array:
    return b.port.above(b) | (b.port.tied(b) & b.port.wins_tie(b))


def hits(b: PortState) -> Array:
    # A count starts at -1 to make up for the true class, which a NaN never adds.
    head_start = np.isnan(b.true[:, 0]) & _counts_ties(b)
    return np.asarray(b.port.rivals(b).sum(axis=1) - head_start < b.request.top_k)


def tally(count: Any) -> Array:
    """What counting in float32 reaches."""
    return np.asarray(np.minimum(count, 2**24), np.float32)


def accuracy(b: PortState) -> float:
    if not b.counted.any():
        return dialect_named(b.request.dialect).all_ignored_accuracy
    return float(b.port.tally(b.hits.sum()) / np.float32(b.counted.sum()))


def per_class(b: PortState) -> Array:
    return b.port.tally(b.by_class(b.hits)) / np.maximum(b.port.tally(b.by_class(b.counted)), 1)


@dataclass(frozen=True)
class AccuracyPort:
    read: Callable[[AccuracyRequest], AccuracyRequest] = lambda request: request
    rows: Callable[[PortState], Array] = rows
    labels: Callable[[Array], Array] = np.trunc
    counted: Callable[[PortState], Array] = counted
    above: Callable[[PortState], Array] = above
    tied: Callable[[PortState], Array] = tied
    wins_tie: Callable[[PortState], Array] = wins_tie
    rivals: Callable[[PortState], Array] = rivals
    hits: Callable[[PortState], Array] = hits
    tally: Callable[[Any], Array] = tally
    accuracy: Callable[[PortState], float] = accuracy
    per_class: Callable[[PortState], Array] = per_class

    def answer(self, asked: AccuracyRequest) -> AccuracyResult:
        with np.errstate(all="ignore"):
            request = self.read(asked)
            accept(request)
            batch = PortState(request, self)
            by_class = self.per_class(batch) if request.per_class else None
            return AccuracyResult(float(self.accuracy(batch)), by_class)


def mutant(
    clause: str,
    mistake: str,
    dialects: tuple[str, ...] = SORTING + COUNTING,
    *,
    slow: bool = False,
    **steps: Callable[[Any], Any],
) -> Mutant:
    answer = AccuracyPort(**steps).answer
    return Mutant(Suite.ACCURACY, clause, mistake, answer, dialects=dialects, slow=slow)
