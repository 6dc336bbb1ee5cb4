"""RNN and LSTM layers start each batch from the state in which they ended the batch before."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.files.source import LayerSource
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.spec.contract import Array, Blobs

_STATES = {"RNN": ("h",), "LSTM": ("h", "c")}


class StatefulModel:
    """Runs batches in order. A LoadedNet keeps no state, so it is passed in and out as blobs."""

    def __init__(self, fitted: LoadedNet) -> None:
        self._states: dict[str, Array] = {}  # by the name of the input that takes it
        self._ends: dict[str, str] = {}  # for each such input, the top that holds its next value
        edited = {
            layer.source: self._exposed(layer.source, index, layer.top_shapes[0])
            for index, layer in enumerate(fitted.net.layers)
            if layer.source and layer.type in _STATES
            if not layer.message.recurrent_param.expose_hidden
        }
        source = fitted.check.source
        layers = tuple(new for old in source.layers for new in edited.get(old, [old]))
        self._model = fitted.with_source(replace(source, layers=layers)) if edited else fitted
        # A user's own layer may keep anything between calls.
        self.is_stateless = not edited and not any(
            layer.known_kind.function for layer in fitted.net.layers
        )

    def forward(self, inputs: Blobs, outputs: Sequence[str]) -> Blobs:
        blobs = self._model.forward({**inputs, **self._states}, [*outputs, *self._ends.values()])
        self._states = {start: blobs.pop(end) for start, end in self._ends.items()}
        return blobs

    def _exposed(
        self, layer: LayerSource, index: int, top_shape: Sequence[int | None] | None
    ) -> list[LayerSource]:
        message = type(layer.message)()
        message.CopyFrom(layer.message)
        message.recurrent_param.expose_hidden = True
        feeder = type(message)(name=f"state of layer {index}", type="Input")
        shape = [1, *(size or 1 for size in (top_shape or ())[1:])]
        feeder.input_param.shape.add().dim.extend(shape)
        for state in _STATES[message.type]:
            start, end = (f"{state} {when} layer {index}" for when in ("before", "after"))
            self._states[start], self._ends[start] = np.zeros(shape, np.float32), end
            feeder.top.append(start)
            message.bottom.append(start)
            message.top.append(end)
            message.loss_weight.extend([0] * bool(message.loss_weight))
        return [LayerSource(feeder), replace(layer, message=message)]
