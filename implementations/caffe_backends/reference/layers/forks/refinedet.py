"""RefineDet's DetectionOutput."""

import numpy as np

from caffe_backends.reference.layers.forks import ssd_detection
from caffe_backends.reference.layers.forks.common import leading
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.net.layers.forks.refinedet import refines_priors
from caffe_conformance.spec.contract import Array


def detection_output(call: LayerCall) -> list[Array]:
    param = call.message.detection_output_param
    offsets, scores, priors, variances = ssd_detection.predictions(call)
    images, count = scores.shape[:2]
    if len(call.bottoms) > 3:
        objectness = leading(call.bottoms[3], (images, count, 2))[..., 1:]
        background = np.eye(1, param.num_classes, dtype=np.float32)
        scores = np.where(objectness < np.float32(param.objectness_score), background, scores)
    if refines_priors(call.message):
        moves = leading(call.bottoms[4], (images, count, 4))
        ssd_detection.require_sides(param, priors)
        priors = ssd_detection.decode(param, moves, priors, variances)
    return [ssd_detection.detections(param, offsets, scores, priors, variances)]


FUNCTIONS: dict[str, LayerFunction] = {"DetectionOutput": detection_output}
