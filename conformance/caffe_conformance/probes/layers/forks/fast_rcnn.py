"""Recipes and mutants for the Fast R-CNN fork's layers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Plan, Recipe, RecipeContext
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
from caffe_conformance.probes.mutants.rewriting import setting, without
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


RECIPES: Mapping[str, Recipe] = {
    "ROIPooling": _roi_pooling,
    "Dropout": _dropout,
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
