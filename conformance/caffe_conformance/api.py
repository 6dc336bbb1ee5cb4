"""The public functions and records, which the package exports."""

from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    ForwardRequest,
    LayerRow,
    Rejected,
    ShapesRequest,
    Unsupported,
)
from caffe_conformance.support.errors import InputError

__all__ = [
    "AccuracyRequest",
    "AccuracyResult",
    "ForwardRequest",
    "InputError",
    "LayerRow",
    "Rejected",
    "ShapesRequest",
    "Unsupported",
]
