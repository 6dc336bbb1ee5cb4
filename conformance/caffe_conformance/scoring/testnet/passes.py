"""The forward passes of a test run: in order, and two at a time where that is safe."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from copy import deepcopy
from dataclasses import replace
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from caffe_conformance.files.data.batches import DataBatch
from caffe_conformance.files.editing import input_layer, spliced
from caffe_conformance.files.source import LayerSource, NetSource
from caffe_conformance.inference.engine.memory import memory_needed
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.layers.sizes import InferredShape
from caffe_conformance.scoring.testnet.heads import bad_labels
from caffe_conformance.spec.contract import Array, Blobs, Rejected
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import MIB

# A small net spends much of its time outside BLAS, on one core. A large net fills the cores itself.
_LARGEST_CONCURRENT_PASS = 256 * MIB
_THREADS = 2
_STATES = {"RNN": ("h",), "LSTM": ("h", "c")}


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
            inputs = {name: blob for name, blob in batch.blobs.items() if name in shapes}
            forward = partial(runner.forward, inputs, wanted)
            # Reshaping changes the model's cache, so a batch of another shape runs alone.
            if is_concurrent and all(x.shape == shapes[n] for n, x in inputs.items()):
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


class StatefulModel:
    """Runs batches in order, as RNN and LSTM layers start each from the state that the last left.

    A LoadedNet keeps no state, so it is passed in and out as blobs.
    """

    def __init__(self, fitted: LoadedNet) -> None:
        self._states: dict[str, Array] = {}  # by the name of the input that takes it
        self._ends: dict[str, str] = {}  # for each such input, the top that holds its next value
        source = fitted.check.source
        edited = {
            layer.source: self._exposed(source, layer.source, index, layer.top_shapes[0])
            for index, layer in enumerate(fitted.net.layers)
            if layer.source and layer.type in _STATES
            if not layer.message.recurrent_param.expose_hidden
        }
        self._model = fitted.with_source(spliced(source, edited)) if edited else fitted
        # A user's own layer may keep anything between calls.
        self.is_stateless = not edited and not any(
            layer.known_kind.function for layer in fitted.net.layers
        )

    def forward(self, inputs: Blobs, outputs: Sequence[str]) -> Blobs:
        blobs = self._model.forward({**inputs, **self._states}, [*outputs, *self._ends.values()])
        self._states = {start: blobs.pop(end) for start, end in self._ends.items()}
        return blobs

    def _exposed(
        self, source: NetSource, layer: LayerSource, index: int, top_shape: InferredShape
    ) -> list[LayerSource]:
        message = deepcopy(layer.message)
        message.recurrent_param.expose_hidden = True
        shape = (1, *(size or 1 for size in (top_shape or ())[1:]))
        starts = {}
        for state in _STATES[message.type]:
            start, end = (f"{state} {when} layer {index}" for when in ("before", "after"))
            self._states[start], self._ends[start] = np.zeros(shape, np.float32), end
            starts[start] = shape
            message.bottom.append(start)
            message.top.append(end)
            message.loss_weight.extend([0] * bool(message.loss_weight))
        feeder = input_layer(source, f"state of layer {index}", starts)
        return [feeder, replace(layer, message=message)]
