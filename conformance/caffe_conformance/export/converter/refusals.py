"""Refusals that name the layer at fault."""

from collections.abc import Iterator
from contextlib import contextmanager

from caffe_conformance.export.converter.call import FixesSize
from caffe_conformance.net.model import Net
from caffe_conformance.spec.contract import Rejected, Unsupported


class LayerRefused(Unsupported):
    """A layer has no exact ONNX form, or has none with the sizes that were to be free."""

    def __init__(self, message: str, index: int = 0, *, fixes_size: bool = False) -> None:
        super().__init__(message)
        self.index = index
        self.fixes_size = fixes_size


@contextmanager
def naming_the_layer(net: Net, index: int) -> Iterator[None]:
    layer = net.layers[index]
    named = f"{layer.label} ({layer.type})" if layer.type else layer.label
    try:
        yield
    except Rejected as error:
        raise Rejected(f"{named}: {error}", reason=error.reason) from None
    except Unsupported as error:
        message = f"{named}: {error}"
        raise LayerRefused(message, index, fixes_size=isinstance(error, FixesSize)) from None
