"""Walking a batch of any size, strides and byte order in blocks of bounded memory."""

import math
from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np

from caffe_conformance.spec.accuracy import Batch, label_out_of_range
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.dialects import TieRule

IGNORED = -1
# Small enough that a block read twice comes from the cache the second time.
BLOCK_SIZE = 2**20
_MOST_POSITIONS = 2**17


class Block(NamedTuple):
    """Consecutive positions of a batch."""

    start: int
    scores: Array  # outer x classes x inner, in native byte order; float16 has become float32
    labels: Array  # outer x inner int32, each a class or IGNORED


class Ranker(Protocol):
    """What the built-in backends offer beyond the contract, for the study of ties."""

    def rivals(self, block: Block, rule: TieRule) -> Array:
        """By position, a number that is below `top_k` just when the sample is a hit.

        It means nothing where the label is ignored.
        """


def blocks(batch: Batch, block_size: int = BLOCK_SIZE) -> Iterator[Block]:
    """The batch in order, `block_size` scores at a time. A label out of range raises Rejected."""
    axis, classes = batch.layout.axis, batch.layout.classes
    # NumPy compares float16 in software, and float32 holds every one exactly.
    stored = batch.scores.dtype
    dtype = np.dtype(np.float32) if stored.char == "e" else stored.newbyteorder("=")
    labels = batch.labels.reshape(-1) if batch.labels.flags.c_contiguous else batch.labels.flat
    most = max(1, min(_MOST_POSITIONS, block_size // max(classes, 1)))
    start = 0
    for box in _boxes(batch.scores.shape[:axis] + batch.scores.shape[axis + 1 :], most):
        part = batch.scores[(*box[:axis], slice(None), *box[axis:])]
        outer, inner = math.prod(part.shape[:axis]), math.prod(part.shape[axis + 1 :])
        stop = start + outer * inner
        yield Block(
            start,
            part.astype(dtype, copy=False).reshape(outer, classes, inner),
            _classes_of(batch, labels[start:stop], start).reshape(outer, inner),
        )
        start = stop


def _boxes(shape: tuple[int, ...], most: int) -> Iterator[tuple[slice, ...]]:
    """Slices that cover `shape` in C order, each of at most `most` consecutive elements."""
    if math.prod(shape) <= most:
        yield (slice(None),) * len(shape)
        return
    step = max(1, most // math.prod(shape[1:]))
    for first in range(0, shape[0], step):
        for rest in _boxes(shape[1:], most):
            yield (slice(first, first + step), *rest)


def _classes_of(batch: Batch, labels: Array, start: int) -> Array:
    layout = batch.layout
    if labels.dtype.kind == "f":
        # In a narrower type, the class count and ignore_label would be rounded for comparing.
        with np.errstate(invalid="ignore"):
            labels = np.trunc(labels, dtype=np.promote_types(labels.dtype, np.float64))
    valid = (labels >= 0) & (labels < layout.classes)
    if layout.ignore_label is not None:
        ignored = labels == layout.ignore_label
        valid |= ignored
    if not valid.all():
        raise label_out_of_range(batch, start + int(valid.argmin()))
    classes = labels.astype(np.int32)
    if layout.ignore_label is not None:
        classes[ignored] = IGNORED
    return classes
