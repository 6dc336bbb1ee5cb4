"""What OpenCV 4's importer has and Caffe lacks."""

from dataclasses import replace

import numpy as np

from caffe_backends.reference.layers.forks import proposals, ssd, ssd_detection
from caffe_backends.reference.layers.forks.common import as_nchw
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction, enum_name
from caffe_conformance.inference.engine.sampling import prior_boxes, repeated_priors
from caffe_conformance.net.layers.forks.opencv import in_ssd_terms, proposing
from caffe_conformance.spec.contract import Array


def proposal(call: LayerCall) -> list[Array]:
    """Rows of zeros follow the last region."""
    rule, (scores, offsets, info) = proposing(call.message.proposal_param), call.bottoms
    tops = proposals.regions(rule, (scores, offsets, np.trunc(info)))[: len(call.top_shapes)]
    return [np.pad(top, ((0, rule.post_nms_top_n - len(top)), (0, 0))) for top in tops]


def normalize(call: LayerCall) -> list[Array]:
    return ssd.normalize(replace(call, message=in_ssd_terms(call.message)))


def prior_box(call: LayerCall) -> list[Array]:
    param = in_ssd_terms(call.message).prior_box_param
    return [prior_boxes(param, call.x.shape, call.bottoms[1].shape, *repeated_priors(param))]


def detection_output(call: LayerCall) -> list[Array]:
    param = in_ssd_terms(call.message).detection_output_param
    offsets, scores, priors, variances = ssd_detection.predictions(call)
    # In pixels, a box's far corner lies inside it.
    growth = np.array([0, 0, 1, 1], np.float32) * (not param.normalized_bbox)
    if enum_name(param, "code_type") != "CORNER":
        priors = priors + growth
    limits = np.ones(4, np.float32) if param.clip else None
    if param.clip and not param.normalized_bbox:
        limits = np.array(as_nchw(call.bottoms[3]).shape[:1:-1] * 2, np.float32) - 1
    return [
        ssd_detection.detections(
            param, offsets, scores, priors, variances, limits=limits, growth=growth
        )
    ]


FUNCTIONS: dict[str, LayerFunction] = {
    "DetectionOutput": detection_output,
    "NormalizeBBox": normalize,
    "PriorBox": prior_box,
    "Proposal": proposal,
}
