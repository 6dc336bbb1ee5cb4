"""Signs that a net was written for a fork which changes a layer and adds no field."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from caffe_conformance.net.alignment import Alignment, is_bare_crop
from caffe_conformance.net.layers.forks import faceboxes, ssd
from caffe_conformance.net.layers.geometry import pooling_window
from caffe_conformance.net.layers.shape_rule import Refusal
from caffe_conformance.net.layers.sizes import differ, product
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.extensions import EXTENSIONS, Extension

_COORDINATES = 4
_DARKNET_NAME = re.compile(r"layer\d+-maxpool")
_DARKNET_WINDOW = ((2, 2), (1, 1), (0, 0))  # kernel, stride and pad
# Stock types that came after the HED fork left Caffe.
_LATER_THAN_HED = {"BatchNorm", "Bias", "ELU", "Scale"}


def _unchanged(net: Net, layer_type: str) -> list[NetLayer]:
    """The layers of a type that neither such a fork nor the user has redefined."""
    silent = {extension.name for extension in SIGNS}
    return [
        layer
        for layer in net.layers
        if layer.type == layer_type and layer.kind and not layer.refused
        if not layer.kind.function and layer.kind.extension not in silent
    ]


def shifted_crops(net: Net) -> dict[NetLayer, tuple[int, ...]]:
    """The Crops without settings whose bottoms align away from the corner, with their offsets."""
    alignment, shifted = Alignment(net.layers), {}
    for crop in _unchanged(net, "Crop"):
        with suppress(Refusal):
            if is_bare_crop(crop.message) and any(offsets := alignment.offsets(crop.feeds)):
                shifted[crop] = offsets
    # Nets for stock Caffe often leave a Crop one pixel off, and are trained that way.
    is_slight = all(max(offsets) == 1 for offsets in shifted.values())
    return {} if is_slight and any(x.type in _LATER_THAN_HED for x in net.layers) else shifted


def _hed_crops(net: Net) -> list[NetLayer]:
    """That fork cannot read `crop_param`, so a net that has one anywhere is not from there."""
    has_settings = any(layer.message.HasField("crop_param") for layer in net.layers)
    return [] if has_settings else list(shifted_crops(net))


def dense_heads(net: Net) -> dict[NetLayer, NetLayer]:
    """Each PriorBox whose map has a head for FaceBoxes' count and none for SSD's, with the head."""
    heads = {
        (layer.feeds[0], layer.message.convolution_param.num_output): layer
        for layer in net.layers
        if layer.type == "Convolution" and layer.feeds
    }
    found = {}
    for layer in _unchanged(net, "PriorBox"):
        usual, dense = (
            heads.get((layer.feeds[0], _COORDINATES * count(layer.message.prior_box_param)))
            for count in (ssd.priors_per_position, faceboxes.priors_per_position)
        )
        if dense and not usual:
            found[layer] = dense
    return found


def darknet_poolings(net: Net) -> list[NetLayer]:
    """The tiny YOLO nets' Pooling, in a net that has the converter's names or YOLO's Upsample."""
    upsamples = any(layer.type == "Upsample" and len(layer.bottoms) == 1 for layer in net.layers)
    return [
        layer
        for layer in _unchanged(net, "Pooling")
        if _has_darknet_window(layer) and (upsamples or _DARKNET_NAME.fullmatch(layer.name))
    ]


def _has_darknet_window(layer: NetLayer) -> bool:
    settings = layer.message.pooling_param
    window = pooling_window(settings, 0, 0)
    is_plain = settings.pool == settings.MAX and len(layer.tops) == 1
    return is_plain and (window.kernel, window.stride, window.pad) == _DARKNET_WINDOW


def unread_objectness(net: Net) -> list[NetLayer]:
    """The DetectionOutputs that take RefineDet's scores, two for each prior, for SSD's picture."""
    return [
        layer
        for layer in _unchanged(net, "DetectionOutput")
        if len(layer.bottoms) == 4 and layer.known_kind.extension != "refinedet"
        if _has_pairs(layer)
    ]


def _has_pairs(layer: NetLayer) -> bool:
    _, _, priors, fourth = layer.bottom_shapes
    if not (priors and fourth) or len(fourth) > 3:
        return False
    return not differ(product((2, *fourth[1:])), priors[-1])


# For each silent extension, the layers that point to it. It computes each of them differently.
SIGNS: Mapping[Extension, Callable[[Net], list[NetLayer]]] = {
    EXTENSIONS["darknet-pooling"]: darknet_poolings,
    EXTENSIONS["faceboxes"]: lambda net: list(dense_heads(net)),
    EXTENSIONS["hed"]: _hed_crops,
}
