"""Whether the labels number the classes in another way than the scores do.

A numbering is an array that gives each label its class. The usual ones are tried on the whole set.
Any other is chosen on one half of the set, and judged on the other half.
"""

import math
from collections.abc import Iterator

import numpy as np

from caffe_conformance.scoring.accuracy.confusion import Confusion, Pairs
from caffe_conformance.scoring.accuracy.model import Renumbering, RenumberingKind
from caffe_conformance.spec.contract import Array

# That any of the five numberings passes by luck has a chance below 1 in 1,000.
_EVIDENCE = math.log(5 / 1e-3)
_LEAST_GAIN = 2  # the factor by which the moved labels' hits grow
_LEAST_KAPPA = 0.2  # how far those hits lie on the way from chance to no miss
# A model that mistakes one class for another is merely bad, so most moves must be clear.
_CLEAR_SHARE = 0.75
_CANDIDATES = 3  # classes for each label
_REGIONS = 4  # neighbouring pixels err together, so a mask is worth only this many labels


def find_renumbering(confusion: Confusion) -> Renumbering | None:
    classes, whole = confusion.classes, confusion.pairs()
    if np.count_nonzero(whole.labels != whole.tops) < 2:
        return None
    weight = min(1, _REGIONS / confusion.positions)
    halves = confusion.pairs(0), confusion.pairs(1)
    crossed = [(_fitted(halves[at], classes), halves[1 - at]) for at in (0, 1)]
    held_out = sum(_hits(*each) for each in crossed)
    is_fit_evident = all(_is_evident(*each, weight) for each in crossed)
    found = [
        (kind, numbering)
        for kind, numbering in _usual(classes, whole.labels)
        if _is_evident(numbering, whole, weight) and _hits(numbering, whole) >= held_out
    ]
    if not found and is_fit_evident:
        found = [(RenumberingKind.OTHER_ORDER, _fitted(whole, classes))]
    if not found:
        return None
    kind, numbering = max(found, key=lambda each: _hits(each[1], whole))
    moves = {n: int(numbering[n]) for n in np.unique(whole.labels).tolist() if numbering[n] != n}
    given, hits = _hits(np.arange(classes), whole), _hits(numbering, whole)
    held = held_out if kind is RenumberingKind.OTHER_ORDER else None
    return Renumbering(kind, moves, given, hits, held, confusion.is_exact) if moves else None


def _usual(classes: int, labels: Array) -> Iterator[tuple[RenumberingKind, Array]]:
    numbers = np.arange(classes)
    if labels.min() > 0:
        yield RenumberingKind.LABELS_FROM_1, np.roll(numbers, 1)
    if labels.max() < classes - 1:
        yield RenumberingKind.SCORES_FROM_1, np.roll(numbers, -1)
    as_text = np.argsort(numbers.astype(str))
    yield RenumberingKind.LABELS_SORTED_AS_TEXT, as_text
    yield RenumberingKind.SCORES_SORTED_AS_TEXT, np.argsort(as_text)


def _hits(numbering: Array, pairs: Pairs) -> int:
    return int(pairs.counts[numbering[pairs.labels] == pairs.tops].sum())


def _is_evident(numbering: Array, pairs: Pairs, weight: float) -> bool:
    """Whether the moved labels do better than as given, and than if the scores ignored them."""
    moved = Pairs(*(each[numbering[pairs.labels] != pairs.labels] for each in pairs))
    count, classes = int(moved.counts.sum()), len(numbering)
    given, hits = _hits(np.arange(classes), moved), _hits(numbering, moved)
    if hits <= _LEAST_GAIN * given:
        return False
    top_shares = np.bincount(moved.tops, moved.counts, classes + 1) / count
    chance = float(moved.counts @ top_shares[numbering[moved.labels]]) / count
    if hits / count - chance <= _LEAST_KAPPA * (1 - chance) + 1e-9:
        return False
    evidence = min(_surprise(hits, hits + given, 0.5), _surprise(hits, count, chance))
    return weight * evidence >= _EVIDENCE


def _surprise(hits: int, count: int, chance: float) -> float:
    """By Chernoff's bound, so many hits or more have a probability below exp(-surprise)."""
    outcomes = (hits, chance), (count - hits, 1 - chance)
    return sum(seen * math.log(seen / (count * share)) for seen, share in outcomes if seen)


def _fitted(pairs: Pairs, classes: int) -> Array:
    """The commonest pairs are matched first. A cycle of moves is kept or dropped as a whole."""
    labels, tops, counts = (each[pairs.tops < classes] for each in pairs)
    order = np.lexsort((labels != tops, -counts, labels))
    labels, tops, counts = labels[order], tops[order], counts[order]
    firsts = np.searchsorted(labels, labels)
    is_clear = (counts == counts[firsts]) & (tops[firsts] != labels)
    order = np.lexsort((labels != tops, -counts))
    order = order[(order - firsts[order]) < _CANDIDATES]
    class_of, label_of, clear = dict[int, int](), dict[int, int](), set[int]()
    for at, label, top in zip(order, labels[order].tolist(), tops[order].tolist(), strict=True):
        if label not in class_of and top not in label_of:
            class_of[label], label_of[top] = top, label
            clear.update([label] if is_clear[at] else [])
    numbering, used = np.arange(classes), set(pairs.labels.tolist())
    closed = numbering.copy()
    for cycle in _cycles(class_of):
        if len(clear.intersection(cycle)) > _CLEAR_SHARE * len(used.intersection(cycle)):
            numbering[cycle] = np.roll(cycle, -1)
            closed[cycle] = numbering[cycle] if used.issuperset(cycle) else cycle
    # A class that no label has cannot speak against a move, so most of the set must need it.
    return numbering if _hits(numbering, pairs) > _LEAST_GAIN * _hits(closed, pairs) else closed


def _cycles(class_of: dict[int, int]) -> Iterator[list[int]]:
    """A chain whose last label has no class is closed with the class that it leaves free."""
    waiting = dict(class_of)
    for start in (*sorted(class_of.keys() - class_of.values()), *class_of):
        cycle = [start]
        while (following := waiting.pop(cycle[-1], start)) != start:
            cycle.append(following)
        if len(cycle) > 1:
            yield cycle
