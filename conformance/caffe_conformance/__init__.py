"""Does this behave as Caffe does?

The names in `__all__` and the `testing` module are the public interface; the rest is internal.
They load on first use, so that a command starts without importing what it does not need.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from caffe_conformance.support.version import VERSION

if TYPE_CHECKING:
    from caffe_conformance.api import (
        AccuracyRequest,
        AccuracyResult,
        ForwardRequest,
        InputError,
        LayerRow,
        Rejected,
        ShapesRequest,
        Unavailable,
        Unsupported,
        accuracy,
        check_net,
        forward,
        to_caffemodel,
    )

__version__ = VERSION
__all__ = [
    "AccuracyRequest",
    "AccuracyResult",
    "ForwardRequest",
    "InputError",
    "LayerRow",
    "Rejected",
    "ShapesRequest",
    "Unavailable",
    "Unsupported",
    "accuracy",
    "check_net",
    "forward",
    "to_caffemodel",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module("caffe_conformance.api"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
