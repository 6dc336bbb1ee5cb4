"""What OpenCV 4's importer has and Caffe lacks."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.forks import proposals, ssd
from caffe_conformance.export.converter.forks.detection_output import detection_output
from caffe_conformance.export.converter.ops import as_nchw, concat, cut, reshape, sizes, to, vector
from caffe_conformance.export.converter.tensor import FLOAT, Tensor, constant, op
from caffe_conformance.inference.engine.sampling import repeated_priors
from caffe_conformance.net.layers.forks.opencv import in_ssd_terms, proposing


def proposal(call: ConverterCall) -> list[Tensor]:
    """Rows of zeros follow the last region."""
    rule, (scores, offsets, info) = proposing(call.message.proposal_param), call.bottoms
    whole = op("Floor", info).with_shape(info.shape)
    tops = proposals.regions(rule, replace(call, bottoms=(scores, offsets, whole)))
    rows = rule.post_nms_top_n
    return [
        cut(concat([top, constant(np.zeros((rows, columns)))], 0), 0, 0, rows)
        for top, columns in zip(tops, (5, 1)[: len(call.top_shapes)], strict=False)
    ]


def normalize(call: ConverterCall) -> list[Tensor]:
    return ssd.normalize(replace(call, message=in_ssd_terms(call.message)))


def prior_box(call: ConverterCall) -> list[Tensor]:
    call = replace(call, message=in_ssd_terms(call.message))
    return ssd.tiled_priors(call, *repeated_priors(call.message.prior_box_param))


def detections(call: ConverterCall) -> list[Tensor]:
    flat = (x if x.rank <= 2 else reshape(x, sizes(x)[0], -1) for x in call.bottoms[:2])
    call = replace(call, message=in_ssd_terms(call.message), bottoms=(*flat, *call.bottoms[2:]))
    settings = call.message.detection_output_param
    limits = constant([1]) if settings.clip else None
    if settings.clip and not settings.normalized_bbox:
        height, width = sizes(as_nchw(call.bottoms[3]))[2:]
        limits = to(vector(width, height, width, height), FLOAT) - 1
    return detection_output(call, limits=limits, in_pixels=not settings.normalized_bbox)


CONVERTERS: Mapping[str, Converter] = {
    "DetectionOutput": detections,
    "NormalizeBBox": normalize,
    "PriorBox": prior_box,
    "Proposal": proposal,
}
