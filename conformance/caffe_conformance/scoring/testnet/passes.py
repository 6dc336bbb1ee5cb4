"""The forward passes of a test run: in order, and two at a time where that is safe."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from threadpoolctl import threadpool_limits

from caffe_conformance.files.data.batches import DataBatch
from caffe_conformance.inference.engine.memory import memory_needed
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.scoring.testnet.heads import bad_labels
from caffe_conformance.scoring.testnet.recurrence import StatefulModel
from caffe_conformance.spec.contract import Blobs, Rejected
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import MIB

# A small net spends much of its time outside BLAS, on one core. A large net fills the cores itself.
_LARGEST_CONCURRENT_PASS = 256 * MIB
_THREADS = 2


def forward_passes(
    model: LoadedNet, batches: Iterable[DataBatch], wanted: Sequence[str]
) -> Iterator[tuple[DataBatch, Blobs]]:
    """Each batch with its `wanted` blobs. `model` has the shapes of the first batch."""
    runner = StatefulModel(model)
    is_concurrent = (
        runner.is_stateless
        and memory_needed(model.net) <= _LARGEST_CONCURRENT_PASS
        and (os.cpu_count() or 1) >= _THREADS
    )
    shapes, pending = model.inputs, deque[tuple[DataBatch, Future[Blobs]]]()

    def finished(keep: int) -> Iterator[tuple[DataBatch, Blobs]]:
        while len(pending) > keep:
            batch, future = pending.popleft()
            yield batch, _with_place(future.result, model, batch)

    # BLAS's own threads would compete with ours for the cores.
    blas_threads = 1 if is_concurrent else None
    with threadpool_limits(blas_threads, "blas"), ThreadPoolExecutor(_THREADS) as pool:
        for batch in batches:
            forward = partial(runner.forward, batch.blobs, wanted)
            # Reshaping changes the model's cache, so a batch of another shape runs alone.
            if is_concurrent and all(x.shape == shapes[n] for n, x in batch.blobs.items()):
                pending.append((batch, pool.submit(forward)))
                yield from finished(keep=_THREADS)
            else:
                yield from finished(keep=0)
                yield batch, _with_place(forward, model, batch)
        yield from finished(keep=0)


def _with_place(forward: Callable[[], Blobs], model: LoadedNet, batch: DataBatch) -> Blobs:
    """Adds to a refusal where the sample or the batch is stored."""
    try:
        return forward()
    except Rejected as refusal:
        if not batch.places:
            raise
        if refusal.reason == "label-range":
            for error in bad_labels(model, batch):
                raise error from refusal
        message = f"the batch that starts at {batch.places[0]} fails: {refusal}"
        raise InputError(message) from refusal
