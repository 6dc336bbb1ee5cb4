"""Recipes for the SSD fork's layers."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import Blob, Fields, Plan, Recipe, RecipeContext
from caffe_conformance.spec.contract import Array, Shape

_NEAR, _FAR = values.among(0, 0.125, 0.25), values.among(0.5, 0.75, 1)
_BOX = (_NEAR, _NEAR, _FAR, _FAR)


def _permute(draw: RecipeContext) -> Plan:
    bottom = draw.read()
    order = dict.fromkeys(draw.number(0, bottom.rank - 1) for _ in range(bottom.rank))
    return Plan([bottom], {"order": list(order)}, exact=True)


def _normalize(draw: RecipeContext) -> Plan:
    settings = {"across_spatial": draw.flag(), "channel_shared": draw.flag(), "eps": draw.maybe(1)}
    return Plan([draw.read(4, 2, 3, exact=True)], settings)


def _prior_box(draw: RecipeContext) -> Plan:
    sizes: tuple[float, ...] = draw.pick((2,), (2, 3), (2.5,))
    settings = {
        "min_size": list(sizes),
        "max_size": draw.maybe([2 * size for size in sizes]),
        "aspect_ratio": draw.maybe([2], [2, 0.5], [1, 3]),
        "flip": draw.flag(),
        "clip": draw.flag(),
        "variance": draw.maybe([0.2], [0.1, 0.1, 0.2, 0.2]),
        "offset": draw.maybe(0, 0.25),
        **draw.pick({}, {}, {"img_size": 12}, {"img_h": 9, "img_w": 14}),
        **draw.pick({}, {}, {"step": 2.5}, {"step_h": 2, "step_w": 3}),
    }
    return Plan([draw.read(4), draw.read(4)], settings, final=True)


def _priors(generator: np.random.Generator, shape: Shape) -> Array:
    variances = values.among(0.125, 0.25)(generator, shape[2:])
    return np.stack([values.rows(*_BOX)(generator, shape[2:]), variances])[None]


def _predictions(draw: RecipeContext) -> tuple[list[Blob], Fields]:
    """Locations, confidences and priors that fit each other.

    At most 16 candidates can reach `keep_top_k`; beyond that the C++ library decides ties.
    """
    batch, priors, classes = draw.number(1, 2), draw.number(1, 5), draw.number(2, 3)
    shared = draw.flag()
    bottoms = [
        draw.input((batch, 4 * priors * (classes if shared is False else 1))),
        draw.input((batch, priors * classes), values.among(*np.arange(9) / 8)),
        draw.input((1, 2, 4 * priors), _priors),
    ]
    return bottoms, {"num_classes": classes, "share_location": shared}


def _detection_output(draw: RecipeContext) -> Plan:
    bottoms, settings = _predictions(draw)
    # No overlap of boxes on this grid comes within rounding of these thresholds.
    nms = {
        "nms_threshold": draw.pick(0.3137, 0.1137, 0.7137),
        "top_k": draw.maybe(2, 1, 0, -1),
        "eta": draw.seldom(0.5),
    }
    settings |= {
        "background_label_id": draw.maybe(1, 7),
        "nms_param": nms,
        "code_type": draw.maybe("CENTER_SIZE", "CORNER_SIZE", "CORNER"),
        "variance_encoded_in_target": draw.seldom(True),
        "keep_top_k": draw.maybe(2, 1, 4, 0),
        "confidence_threshold": draw.maybe(0.25, 0.5, 1),
    }
    return Plan(bottoms, settings, final=True)


def _multibox_loss(draw: RecipeContext) -> Plan:
    bottoms, settings = _predictions(draw)
    settings["mining_type"] = draw.maybe("NONE")
    return Plan([*bottoms, draw.input((1, 1, 2, 8))], settings, final=True)


def _detection_evaluate(draw: RecipeContext) -> Plan:
    classes = draw.number(2, 4)
    identity = (values.indices(2), values.among(*range(1, classes)))
    detections = values.rows(*identity, values.distinct, *_BOX)
    objects = values.rows(*identity, values.among(0), *_BOX, values.among(0, 0, 1))
    bottoms = [
        draw.input((1, 1, draw.number(1, 5), 7), detections),
        draw.input((1, 1, draw.number(1, 4), 8), objects),
    ]
    settings = {
        "num_classes": classes,
        "overlap_threshold": draw.maybe(0.25, 0.75),
        "evaluate_difficult_gt": draw.flag(),
    }
    return Plan(bottoms, settings, final=True)


def _smooth_l1_loss(draw: RecipeContext) -> Plan:
    first = draw.read(2, 4, 3, 1)
    return Plan([first, draw.like(first.shape)], final=True)


RECIPES: Mapping[str, Recipe] = {
    "Permute": _permute,
    "Normalize": _normalize,
    "PriorBox": _prior_box,
    "DetectionOutput": _detection_output,
    "MultiBoxLoss": _multibox_loss,
    "DetectionEvaluate": _detection_evaluate,
    "SmoothL1Loss": _smooth_l1_loss,
}
