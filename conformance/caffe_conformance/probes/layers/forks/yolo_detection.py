"""Recipes and mutants for MobileNet-YOLO's detection layers."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.net.layers.forks.yolo_detection import BOX_VALUES
from caffe_conformance.probes.fuzz.nets.recipe import DrawnBlob, Fields, Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import edits, gives, ignores
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.probes.mutants.rewriting import setting
from caffe_conformance.spec.contract import Array, Shape

_V2, _V3 = "YoloDetectionOutput", "Yolov3DetectionOutput"
_BOTH, _ROWS = f"{_V2} {_V3}", "LAY-YOLO-DETECTION-ROWS"


def _untied(generator: np.random.Generator, shape: Shape) -> Array:
    """Off any grid, because Caffe's sort leaves the order of equal scores open."""
    return generator.uniform(-2, 2, shape)


def _maps(draw: RecipeContext, *, square: bool) -> tuple[list[DrawnBlob], Fields]:
    images, boxes, classes = draw.number(1, 2), draw.number(1, 2), draw.number(1, 3)
    bottoms = []
    for _ in range(draw.number(1, 2)):
        height, width = draw.number(1, 3), draw.number(1, 3)
        shape = (images, boxes * (BOX_VALUES + classes), height, height if square else width)
        bottoms.append(draw.input(shape, _untied))
    return bottoms, {
        "num_classes": classes,
        "num_box": boxes,
        "confidence_threshold": draw.maybe(0.3, 0.6, 1),
        "nms_threshold": draw.maybe(0.1, 0.8, 0),
        "biases": [0.5, 0.75, 1.5, 1, 2, 3, 1.25, 2.5],
    }


def _v2(draw: RecipeContext) -> Plan:
    return Plan(*_maps(draw, square=True), final=True)


def _v3(draw: RecipeContext) -> Plan:
    bottoms, settings = _maps(draw, square=False)
    settings |= {
        "mask_group_num": len(bottoms),
        "mask": [2, 3, 0, 1],
        "anchors_scale": [2, 1][: len(bottoms)],
    }
    return Plan(bottoms, settings, final=True)


RECIPES: Mapping[str, Recipe] = {_V2: _v2, _V3: _v3}

IDENTIFYING_LAYER = (
    (1, 6, 2, 2),
    f'type: "{_V2}" yolo_detection_output_param {{ num_classes: 1 num_box: 1 biases: [1, 1] }}',
)


def _labels_from_zero(_: LayerCall, y: Array) -> Array:
    return np.asarray(y - ((np.arange(7) == 1) & (y > 0)))


def _clipped(_: LayerCall, y: Array) -> Array:
    return np.where((np.arange(7) >= 3) & (y[..., 1:2] != -1), y.clip(0, 1), y)


MUTANTS = with_extension(
    "yolo-detection",
    *nets.unchecked("NET-YOLO-DETECTION", MISSING_SETTING=_BOTH, BAD_SETTING=_V3),
    *ignores("LAY-YOLO-V2", _V2, "confidence_threshold"),
    *ignores("LAY-YOLO-V3", _V3, "confidence_threshold"),
    edits("LAY-YOLO-V3", "ignores the masks", _V3, setting(mask=lambda p: sorted(p.mask))),
    *ignores(_ROWS, _V3, "nms_threshold"),
    gives(_ROWS, "numbers labels from 0", _BOTH, _labels_from_zero),
    gives(_ROWS, "clips boxes to the image", _BOTH, _clipped),
)
