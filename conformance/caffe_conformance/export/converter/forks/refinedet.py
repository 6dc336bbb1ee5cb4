"""RefineDet's DetectionOutput."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.forks import detection_output as ssd
from caffe_conformance.export.converter.ops import cut, reshape, size, sizes, vector, where
from caffe_conformance.export.converter.tensor import Tensor, constant, op
from caffe_conformance.net.layers.forks.refinedet import refines_priors


def detection_output(call: ConverterCall) -> list[Tensor]:
    if len(call.bottoms) == 3:
        return ssd.detection_output(call)
    settings, (locations, confidences, priors) = (
        call.message.detection_output_param,
        call.bottoms[:3],
    )
    classes, images = settings.num_classes, size(confidences, 0)
    count = size(confidences, 1) // classes

    def per_prior(index: int, *values: int) -> Tensor:
        """Every size is stated, so that a bottom which does not fit the priors stops the run."""
        return op("Reshape", call.bottoms[index], vector(images, count, *values))

    is_background = cut(per_prior(3, 2), 2, 1, 2) < settings.objectness_score
    scores = where(is_background, constant(np.eye(1, classes)), per_prior(1, classes))
    scores = reshape(scores, *sizes(confidences)).with_shape(confidences.shape)
    moves = per_prior(4, 1, 4) if refines_priors(call.message) else None
    return ssd.detection_output(replace(call, bottoms=[locations, scores, priors]), moves)


CONVERTERS: Mapping[str, Converter] = {"DetectionOutput": detection_output}
