"""Feeding a port the batches that Caffe gets, and counting where its answers change."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from caffe_conformance.files.data.samples import Place
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.scoring.accuracy.model import Evaluation
from caffe_conformance.scoring.port_batches import PortBlob
from caffe_conformance.scoring.testnet.heads import HeadCounter, ScoreHead
from caffe_conformance.scoring.testnet.result import ChangedSample, PortResult
from caffe_conformance.spec.accuracy import Batch
from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.score_blocks import IGNORED, Block, Ranker, blocks
from caffe_conformance.spec.text import shape_text

if TYPE_CHECKING:
    from caffe_conformance.compare.ports import Port

MOST_CHANGES_KEPT = 1000
_NO_CLASS = -1


class PortTrial:
    """An observer for `run_test`."""

    def __init__(self, port: "Port", model: LoadedNet, head: ScoreHead, ranker: Ranker) -> None:
        self.head = head
        self._blob = PortBlob(port, model, head.scores)
        self._counter = HeadCounter(head, ranker)
        self._samples = self._changed = self._became_wrong = self._became_right = self._nans = 0
        self._changes: list[ChangedSample] = []
        self._caffe_top_1 = 0
        self._labels: Counter[int] = Counter()

    def add(self, batch: Batch, inputs: Blobs, places: Sequence[Place]) -> None:
        rows_each = self.head.rows_per_sample(batch, len(places))
        theirs = self._scores(batch, inputs, len(places), rows_each)
        # Scores that cannot be split by sample are placed at the start of their batch.
        labels_each = batch.labels.size // (len(places) if rows_each else 1)
        pairs = zip(blocks(batch), blocks(batch._replace(scores=theirs)), strict=True)
        for own, other in pairs:
            caffe, port, labels = _top_class(own), _top_class(other), own.labels.ravel()
            changed = (caffe != port) & (labels != IGNORED)
            failed = changed & (port == _NO_CLASS)
            self._counter.add(_as_batch(batch, other, failed))
            counted = labels[labels != IGNORED]
            self._labels.update(dict(zip(*np.unique(counted, return_counts=True), strict=True)))
            self._caffe_top_1 += int((caffe[labels != IGNORED] == counted).sum())
            self._nans += int(failed.sum())
            self._changed += int(changed.sum())
            self._became_wrong += int((changed & (caffe == labels)).sum())
            self._became_right += int((changed & (port == labels)).sum())
            for at in np.flatnonzero(changed)[: MOST_CHANGES_KEPT - len(self._changes)].tolist():
                sample, position = divmod(own.start + at, labels_each)
                tops = (None if top[at] == _NO_CLASS else int(top[at]) for top in (caffe, port))
                where = self._samples + sample, position if labels_each > 1 else None
                self._changes.append(
                    ChangedSample(*where, str(places[sample]), int(labels[at]), *tops)
                )
        self._samples += len(places)

    def result(self, caffe: Evaluation, max_drop: Fraction | None) -> PortResult:
        if not caffe.count:
            raise InputError("every label is ignored, so the port's accuracy cannot be measured")
        counts = self._changed, self._became_wrong, self._became_right, self._nans
        port = self._counter.evaluation()
        baseline = self._caffe_top_1, int(max(self._labels.values()))
        return PortResult(
            self._blob.port.label,
            self.head,
            caffe,
            port,
            *counts,
            self._changes,
            *baseline,
            max_drop,
        )

    def _scores(self, batch: Batch, inputs: Blobs, samples: int, rows_each: int | None) -> Array:
        name, (given, size) = self.head.scores, self._blob.sizes(inputs)
        if not rows_each and size != given:
            message = f"`{name}` cannot be split by sample, and the port takes batches of {size:,}"
            raise InputError(message, hint=f"pass {option('--batch-size', size)}")
        expected = (size * rows_each, *batch.scores.shape[1:]) if rows_each else batch.scores.shape
        pieces = []
        for _, piece in self._blob.pieces(inputs, samples if rows_each else 1):
            found = self._blob.answer(piece)
            if [n for n in found.shape if n != 1] != [n for n in expected if n != 1]:
                raise InputError(
                    f"the port's `{name}` is {shape_text(found.shape)}, "
                    f"where Caffe's is {shape_text(expected)}",
                    hint=f"name the port's scores with {option('--map')}, "
                    f"or pass {option('--channels-last', True)}",
                )
            pieces.append(found.reshape(expected))
        return np.concatenate(pieces)[: len(batch.scores)]


def _top_class(block: Block) -> Array:
    """The last of equal scores wins, as in Caffe's ArgMax."""
    best = block.scores.shape[1] - 1 - block.scores[:, ::-1].argmax(axis=1)
    return np.where(np.isnan(block.scores).any(axis=1), _NO_CLASS, best).ravel()


def _as_batch(whole: Batch, block: Block, failed: Array) -> Batch:
    """Caffe's rules can make a hit of NaN, which must not help a port: its label ranks last."""
    outer, classes, inner = block.scores.shape
    last = np.where(np.arange(classes)[:, None] == block.labels[:, None], -np.inf, 0)
    scores = np.where(failed.reshape(outer, 1, inner), last, block.scores)
    layout = whole.layout._replace(axis=1, outer=outer, inner=inner, ignore_label=IGNORED)
    return Batch(scores, block.labels, layout)
