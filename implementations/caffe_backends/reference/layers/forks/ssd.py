"""The SSD fork's layers. MultiBoxLoss, which only training uses, is not computed."""

import numpy as np

from caffe_backends.reference.layers.forks.common import smooth_l1
from caffe_backends.reference.layers.forks.ssd_detection import detection_output
from caffe_backends.reference.layers.forks.ssd_evaluation import detection_evaluate
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction, aligned
from caffe_conformance.inference.engine.sampling import prior_boxes
from caffe_conformance.net.layers.forks.ssd import permutation
from caffe_conformance.spec.contract import Array


def permute(call: LayerCall) -> list[Array]:
    return [call.x.transpose(permutation(call.message.permute_param, call.x.ndim))]


def normalize(call: LayerCall) -> list[Array]:
    param, x = call.message.norm_param, call.x
    axes = tuple(range(1, x.ndim)) if param.across_spatial else 1
    y = x / np.sqrt(np.square(x).sum(axes, keepdims=True) + np.float32(param.eps))
    y *= aligned(call.params[0].reshape(-1), x, 1)
    return [y]


def prior_box(call: LayerCall) -> list[Array]:
    image_shape = call.bottoms[1].shape if len(call.bottoms) > 1 else None
    return [prior_boxes(call.message.prior_box_param, call.x.shape, image_shape)]


def smooth_l1_loss(call: LayerCall) -> list[Array]:
    return [smooth_l1(call.x.reshape(-1) - call.bottoms[1].reshape(-1)).sum() / len(call.x)]


FUNCTIONS: dict[str, LayerFunction] = {
    "Permute": permute,
    "Normalize": normalize,
    "PriorBox": prior_box,
    "DetectionOutput": detection_output,
    "DetectionEvaluate": detection_evaluate,
    "SmoothL1Loss": smooth_l1_loss,
}
