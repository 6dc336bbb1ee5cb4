"""The backend that is written for reading: Caffe's answers in plain Python and NumPy.

The net machinery is imported on first use, which keeps a lone Accuracy call light.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from caffe_backends.reference.accuracy import accuracy, rivals
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    Array,
    ForwardRequest,
    LayerRow,
    ShapesRequest,
)
from caffe_conformance.spec.dialects import DEFAULT_DIALECT, DIALECTS, Dialect
from caffe_conformance.spec.extensions import EXTENSIONS

if TYPE_CHECKING:
    from caffe_conformance.inference.engine.call import LayerFunction
    from caffe_conformance.inference.engine.run import Engine


class Reference:
    """Every suite and every dialect, in plain Python and NumPy."""

    name = "reference"
    dialects = (*DIALECTS, *(f"{DEFAULT_DIALECT}+{name}" for name in EXTENSIONS))
    rivals = staticmethod(rivals)

    def __init__(self, layers: Mapping[str, LayerFunction] | None = None) -> None:
        """`layers` replaces the table of layer functions, which is how mutants are made."""
        self._layers = layers

    @property
    def layers(self) -> Mapping[str, LayerFunction]:
        from caffe_backends.reference.layers import LAYERS

        return LAYERS if self._layers is None else self._layers

    def layers_for(self, dialect: Dialect) -> Mapping[str, LayerFunction]:
        """`layers`, with the functions of the dialect's extensions."""
        from caffe_backends.reference.layers import functions_for

        return functions_for(dialect) if self._layers is None else self._layers

    def accuracy(self, request: AccuracyRequest) -> AccuracyResult:
        return accuracy(request)

    def shapes(self, request: ShapesRequest) -> tuple[LayerRow, ...]:
        from caffe_conformance.net.requests import layer_table

        return layer_table(request)

    def forward(self, request: ForwardRequest) -> dict[str, Array]:
        """The final value of each blob that the net names, or only of `request.outputs`."""
        engine, inputs = self._prepared(request)
        return engine.forward(inputs, request.outputs)

    def trace(self, request: ForwardRequest) -> Iterator[tuple[int, Sequence[Array]]]:
        """Each layer's index and tops, as it finishes. Later layers see what is written to them."""
        engine, inputs = self._prepared(request)
        return engine.trace(inputs)

    def _prepared(self, request: ForwardRequest) -> tuple[Engine, dict[str, Array]]:
        from caffe_conformance.inference.engine.inputs import as_blobs, request_net
        from caffe_conformance.inference.engine.run import Engine

        net = request_net(request)
        functions = self.layers_for(net.options.dialect)
        return Engine(net, request.weights, functions), as_blobs(request.inputs)
