"""SENet's Axpy."""

import math

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction, aligned
from caffe_conformance.spec.contract import Array, Rejected


def axpy(call: LayerCall) -> list[Array]:
    factors, x, y = call.bottoms
    if x.ndim > 4:
        raise Rejected(f"it takes at most 4 axes, not {x.ndim}", reason="too-many-axes")
    # Caffe reads the first N * C factors, whatever axes follow.
    factors = factors.reshape(-1)[: math.prod(x.shape[:2])].reshape(x.shape[:2])
    return [aligned(factors, x, 0) * x + y]


FUNCTIONS: dict[str, LayerFunction] = {"Axpy": axpy}
