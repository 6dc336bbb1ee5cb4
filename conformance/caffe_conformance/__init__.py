"""Does this behave as Caffe does?

The names in `__all__` and the `testing` module are the public interface; the rest is internal.
"""

from caffe_conformance.api.backends import forward_by_sample
from caffe_conformance.api.functions import (
    accuracy,
    check_net,
    export_folder,
    export_onnx,
    forward,
    to_caffemodel,
)
from caffe_conformance.api.model import Model
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    ForwardRequest,
    LayerRow,
    Rejected,
    ShapesRequest,
    Unavailable,
    Unsupported,
)
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.user_layer import Layer
from caffe_conformance.spec.version import VERSION

__version__ = VERSION
__all__ = [
    "AccuracyRequest",
    "AccuracyResult",
    "ForwardRequest",
    "InputError",
    "Layer",
    "LayerRow",
    "Model",
    "Rejected",
    "ShapesRequest",
    "Unavailable",
    "Unsupported",
    "accuracy",
    "check_net",
    "export_folder",
    "export_onnx",
    "forward",
    "forward_by_sample",
    "to_caffemodel",
]
