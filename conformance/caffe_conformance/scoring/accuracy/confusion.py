"""How often each label meets each top class, in bounded memory, for two halves of the set."""

from typing import NamedTuple

import numpy as np

from caffe_conformance.spec.accuracy import Layout
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.dialects import TieRule
from caffe_conformance.spec.score_blocks import IGNORED, Block

_MOST_PAIRS = 2**17
_MOST_WAITING, _MOST_WAITING_PARTS = 2**17, 2**10
_GOLDEN_RATIO = (5**0.5 - 1) / 2  # its multiples follow no period that a set's order could have


class Pairs(NamedTuple):
    """Each label and top class that met, and how often. A top of `classes` stands for none."""

    labels: Array
    tops: Array
    counts: Array


class Confusion:
    """Past a limit, the rarest misses lose their top class, so that their counts are too low."""

    def __init__(self) -> None:
        self.classes = 0
        self.positions = 1  # the most labels that one sample has
        self.is_exact = True
        self._keys = self._counts = np.zeros(0, np.int64)
        self._waiting: list[Array] = []
        self._waiting_size = self._seen = 0

    def add(self, block: Block, hits: Array, layout: Layout) -> None:
        """`hits` are those at top-1."""
        positions = layout.inner if layout.axis else 1
        self.classes = self.classes or layout.classes
        if layout.classes != self.classes:
            self.is_exact = False
            return
        self.positions = max(self.positions, positions)
        counted, tops = block.labels != IGNORED, block.labels.astype(np.int64)
        missed = counted & ~hits
        tops[missed] = _top_classes(block.scores.transpose(0, 2, 1)[missed], layout.rule)
        samples = (self._seen + np.arange(tops.size)) // positions
        halves = (samples * (2 * _GOLDEN_RATIO)).astype(np.int64).reshape(tops.shape) & 1
        self._seen += tops.size
        self._waiting.append(self._key(block.labels.astype(np.int64), tops, halves)[counted])
        self._waiting_size += tops.size
        if self._waiting_size >= _MOST_WAITING or len(self._waiting) >= _MOST_WAITING_PARTS:
            self._merge()

    def pairs(self, half: int | None = None) -> Pairs:
        self._merge()
        chosen = slice(None) if half is None else self._keys & 1 == half
        keys, counts = _summed(self._keys[chosen] >> 1, self._counts[chosen])
        return Pairs(keys // (self.classes + 1), keys % (self.classes + 1), counts)

    def _key(self, labels: Array, tops: Array, halves: Array) -> Array:
        return np.asarray((labels * (self.classes + 1) + tops) * 2 + halves)

    def _merge(self) -> None:
        if not self._waiting:
            return
        keys, counts = np.unique(np.concatenate(self._waiting), return_counts=True)
        self._waiting, self._waiting_size = [], 0
        keys, counts = _summed(np.append(self._keys, keys), np.append(self._counts, counts))
        # Room for each label's own class, another and none, in both halves.
        if keys.size > (most := _MOST_PAIRS + 6 * self.classes):
            labels, tops = np.divmod(keys >> 1, self.classes + 1)
            tops[_is_rare(counts, keys, most - 4 * self.classes) & (tops != labels)] = self.classes
            keys, counts = _summed(self._key(labels, tops, keys & 1), counts)
            self.is_exact = False
        self._keys, self._counts = keys, counts


def _is_rare(counts: Array, keys: Array, kept: int) -> Array:
    """Among equal counts, no class is favoured."""
    ranks = counts + (keys * _GOLDEN_RATIO) % 1
    return np.asarray(ranks < np.partition(ranks, -kept)[-kept])


def _summed(keys: Array, counts: Array) -> tuple[Array, Array]:
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(places, counts, distinct.size).astype(np.int64)


def _top_classes(rows: Array, rule: TieRule) -> Array:
    """The class that would be a hit at top-1 as a row's label, or the number of classes if none."""
    classes = rows.shape[1]
    tops = rows.argmax(axis=1)
    is_best = rows == np.take_along_axis(rows, tops[:, None], axis=1)
    winners = np.count_nonzero(is_best, axis=1)  # none in a row with NaN
    if rule is TieRule.HIGHER_INDEX_WINS:
        tops[winners > 1] = classes - 1 - is_best[winners > 1, ::-1].argmax(axis=1)
    tops[winners != 1 if rule is TieRule.AGAINST_LABEL else winners == 0] = classes
    return np.asarray(tops)
