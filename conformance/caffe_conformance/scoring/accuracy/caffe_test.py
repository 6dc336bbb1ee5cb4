"""What `caffe test` prints: each top's unweighted mean over batches that wrap around the set.

The tool (tools/caffe.cpp) always runs a float32 net, and adds up its outputs in float32.
"""

from collections.abc import Callable, Iterator

import numpy as np

from caffe_conformance.scoring.accuracy.model import BatchMean, CaffeTest, Schedule, Settings
from caffe_conformance.spec.accuracy import Batch, Layout, net_counter, per_class_top
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.score_blocks import IGNORED, Ranker, blocks

# A schedule may exceed either of these, but not both.
_MOST_PASSES = 100
_MOST_LABELS = 10**9
_SHORTEST_CHUNK = 2**16


def plan(batch: Batch, schedule: Schedule) -> tuple[int, int]:
    """The number of iterations, and of labels in each."""
    if batch.layout.axis == 0:
        raise InputError("batches are cut along axis 0, which is the class axis here")
    set_size = len(batch.scores)
    iterations = schedule.iterations or -(-set_size // schedule.batch_size)
    labels_each = schedule.batch_size * (batch.labels.size // set_size)
    if iterations * labels_each > max(_MOST_LABELS, _MOST_PASSES * batch.labels.size):
        raise InputError(
            f"{iterations:,} batches of {schedule.batch_size:,} pass the limit, which is "
            f"{_MOST_LABELS:,} labels or {_MOST_PASSES} times the set, whichever is more"
        )
    return iterations, labels_each


def run_caffe_test(
    batch: Batch,
    settings: Settings,
    schedule: Schedule,
    ranker: Ranker,
    advance: Callable[[int], object],
) -> CaffeTest:
    iterations, labels_each = plan(batch, schedule)
    layout = batch.layout._replace(counts_in_float64=False)
    columns = layout.classes if settings.per_class else 1
    # For each k: the first top, then the second.
    sums = np.zeros((len(settings.top_ks), 1 + columns), np.float32)
    ignored_batches = 0
    ranks = _repeated_ranks(batch, ranker, settings.block_size)
    chunks = _take_labels(ranks, iterations * labels_each, advance)
    for counts, *hits in _batch_counts(chunks, labels_each, columns, settings):
        ignored_batches += int(np.count_nonzero(~counts.any(axis=1)))
        for total, own_hits in zip(sums, hits, strict=True):
            # cumsum adds in order, as Caffe does; sum would add pairwise and round differently.
            total[:] = np.vstack([total, _tops(layout, own_hits, counts)]).cumsum(axis=0)[-1]
    means = sums / np.float32(iterations)
    by_top_k = {
        top_k: BatchMean(float(mean[0]), mean[1:] if settings.per_class else None)
        for top_k, mean in zip(settings.top_ks, means, strict=True)
    }
    return CaffeTest(schedule.batch_size, iterations, len(batch.scores), ignored_batches, by_top_k)


def _tops(layout: Layout, hits: Array, counts: Array) -> Array:
    """A row for each batch: its accuracy, then its per-class figures."""
    count = counts.sum(axis=1)
    accuracy = net_counter(layout, hits.sum(axis=1)) / np.maximum(count, 1).astype(np.float32)
    accuracy[count == 0] = layout.all_ignored_accuracy
    return np.column_stack([accuracy, per_class_top(layout, hits, counts)])


def _repeated_ranks(batch: Batch, ranker: Ranker, block_size: int) -> Iterator[Array]:
    """The set in chunks, repeated without end. Each is a row of labels over a row of rivals."""
    while True:
        for block in blocks(batch, block_size):
            rivals = ranker.rivals(block, batch.layout.rule)
            chunk = np.array([block.labels.ravel(), rivals.ravel()])
            if block.labels.size == batch.labels.size:  # a small set need be ranked only once
                repeated = np.tile(chunk, 1 + _SHORTEST_CHUNK // block.labels.size)
                while True:
                    yield repeated
            yield chunk


def _take_labels(
    chunks: Iterator[Array], wanted: int, advance: Callable[[int], object]
) -> Iterator[Array]:
    while wanted:
        chunk = next(chunks)[:, :wanted]
        wanted -= chunk.shape[1]
        advance(chunk.shape[1])
        yield chunk


def _batch_counts(
    chunks: Iterator[Array], labels_each: int, columns: int, settings: Settings
) -> Iterator[Array]:
    """For whole batches in order: (samples, then hits at each k) x batch x column."""
    top_ks, layers = settings.top_ks, 1 + len(settings.top_ks)
    most = max(1, settings.block_size // (4 * layers * columns)) * labels_each
    unfinished, filled = np.zeros((layers, columns), np.int64), 0
    for chunk in chunks:
        for start in range(0, chunk.shape[1], most):
            labels, rivals = chunk[:, start : start + most]
            cell = (filled + np.arange(labels.size)) // labels_each * columns
            if columns > 1:
                cell += labels
            whole, filled = divmod(filled + labels.size, labels_each)
            counted = labels != IGNORED
            chosen = [counted, *(counted & (rivals < top_k) for top_k in top_ks)]
            cells = (whole + 1) * columns
            counts = np.array([np.bincount(cell[mask], minlength=cells) for mask in chosen])
            counts = counts.reshape(layers, whole + 1, columns)
            counts[:, 0] += unfinished
            unfinished = counts[:, whole]
            yield counts[:, :whole]
