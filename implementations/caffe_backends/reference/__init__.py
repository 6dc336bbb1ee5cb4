"""The backend that is written for reading: Caffe's answers in plain Python and NumPy.

The net machinery is imported on first use, which keeps a lone Accuracy call light.
"""

from __future__ import annotations

from caffe_backends.reference.accuracy import accuracy
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    LayerRow,
    ShapesRequest,
)
from caffe_conformance.spec.dialects import DIALECTS


class Reference:
    """Every suite and every dialect, in plain Python and NumPy."""

    name = "reference"
    dialects = tuple(DIALECTS)

    def accuracy(self, request: AccuracyRequest) -> AccuracyResult:
        return accuracy(request)

    def shapes(self, request: ShapesRequest) -> tuple[LayerRow, ...]:
        from caffe_conformance.net.table import layer_table

        return layer_table(request)
