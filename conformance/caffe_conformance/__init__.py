"""Does this behave as Caffe does?

The names in `__all__` and the `testing` module are the public interface; the rest is internal.
"""

from caffe_conformance.api import (
    AccuracyRequest,
    AccuracyResult,
    ForwardRequest,
    InputError,
    Layer,
    LayerRow,
    Rejected,
    ShapesRequest,
    Unavailable,
    Unsupported,
    accuracy,
    check_net,
    export_onnx,
    forward,
    to_caffemodel,
)
from caffe_conformance.spec.version import VERSION

__version__ = VERSION
__all__ = [
    "AccuracyRequest",
    "AccuracyResult",
    "ForwardRequest",
    "InputError",
    "Layer",
    "LayerRow",
    "Rejected",
    "ShapesRequest",
    "Unavailable",
    "Unsupported",
    "accuracy",
    "check_net",
    "export_onnx",
    "forward",
    "to_caffemodel",
]
