"""One pass over the set, which counts hits under every tie rule and what the warnings need."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import and_, or_

import numpy as np

from caffe_conformance.scoring.accuracy.confusion import Confusion
from caffe_conformance.scoring.accuracy.model import Settings
from caffe_conformance.spec.accuracy import Batch
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.dialects import TieRule
from caffe_conformance.spec.score_blocks import IGNORED, Block, Ranker, blocks


@dataclass
class TopKCounts:
    class_hits: Array | None
    tied: int = 0
    hits: dict[TieRule, int] = field(default_factory=lambda: dict.fromkeys(TieRule, 0))


@dataclass
class Counts:
    class_counts: Array | None
    by_top_k: Mapping[int, TopKCounts]
    count: int = 0
    ignored: int = 0
    fractional: int = 0  # labels that are no whole numbers
    with_nan: int = 0
    confusion: Confusion = field(default_factory=Confusion)


def new_counts(classes: int, settings: Settings) -> Counts:
    def by_class() -> Array | None:
        return np.zeros(classes, np.int64) if settings.per_class else None

    return Counts(by_class(), {top_k: TopKCounts(by_class()) for top_k in settings.top_ks})


def add_hits(
    totals: Counts,
    batch: Batch,
    settings: Settings,
    ranker: Ranker,
    advance: Callable[[int], object] = int,
) -> None:
    """Raises BadLabel on reaching a label that is out of range."""
    for strided in blocks(batch, settings.block_size):
        block = strided._replace(scores=np.ascontiguousarray(strided.scores))
        counted = block.labels != IGNORED
        rivals = {rule: ranker.rivals(block, rule) for rule in TieRule}
        totals.count += _count(counted)
        totals.ignored += _count(~counted)
        if batch.labels.dtype.kind == "f":
            stored = batch.labels.flat[block.start : block.start + block.labels.size]
            totals.fractional += _count(stored != np.trunc(stored))
        _add_by_class(totals.class_counts, block, counted)
        for top_k, tally in totals.by_top_k.items():
            hit = {rule: counted & (rivals[rule] < top_k) for rule in TieRule}
            for rule in TieRule:
                tally.hits[rule] += _count(hit[rule])
            tally.tied += _count(reduce(or_, hit.values())) - _count(reduce(and_, hit.values()))
            _add_by_class(tally.class_hits, block, hit[batch.layout.rule])
        if np.isnan(block.scores.max()):
            totals.with_nan += _count(counted & np.isnan(block.scores).any(axis=1))
        totals.confusion.add(block, rivals[batch.layout.rule] < 1, batch.layout)
        advance(block.labels.size)


def _add_by_class(totals: Array | None, block: Block, chosen: Array) -> None:
    if totals is not None:
        np.add.at(totals, block.labels[chosen], 1)


def _count(truths: Array) -> int:
    return int(np.count_nonzero(truths))
