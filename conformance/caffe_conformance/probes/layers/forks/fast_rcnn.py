"""Recipes and mutants for the Fast R-CNN fork's layers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.files.source import Message
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext, quoted
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import (
    computes,
    edited,
    edits,
    gives,
    ignores,
    reads,
    reorders,
)
from caffe_conformance.probes.mutants.mutant import Wrong, with_extension
from caffe_conformance.probes.mutants.rewriting import Edit, setting, without
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.findings.codes.wiring import BLOB_COUNT


def _roi_pooling(draw: RecipeContext) -> Plan:
    features = draw.read(4)
    regions = draw.input((draw.number(1, 3), 5), values.regions(features.shape[0]))
    settings = {
        "pooled_h": draw.number(1, 3),
        "pooled_w": draw.number(1, 3),
        "spatial_scale": draw.maybe(0.5, 0.25, 2),
    }
    return Plan([features, regions], settings, exact=True)


def _dropout(draw: RecipeContext) -> Plan:
    return Plan(
        [draw.read(2, 4, 3)], {"scale_train": draw.flag(), "dropout_ratio": draw.maybe(0.25, 0.75)}
    )


def _smooth_l1_loss(draw: RecipeContext) -> Plan:
    first = draw.read(2, 4, 3)
    others = [draw.like(first.shape) for _ in range(draw.pick(1, 3))]
    return Plan([first, *others], {"sigma": draw.maybe(3, 0.5)}, final=True)


def _proposal(draw: RecipeContext) -> Plan:
    scales, plane = draw.pick([2], [2, 4]), (draw.number(1, 3), draw.number(1, 3))
    sides = values.among(48, 64, 80)
    bottoms = [
        draw.input((1, 6 * len(scales), *plane), values.distinct),
        draw.input((1, 12 * len(scales), *plane), values.among(-0.25, -0.125, 0, 0.125, 0.25)),
        draw.input((1, 3), values.rows(sides, sides, values.among(0.5, 1))),
    ]
    settings = {
        "module": quoted("rpn.proposal_layer"),
        "layer": quoted("ProposalLayer"),
        "param_str": quoted(f"{{feat_stride: {draw.pick(16, 8)}, scales: {scales}}}"),
    }
    return Plan(bottoms, settings, final=True)


RECIPES: Mapping[str, Recipe] = {
    "ROIPooling": _roi_pooling,
    "Dropout": _dropout,
    "Python": _proposal,
    "SmoothL1Loss": _smooth_l1_loss,
}

IDENTIFYING_LAYER = (
    (1, 1, 5, 5),
    'type: "ROIPooling" bottom: "x" roi_pooling_param { pooled_h: 2 pooled_w: 2 }',
)


def _corners(change: Callable[[Array], Array]) -> Wrong:
    """`change` is given each region's corners after scaling."""

    def tops(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
        regions = call.bottoms[1].reshape(len(call.bottoms[1]), -1).copy()
        regions[:, 1:5] = change(regions[:, 1:5] * call.message.roi_pooling_param.spatial_scale)
        return right(replace(edited(call, without("spatial_scale")), bottoms=[call.x, regions]))

    return tops


def _proposing_with(setting: str) -> Edit:
    def edit(layer: Message) -> None:
        text = layer.python_param.param_str
        is_inline = text.rstrip().endswith("}")
        added = f"{text.rstrip()[:-1]}, {setting}}}" if is_inline else f"{text}\n{setting}"
        layer.python_param.param_str = added

    return edit


MUTANTS = with_extension(
    "fast-rcnn",
    nets.tops(
        "NET-FAST-RCNN",
        "gives a row for each image",
        "ROIPooling",
        lambda x, top: (x.bottoms[0][0], *top[1:]),
    ),
    nets.tops(
        "NET-FAST-RCNN",
        "swaps pooled_h and pooled_w",
        "ROIPooling",
        lambda _, top: (*top[:2], top[3], top[2]),
    ),
    nets.accepts("NET-FAST-RCNN", "one blob of weights", BLOB_COUNT, types="SmoothL1Loss"),
    *ignores("LAY-ROI-POOLING", "ROIPooling", "spatial_scale"),
    computes("LAY-ROI-POOLING", "rounds halves to even", "ROIPooling", _corners(np.rint)),
    computes("LAY-ROI-POOLING", "truncates corners", "ROIPooling", _corners(np.trunc)),
    computes(
        "LAY-ROI-POOLING",
        "leaves the far corner out",
        "ROIPooling",
        _corners(lambda c: c - (0, 0, 1, 1)),
    ),
    computes(
        "LAY-ROI-POOLING", "reads y before x", "ROIPooling", _corners(lambda c: c[:, [1, 0, 3, 2]])
    ),
    reads(
        "LAY-ROI-POOLING",
        "reads only the first image",
        "ROIPooling",
        "bottoms",
        0,
        lambda _, x: x[:1].repeat(len(x), 0),
    ),
    gives("LAY-ROI-POOLING", "starts from 0", "ROIPooling", lambda _, y: np.maximum(y, 0)),
    nets.tops("NET-PROPOSAL", "sets up 300 rows", "Python", lambda _, top: (300, *top[1:])),
    edits("LAY-PROPOSAL", "keeps small boxes", "Python", _proposing_with("min_size: 0")),
    edits("LAY-PROPOSAL", "suppresses nothing", "Python", _proposing_with("nms_thresh: 1")),
    edits("LAY-PROPOSAL", "always strides by 16", "Python", _proposing_with("feat_stride: 16")),
    edits("LAY-PROPOSAL", "inverts the ratios", "Python", _proposing_with("ratios: [2, 1, 0.5]")),
    *(
        reads("LAY-PROPOSAL", mistake, "Python", "bottoms", bottom, wrong)
        for mistake, bottom, wrong in (
            ("ranks by the background's scores", 0, lambda _, x: np.roll(x, x.shape[1] // 2, 1)),
            ("ignores the picture's scale", 2, lambda _, x: np.insert(x[:, :2], 2, 1, axis=1)),
            ("reads the width before the height", 2, lambda _, x: x[:, [1, 0, 2]]),
        )
    ),
    *ignores("LAY-SCALE-TRAIN", "Dropout", "scale_train"),
    edits(
        "LAY-SCALE-TRAIN",
        "multiplies by dropout_ratio",
        "Dropout",
        setting(dropout_ratio=lambda p: 1 - p.dropout_ratio),
    ),
    *ignores("LAY-RCNN-SMOOTH-L1", "SmoothL1Loss", "sigma"),
    reorders(
        "LAY-RCNN-SMOOTH-L1",
        "swaps the inside and outside weights",
        "SmoothL1Loss",
        "bottoms",
        (0, 1, 3, 2),
    ),
)
