"""How much memory a forward pass needs, and the limit on it."""

import math
from collections.abc import Sequence

from caffe_conformance.net.layers.geometry import canonical_axis
from caffe_conformance.net.layers.sizes import count
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import FLOAT32_BYTES, GIB, MEMORY_LIMIT

# Intermediate results take up to this many times the largest blob that a layer touches.
_WORKING_COPIES = 4


def memory_needed(net: Net) -> int:
    """Bytes for all blobs and parameters at once, plus the largest scratch space of any layer."""
    blobs = {
        top: count(shape) or 0
        for layer in net.layers
        if layer.source
        for top, shape in zip(layer.tops, layer.top_shapes, strict=True)
    }
    params = (count(shape) or 0 for layer in net.layers for shape in layer.param_shapes or ())
    scratch = max(map(_scratch, net.layers), default=0)
    return FLOAT32_BYTES * (sum(blobs.values()) + sum(params) + scratch)


def require_memory(net: Net) -> None:
    _require(memory_needed(net))


def require_memory_for_input(shape: Sequence[int]) -> None:
    """Before an input is made: what any part of any net needs for a blob of this shape."""
    _require(FLOAT32_BYTES * (1 + _WORKING_COPIES) * math.prod(shape), "at least ")


def _require(needed: int, qualifier: str = "") -> None:
    if needed > MEMORY_LIMIT:
        raise InputError(
            f"a forward pass needs {qualifier}{needed / GIB:,.2f} GiB of memory, "
            f"over the limit of {MEMORY_LIMIT // GIB} GiB",
            hint="use a smaller batch or smaller inputs",
        )


def _scratch(layer: NetLayer) -> int:
    shapes = (*layer.bottom_shapes, *layer.top_shapes)
    copies = _WORKING_COPIES * max((count(shape) or 0 for shape in shapes), default=0)
    if not (layer.kind and layer.kind.convolves and layer.param_shapes):
        return copies
    # One sample's windows, unrolled: every channel and kernel offset, at every window position.
    image, windows = shapes[0], shapes[-1]
    if layer.known_kind.is_transposed:
        image, windows = windows, image
    weights = layer.param_shapes[0]
    if image is None or windows is None or weights is None:
        return copies
    axis = canonical_axis(layer.message.convolution_param.axis, len(image))
    return copies + (count((image[axis], *weights[2:], *windows[axis + 1 :])) or 0)
