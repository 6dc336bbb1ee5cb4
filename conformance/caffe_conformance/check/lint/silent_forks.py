"""Signs that a net was written for a fork which changes a stock layer and adds no field."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from caffe_conformance.check.lint.graph import Graph
from caffe_conformance.findings.codes import mistakes as codes
from caffe_conformance.findings.finding import Finding
from caffe_conformance.layers.forks.ssd import priors_per_position
from caffe_conformance.net.model import Layer, Slot
from caffe_conformance.net.size_history import window_of
from caffe_conformance.support.text import listed

# By `min_size`: the priors that FaceBoxes puts at each position, where SSD puts one.
_DENSE_PRIORS = {32: 16, 64: 4}
_COORDINATES = 4
# Nets for stock Caffe often leave a Crop one pixel off, and are trained that way.
_LEAST_TELLING_OFFSET = 2
_DARKNET_NAME = re.compile(r"layer\d+-maxpool")
_DARKNET_WINDOW = ((2, 2), (1, 1), (0, 0))  # kernel, stride and pad
_KEEPS_POSITIONS = ("Concat", "MVN", "Split")


def dense_priors(graph: Graph, layer: Layer) -> Iterator[Finding]:
    settings = layer.message.prior_box_param
    made = priors_per_position(settings)
    dense = made + sum(_DENSE_PRIORS.get(size, 1) - 1 for size in settings.min_size)
    heads = {
        reader.message.convolution_param.num_output: reader
        for reader in graph.fellow_readers(layer, 0)
        if reader.type == "Convolution"
    }
    if layer.known_kind.function or _COORDINATES * made in heads:
        return
    if head := heads.get(_COORDINATES * dense):
        says = (
            f"makes {made} priors at each position, but {head.label} predicts {dense}: that is "
            "the count of the FaceBoxes fork, whose PriorBox makes 16 priors for `min_size: 32` "
            "and 4 for `min_size: 64`"
        )
        fix = (
            "run the net in that fork, or define its PriorBox with `--layers FILE.py`, as this "
            "project's examples/faceboxes/prior_box.py does; do not resize the trained heads"
        )
        yield layer.finding(codes.FORK_PRIOR_BOX, says, fix, "prior_box_param.min_size")


def darknet_pooling(graph: Graph, layer: Layer) -> Iterator[Finding]:
    settings, window = layer.message.pooling_param, window_of(layer)
    if not window or (window.kernel, window.stride, window.pad) != _DARKNET_WINDOW:
        return
    if settings.pool != settings.MAX or layer.known_kind.function or len(layer.tops) != 1:
        return
    upsamples = (each.type == "Upsample" and len(each.bottoms) == 1 for each in graph.net.layers)
    if _DARKNET_NAME.fullmatch(layer.name) or any(upsamples):
        says = (
            "pools 2x2 windows with a stride of 1, which loses a row and a column; Darknet and "
            "darknet2caffe's own Pooling keep the size"
        )
        fix = (
            "if the net comes from Darknet, set `pad: 1`, and add a Crop of this layer's top to "
            f"`{layer.message.bottom[0]}` with `offset: 1`; the weights stay as they are"
        )
        yield layer.finding(codes.FORK_POOLING, says, fix, "pooling_param")


class _Placement(NamedTuple):
    """Position x of the top `origin` lies at `scale * x + shift` in this blob."""

    origin: Slot
    scale: Fraction = Fraction(1)
    shift: Fraction = Fraction(0)


def crops_without_offsets(graph: Graph) -> Iterator[Finding]:
    crops = [layer for layer in graph.sound_layers if _is_bare_crop(layer)]
    if not crops:
        return
    placements = _placements(graph)
    offsets = {crop: _aligning_offset(crop, placements) for crop in crops}
    shifted = {crop: offset for crop, offset in offsets.items() if offset}
    if max(shifted.values(), default=0) >= _LEAST_TELLING_OFFSET:
        first, offset = next(iter(shifted.items()))
        says = (
            "has no `crop_param`, so Caffe cuts from the corner; the HED and early FCN forks find "
            f"the offset that aligns the two bottoms, which is {offset}, and give other values"
        )
        settings = listed(
            [f"`offset: {each}` for the top `{crop.tops[0]}`" for crop, each in shifted.items()]
        )
        fix = f"if the weights come from such a fork, add `crop_param` with {settings}"
        yield first.finding(codes.FORK_CROP, says, fix, "type")


def _is_bare_crop(layer: Layer) -> bool:
    is_stock = layer.type == "Crop" and not layer.known_kind.function
    return is_stock and not layer.message.HasField("crop_param")


def _aligning_offset(crop: Layer, placements: dict[Slot | None, _Placement]) -> int:
    """0 if no whole offset aligns the bottoms."""
    large, model = (placements.get(feed) for feed in crop.feeds)
    if not large or not model or large[:2] != model[:2]:
        return 0
    offset = large.shift - model.shift
    return int(offset) if offset > 0 and offset.denominator == 1 else 0


def _placements(graph: Graph) -> dict[Slot | None, _Placement]:
    placements: dict[Slot | None, _Placement] = {}
    for index, layer in enumerate(graph.net.layers):
        # A Crop's top is aligned with its second bottom.
        feeds = layer.feeds[layer.type == "Crop" :]
        before = placements.get(feeds[0]) if feeds else None
        after = before and _through(layer, before)
        for top in range(len(layer.tops)):
            placements[index, top] = after or _Placement((index, top))
    return placements


def _through(layer: Layer, before: _Placement) -> _Placement | None:
    """None for a layer that moves positions in another way, or differently on each axis."""
    if layer.kind and (layer.kind.keeps_shape or layer.type in (*_KEEPS_POSITIONS, "Crop")):
        return before
    if not (window := window_of(layer)):
        return None
    axes = {
        (window.extent(at), window.stride[at], window.pad[at]) for at in range(len(window.kernel))
    }
    if len(axes) != 1:
        return None
    ((extent, stride, pad),) = axes
    centre = Fraction(extent - 1, 2) - pad
    if layer.type == "Deconvolution":
        return before._replace(scale=before.scale * stride, shift=before.shift * stride + centre)
    return before._replace(scale=before.scale / stride, shift=(before.shift - centre) / stride)
