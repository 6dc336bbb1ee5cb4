"""RNN and LSTM layers start each batch from the state in which they ended the batch before."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

import numpy as np

from caffe_conformance.files.editing import input_layer, spliced
from caffe_conformance.files.source import LayerSource, NetSource
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.layers.sizes import InferredShape
from caffe_conformance.spec.contract import Array, Blobs

_STATES = {"RNN": ("h",), "LSTM": ("h", "c")}


class StatefulModel:
    """Runs batches in order. A LoadedNet keeps no state, so it is passed in and out as blobs."""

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
