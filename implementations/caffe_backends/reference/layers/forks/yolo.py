"""darknet2caffe's Upsample and Mish."""

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.spec.contract import Array, Rejected, Unsupported


def upsample(call: LayerCall) -> list[Array]:
    scale = call.message.upsample_param.scale
    if call.x.ndim < 4:
        raise Rejected(f"its forward pass needs 4 axes, not {call.x.ndim}", reason="axis-range")
    if call.x.ndim > 4:
        raise Unsupported("with more than 4 axes, Caffe writes only a part of its top")
    if scale == 0:
        raise Rejected("`scale: 0` leaves its top empty", reason="empty-blob")
    return [call.x.repeat(scale, 3).repeat(scale, 2)]


def mish(call: LayerCall) -> list[Array]:
    return [call.x * np.tanh(np.log1p(np.exp(call.x)))]


FUNCTIONS: dict[str, LayerFunction] = {"Upsample": upsample, "Mish": mish}
