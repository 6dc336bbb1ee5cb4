"""Which layers can meet NaN, infinity or tiny values that matter.

ONNX leaves some of these to the runtime: a maximum over NaN, say, or the precision of a sigmoid
near 0. The longer forms that pin them down would stop runtimes from fusing ordinary nets, so a
converter uses them only where the net itself calls for them.
"""

from collections.abc import Collection
from enum import Flag, auto

from caffe_conformance.net.model import Net, NetLayer


class Extremes(Flag):
    NONE = 0
    # A bottom holds an input's values, with no weights applied, so the caller's NaN is still there.
    FROM_INPUT = auto()
    # An earlier layer, such as a Log, makes NaN or infinity of ordinary numbers.
    FROM_LAYER = auto()
    # Such a layer comes later, and magnifies the error in a value near 0.
    MAGNIFIED = auto()


def extremes_by_layer(net: Net, layers: Collection[int]) -> dict[int, Extremes]:
    found: dict[int, Extremes] = {}
    blobs: dict[str, Extremes] = {}
    for index in layers:
        layer, met = net.layers[index], Extremes.NONE
        for bottom in layer.bottoms:
            met |= blobs[bottom]
        found[index] = met
        if not layer.bottoms:
            met = Extremes.FROM_INPUT
        elif layer.param_shapes:
            met &= ~Extremes.FROM_INPUT
        blobs.update(
            dict.fromkeys(layer.tops, met | Extremes.FROM_LAYER if _has_pole(layer) else met)
        )
    magnified: set[str] = set()
    for index in reversed(list(layers)):
        layer = net.layers[index]
        if not magnified.isdisjoint(layer.tops):
            found[index] |= Extremes.MAGNIFIED
        if Extremes.MAGNIFIED in found[index] or _has_pole(layer):
            magnified.update(layer.bottoms)
    return found


def _has_pole(layer: NetLayer) -> bool:
    """Whether the layer, or its slope, is infinite or undefined at some ordinary number."""
    power = layer.message.power_param.power
    return layer.type == "Log" or (layer.type == "Power" and (power < 0 or power % 1 != 0))
