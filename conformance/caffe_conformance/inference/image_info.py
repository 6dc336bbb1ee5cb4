"""The input that tells a proposal layer its picture's height, width and scale."""

from collections.abc import Sequence

import numpy as np

from caffe_conformance.net.layers.layer_type import BottomRole
from caffe_conformance.net.model import NetLayer, Slot
from caffe_conformance.spec.contract import Array, Shape


def described_inputs(layers: Sequence[NetLayer]) -> dict[str, Slot]:
    """By the name of each such input, the input from which its reader's scores are computed."""
    return {
        layers[feed[0]].tops[feed[1]]: _origin(layers, layer.feeds[0])
        for layer in layers
        for position, feed in enumerate(layer.feeds)
        if layer.kind and layer.kind.bottom_role(position) is BottomRole.IMAGE_INFO
        if feed and layer.feeds[0] and not layers[feed[0]].bottoms
    }


def image_info(shape: Shape, height: float, width: float, scale: float) -> Array:
    return np.resize(np.array([height, width, scale], np.float32), shape)


def _origin(layers: Sequence[NetLayer], slot: Slot) -> Slot:
    while feed := next(iter(layers[slot[0]].feeds), None):
        slot = feed
    return slot
