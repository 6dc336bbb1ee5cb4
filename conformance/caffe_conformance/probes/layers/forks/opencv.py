"""Recipes and mutants for what OpenCV 4's importer adds."""

from collections.abc import Mapping

from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext
from caffe_conformance.probes.layers.forks import ssd
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import defaults, edits, ignores
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.probes.mutants.rewriting import setting


def _proposal(draw: RecipeContext) -> Plan:
    ratios: list[float] = draw.pick([1.0], [0.5, 2.0])
    plane = draw.number(1, 3), draw.number(1, 3)
    sides = values.among(48, 64, 80)
    bottoms = [
        draw.input((1, 2 * len(ratios), *plane), values.distinct),
        draw.input((1, 4 * len(ratios), *plane), values.among(-0.25, -0.125, 0, 0.125, 0.25)),
        draw.input((1, 3), sides),
    ]
    settings = {"ratio": ratios, "scale": draw.pick(2, 4), "post_nms_topn": draw.number(1, 6)}
    return Plan(bottoms, settings | {"feat_stride": draw.maybe(8)}, final=True)


def _prior_box(draw: RecipeContext) -> Plan:
    sizes: Fields = draw.pick(
        {"min_size": 2.5, "aspect_ratio": 2}, {"width": [2, 3], "height": [4, 1]}
    )
    offsets = draw.pick({}, {"offset_h": [0.5, 1], "offset_w": [0.25, 0.5]})
    settings = {**sizes, **offsets, "variance": 0.1, "clip": draw.flag()}
    return Plan([draw.read(4), draw.input((1, 1, 8, 12))], settings)


def _detection_output(draw: RecipeContext) -> Plan:
    count, near, far = draw.number(1, 4), values.among(0, 1, 2), values.among(7, 11, 17)
    bottoms = [
        draw.input((1, 4 * count), values.among(-0.25, 0, 0.125)),
        draw.input((1, 2 * count), values.distinct),
        draw.input((1, 1, 4 * count), values.rows(near, near, far, far)),
    ]
    settings = {
        "num_classes": 2,
        "share_location": True,
        "background_label_id": 0,
        "nms_threshold": 0.43,
        "keep_top_k": draw.number(1, 4),
        "code_type": draw.pick("CENTER_SIZE", "CORNER"),
        "variance_encoded_in_target": True,
        "normalized_bbox": draw.flag(),
    }
    return Plan(bottoms, settings, final=True)


RECIPES: Mapping[str, Recipe] = {
    "DetectionOutput": _detection_output,
    "NormalizeBBox": ssd.RECIPES["Normalize"],
    "PriorBox": _prior_box,
    "Proposal": _proposal,
}

IDENTIFYING_LAYER = (
    (1, 1, 5, 5),
    'type: "PriorBox" bottom: "x" prior_box_param { width: 2 height: 3 variance: 0.1 }',
)

MUTANTS = with_extension(
    "opencv",
    *nets.ignores("NET-OPENCV", "Proposal", "post_nms_topn"),
    nets.tops("NET-OPENCV", "has one offset", "PriorBox", lambda _, top: (1, 2, top[2] // 2)),
    nets.tops("NET-OPENCV", "has rows of 6", "DetectionOutput", lambda _, top: (*top[:3], 6)),
    *ignores("LAY-OPENCV-PROPOSAL", "Proposal", "feat_stride base_size"),
    edits("LAY-OPENCV-PROPOSAL", "suppresses nothing", "Proposal", setting(nms_thresh=1)),
    *ignores("LAY-OPENCV-NORMALIZE", "NormalizeBBox", "across_spatial"),
    *defaults("LAY-OPENCV-PRIORS", "PriorBox", clip=False),
    *ignores("LAY-OPENCV-DETECTIONS", "DetectionOutput", "normalized_bbox clip nms_threshold"),
    edits(
        "LAY-OPENCV-DETECTIONS",
        "keeps scores below 0",
        "DetectionOutput",
        setting(confidence_threshold=-1),
    ),
)
