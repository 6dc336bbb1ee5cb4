"""Mistakes in ranking: ties, precision, starting values, vector tails and NaN."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from caffe_conformance.probes.mutants.accuracy import port
from caffe_conformance.probes.mutants.accuracy.port import COUNTING, SORTING, PortState, mutant
from caffe_conformance.spec.contract import Array

_Step = Callable[[PortState], Array]
_FLOAT32 = np.finfo(np.float32)
_FLOAT32_MAX = float(_FLOAT32.max)


def _lower_wins(b: PortState) -> Array:
    return b.index < b.label


def _lower_wins_if(condition: Callable[[PortState], bool]) -> _Step:
    """A fast path with a tie rule of its own."""
    return lambda b: _lower_wins(b) if condition(b) else port.wins_tie(b)


def _later_lane_wins(lanes: int) -> _Step:
    def key(index: Array, classes: int) -> Array:
        return np.asarray(index % lanes * classes + index)

    return lambda b: key(b.index, b.classes) > key(b.label, b.classes)


def _earlier_block_wins(size: int) -> _Step:
    return lambda b: np.where(b.index // size == b.label // size, port.wins_tie(b), _lower_wins(b))


def _equal_rivals_once(b: PortState) -> Array:
    ordered = np.sort(np.where(port.above(b), b.rows, np.nan), axis=1)
    distinct = (ordered[:, 1:] > ordered[:, :-1]).sum(axis=1) + port.above(b).any(axis=1)
    return np.asarray(distinct + (port.tied(b) & port.wins_tie(b)).sum(axis=1) < b.request.top_k)


def _one_tie_at_most(b: PortState) -> Array:
    return port.tied(b) & ((port.tied(b) & port.wins_tie(b)).cumsum(axis=1) <= 1)


def _scores(change: Callable[[Array], Array]) -> _Step:
    return lambda b: change(port.rows(b))


def _bits_kept(mask: int) -> _Step:
    return _scores(lambda x: (x.view(np.uint32) & np.uint32(mask)).view(np.float32))


def _softmax(x: Array) -> Array:
    powers = np.exp(x - x.max(axis=1, keepdims=True))
    return np.where(np.isfinite(x).all(axis=1, keepdims=True), powers / powers.sum(1)[:, None], x)


def _within(margin: _Step) -> dict[str, Any]:
    def near(b: PortState) -> Array:
        others = (b.index != b.label) & np.isfinite(b.true)
        return np.asarray(others & (np.abs(b.rows - b.true) <= margin(b)))

    return {"tied": lambda b: port.tied(b) | near(b), "above": lambda b: port.above(b) & ~near(b)}


def _keeping(most: int) -> _Step:
    return lambda b: port.hits(b) & (port.rivals(b).sum(1) < most)


def _starts_from(floor: float) -> _Step:
    """A scan for the best score that never leaves class 0 unless something beats `floor`."""

    def hits(b: PortState) -> Array:
        stuck = (b.rows < floor).all(axis=1) & (b.request.top_k == 1)
        return np.where(stuck, b.labels == 0, port.hits(b))

    return hits


def _winners_overwritten_with(mark: float) -> _Step:
    """Top-k by repeated argmax, where a class once taken can be taken again."""

    def hits(b: PortState) -> Array:
        left, found = b.rows[:, ::-1].copy(), np.zeros(len(b.rows), bool)
        for _ in range(b.request.top_k):
            best = left.argmax(axis=1)
            found |= b.classes - 1 - best == b.labels
            left[np.arange(len(left)), best] = mark
        return found

    return hits


def _tail_dropped(width: int) -> _Step:
    return lambda b: port.rivals(b) & (b.index < (b.classes - b.classes % width or b.classes))


def _tail_read_twice(width: int) -> _Step:
    """The last vector is loaded so that it ends with the row, and overlaps the one before."""

    def hits(b: PortState) -> Array:
        rivals, whole = port.rivals(b), b.classes - b.classes % width
        again = rivals[:, b.classes - width : whole] if 0 < whole < b.classes else rivals[:, :0]
        return np.asarray(rivals.sum(axis=1) + again.sum(axis=1) < b.request.top_k)

    return hits


def _tail_padded(width: int) -> _Step:
    return lambda b: (
        port.hits(b) & ~((b.true[:, 0] < 0) & (b.classes > width > b.classes % width > 0))
    )


def _has_nan(b: PortState) -> Array:
    return np.asarray(np.isnan(b.rows).any(axis=1))


def _nan_as(score: float) -> _Step:
    return _scores(lambda x: np.where(np.isnan(x), np.float32(score), x))


_ties, _order = partial(mutant, "ACC-TIES"), partial(mutant, "ACC-ORDER")
_top_k, _nan = partial(mutant, "ACC-TOPK"), partial(mutant, "ACC-NAN")

MUTANTS = (
    _ties("the lower index wins, as in argmax", wins_tie=_lower_wins),
    _ties("the true class wins, as in in_top_k", wins_tie=lambda b: b.index < 0),
    _ties("the true class loses, as in master", SORTING, wins_tie=lambda b: b.index >= 0),
    _ties("the higher index wins, as in 1.0", COUNTING, wins_tie=lambda b: b.index > b.label),
    *(
        _ties(f"the lower index wins {when}", wins_tie=_lower_wins_if(condition))
        for when, condition in {
            "at top_k 1": lambda b: b.request.top_k == 1,
            "at top_k above 1": lambda b: b.request.top_k > 1,
            "with two classes": lambda b: b.classes == 2,
            "with over 16 classes": lambda b: b.classes > 16,
            "with over 256 classes": lambda b: b.classes > 256,
            "with over 16 classes at top_k above 1": lambda b: (
                b.classes > 16 and b.request.top_k > 1
            ),
            "with inner axes": lambda b: b.inner > 1,
            "with 16 or more inner positions": lambda b: b.inner >= 16,
            "with inner axes at top_k above 1": lambda b: b.inner > 1 and b.request.top_k > 1,
            "with 64 or more samples": lambda b: len(b.rows) >= 64,
            "with ignore_label": lambda b: b.request.ignore_label is not None,
            "with the second top": lambda b: b.request.per_class,
        }.items()
    ),
    *(
        _ties(f"the later of {lanes} lanes wins", SORTING, wins_tie=_later_lane_wins(lanes))
        for lanes in (4, 16)
    ),
    *(
        _ties(f"the earlier block of {size} classes wins", wins_tie=_earlier_block_wins(size))
        for size in (8, 64)
    ),
    _ties(
        "compares indices in 8 bits",
        SORTING,
        wins_tie=lambda b: b.index.astype(np.uint8) > b.label.astype(np.uint8),
    ),
    _ties("sees only neighbours tie", tied=lambda b: port.tied(b) & (abs(b.index - b.label) == 1)),
    _ties("counts one tied class at most", tied=_one_tie_at_most),
    _ties(
        "sees ties only for first place",
        tied=lambda b: port.tied(b) & ~port.above(b).any(1, keepdims=True),
    ),
    _ties("misses whenever there is a tie", hits=lambda b: port.hits(b) & ~port.tied(b).any(1)),
    _top_k("ignores top_k", hits=lambda b: ~port.rivals(b).any(axis=1)),
    _top_k("allows top_k rivals", hits=lambda b: port.rivals(b).sum(1) <= b.request.top_k),
    _top_k(
        "wants exactly place top_k", hits=lambda b: port.rivals(b).sum(1) == b.request.top_k - 1
    ),
    _top_k("reads top_k 0 as 1", hits=lambda b: port.rivals(b).sum(1) < (b.request.top_k or 1)),
    _top_k(
        "reads top_k 0 as all, as the slice [-0:] does",
        hits=lambda b: port.hits(b) | (b.request.top_k == 0),
    ),
    *(_top_k(f"keeps {most} candidates at most", hits=_keeping(most)) for most in (5, 32)),
    _top_k("counts equal rivals once", hits=_equal_rivals_once),
    _top_k(
        "counts rivals in 8 bits",
        hits=lambda b: port.rivals(b).sum(1, dtype=np.uint8) < b.request.top_k,
    ),
    _top_k("skips the first class", rivals=lambda b: port.rivals(b) & (b.index > 0)),
    _top_k("skips the last class", rivals=lambda b: port.rivals(b) & (b.index < b.classes - 1)),
    _top_k("looks at 1,024 classes at most", rivals=lambda b: port.rivals(b) & (b.index < 1024)),
    *(_top_k(f"drops the tail of {n}-wide vectors", rivals=_tail_dropped(n)) for n in (4, 16, 64)),
    *(
        _top_k(f"reads the tail of {n}-wide vectors twice", hits=_tail_read_twice(n))
        for n in (8, 16)
    ),
    *(_top_k(f"pads {n}-wide vectors with 0", hits=_tail_padded(n)) for n in (8, 16)),
    _top_k("overwrites each winner with 0", SORTING, hits=_winners_overwritten_with(0)),
    _top_k("overwrites each winner with -inf", SORTING, hits=_winners_overwritten_with(-np.inf)),
    _order("ranks in float16", rows=_scores(lambda x: x.astype(np.float16))),
    _order("ranks in bfloat16", rows=_bits_kept(0xFFFF0000)),
    _order("loses the last bit", rows=_bits_kept(0xFFFFFFFE)),
    _order("rounds to 8 decimals", rows=_scores(lambda x: x.astype(np.float64).round(8))),
    _order("applies softmax first", rows=_scores(_softmax)),
    _order("ranks by magnitude", rows=_scores(np.abs)),
    _order("clips scores to [0, 1]", rows=_scores(lambda x: x.clip(0, 1))),
    _order("clips infinities", rows=_scores(lambda x: x.clip(_FLOAT32.min, _FLOAT32.max))),
    _order("flushes subnormals", rows=_scores(lambda x: np.where(abs(x) < _FLOAT32.tiny, 0, x))),
    _order("compares floats as integers", rows=_scores(lambda x: (x + 0).view(np.int32))),
    _order(
        "ranks -0 below 0",
        rows=_scores(lambda x: np.where((x == 0) & np.signbit(x), -1e-60, x.astype(np.float64))),
    ),
    _order("ties scores within 1e-12", **_within(lambda _: np.array(1e-12))),
    _order("ties scores within a millionth", **_within(lambda b: 1e-6 * abs(b.true))),
    _order("subtracts, so infinities never tie", tied=lambda b: port.tied(b) & ~np.isinf(b.true)),
    _order("misses on any infinity", hits=lambda b: port.hits(b) & ~np.isinf(b.rows).any(1)),
    *(
        _order(f"starts its maximum at {name}", hits=_starts_from(floor))
        for name, floor in {"0": 0, "-1": -1, "-1e30": -1e30, "-FLT_MAX": -_FLOAT32_MAX}.items()
    ),
    _nan("misses on any NaN", hits=lambda b: port.hits(b) & ~_has_nan(b)),
    _nan("hits on any NaN", hits=lambda b: port.hits(b) | _has_nan(b)),
    _nan("leaves samples with NaN uncounted", counted=lambda b: port.counted(b) & ~_has_nan(b)),
    _nan(
        "lets NaN spread from an ignored sample",
        accuracy=lambda b: np.nan if (_has_nan(b) & ~b.counted).any() else port.accuracy(b),
    ),
    _nan(
        "gives a row of NaN to class 0",
        hits=lambda b: np.where(np.isnan(b.rows).all(1), b.labels == 0, port.hits(b)),
    ),
    _nan(
        "counts NaN as a rival",
        COUNTING,
        above=lambda b: port.above(b) | (np.isnan(b.rows) & ~np.isnan(b.true)),
    ),
    *(_nan(f"reads NaN as {score}", COUNTING, rows=_nan_as(score)) for score in (0, -np.inf)),
)
