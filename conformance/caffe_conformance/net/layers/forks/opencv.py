"""What OpenCV 4's importer has and Caffe lacks. Most of it is restated in SSD's terms."""

import math
from copy import deepcopy
from dataclasses import replace

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.caffe.elementwise import channel_factors, same_shape
from caffe_conformance.net.layers.forks import proposals, ssd
from caffe_conformance.net.layers.forks.proposals import Proposing
from caffe_conformance.net.layers.layer_type import ParamRole, RegionSettings, same_shape_type
from caffe_conformance.net.layers.shape_rule import (
    Refusal,
    ShapeContext,
    Shapes,
    bad_setting,
    conflict,
    missing,
    positive,
    wrong_count,
)
from caffe_conformance.net.layers.sizes import product
from caffe_conformance.spec.findings.codes.shapes import SHAPE_MISMATCH
from caffe_conformance.spec.findings.codes.wiring import BLOB_COUNT

_PRIOR, _PROPOSAL = "prior_box_param", "proposal_param"
_SSD = {kind.name: replace(kind, dialects=None) for kind in ssd.TYPES}


def in_ssd_terms(layer: Message) -> Message:
    """The layer with OpenCV's defaults written out, and its settings where SSD has them."""
    layer = deepcopy(layer)
    layer.norm_param.MergeFrom(layer.normalize_bbox_param)
    priors, output = layer.prior_box_param, layer.detection_output_param
    priors.clip = priors.clip or not priors.HasField("clip")
    for name in ("img_size", "img_h", "img_w"):
        priors.ClearField(name)
    if priors.offset_h:
        priors.offset = 0
    for name in ("nms_threshold", "top_k"):
        if output.HasField(name):
            setattr(output.nms_param, name, getattr(output, name))
    if output.nms_param.top_k == 0:
        output.nms_param.ClearField("top_k")
    output.nms_param.ClearField("eta")
    if not output.HasField("confidence_threshold"):
        output.confidence_threshold = 0
    return layer


def prior_sides(settings: Message) -> list[tuple[float, float]]:
    """The width and height of each prior at one offset. Sizes keep their fractions."""
    sides = list(zip(settings.width, settings.height, strict=True))
    roots = [math.sqrt(ratio) for ratio in ssd.aspect_ratios(settings)[1:]]
    for index, least in enumerate(settings.min_size):
        sides.append((least, least))
        if settings.max_size:
            sides.append((math.sqrt(least * settings.max_size[index]),) * 2)
        sides += [(least * root, least / root) for root in roots]
    return sides


def prior_offsets(settings: Message) -> list[tuple[float, float]]:
    """Where each prior is repeated, as x and y in steps from `in_ssd_terms`' own offset."""
    return list(zip(settings.offset_w, settings.offset_h, strict=True)) or [(0, 0)]


def proposing(settings: Message) -> Proposing:
    """OpenCV rounds halves up, ignores `min_size`, and drops scores that are not above 0."""
    anchors: list[tuple[float, float]] = []
    for ratio in settings.ratio:
        width = math.floor(settings.base_size / math.sqrt(ratio) + 0.5)
        height = math.floor(width * ratio + 0.5)
        anchors += [(width * scale, height * scale) for scale in settings.scale]
    return Proposing(
        settings.feat_stride,
        settings.base_size / 2,
        tuple(anchors),
        min_size=0,
        pre_nms_top_n=settings.pre_nms_topn,
        post_nms_top_n=settings.post_nms_topn,
        nms_thresh=settings.nms_thresh,
        score_threshold=0,
    )


def _require_sizes(message: Message, block: str, *names: str) -> None:
    for name in names:
        for index, value in enumerate(getattr(getattr(message, block), name)):
            if not 0 < value < math.inf:
                raise bad_setting(f"{block}.{name}[{index}]", value, "a number above 0")


def _proposal(context: ShapeContext) -> Shapes:
    settings = context.message.proposal_param
    for name in ("ratio", "scale"):
        if not getattr(settings, name):
            raise missing(f"{_PROPOSAL}.{name}")
    _require_sizes(context.message, _PROPOSAL, "ratio", "scale")
    positive(context.message, f"{_PROPOSAL}.feat_stride")
    if not 0 < settings.nms_thresh <= 1:
        raise bad_setting(f"{_PROPOSAL}.nms_thresh", settings.nms_thresh, "above 0 and at most 1")
    if cause := proposals.misfit(proposing(settings), context.bottoms):
        fix = "give it one picture, and each `ratio` and `scale` that the model was trained with"
        raise Refusal(SHAPE_MISMATCH, cause, fix, _PROPOSAL)
    rows = positive(context.message, f"{_PROPOSAL}.post_nms_topn")
    return Shapes(((rows, 5), (rows, 1))[: context.top_count])


def _normalize(context: ShapeContext) -> Shapes:
    block = "norm_param" if context.message.HasField("norm_param") else "normalize_bbox_param"
    params = channel_factors(context, block, "scale_filler", default=1)
    return Shapes(same_shape(context).tops, params)


def _prior_box(context: ShapeContext) -> Shapes:
    settings = context.message.prior_box_param
    _require_sizes(context.message, _PRIOR, "width", "height", "aspect_ratio")
    for first, second in (("width", "height"), ("offset_h", "offset_w")):
        if (given := len(getattr(settings, second))) != len(getattr(settings, first)):
            raise wrong_count(f"{_PRIOR}.{second}", given, f"once for each `{first}`")
    if len(settings.offset_h) > 2:  # OpenCV would leave some priors unwritten
        raise wrong_count(f"{_PRIOR}.offset_h", len(settings.offset_h), "once or twice")
    if settings.offset_h and settings.HasField("offset"):
        raise conflict(_PRIOR, "offset", "offset_h")
    if not settings.variance:
        raise missing(f"{_PRIOR}.variance")
    stand_in = in_ssd_terms(context.message)
    if settings.width:
        for name in ("min_size", "max_size", "aspect_ratio"):
            if getattr(settings, name):
                raise conflict(_PRIOR, "width", name)
        stand_in.prior_box_param.min_size.append(1)
    ssd.prior_box(replace(context, message=stand_in))  # for its refusals
    priors = len(prior_sides(settings)) * len(prior_offsets(settings))
    return Shapes(((1, 2, product((4, *context.as_nchw()[2:], priors))),))


def _detection_output(context: ShapeContext) -> Shapes:
    settings = context.message.detection_output_param
    if settings.clip and not settings.normalized_bbox and len(context.bottoms) < 4:
        fix = "add the picture as a fourth bottom"
        raise Refusal(BLOB_COUNT, "clips boxes in pixels to a picture that it lacks", fix, "bottom")
    # OpenCV counts the predictions of an image over all their axes.
    flat = (shape and (shape[0], product(shape[1:])) for shape in context.bottoms[:2])
    bottoms = (*flat, *context.bottoms[2:])
    return ssd.detection_output(
        replace(context, message=in_ssd_terms(context.message), bottoms=bottoms)
    )


TYPES = (
    replace(
        proposals.PYTHON,
        name="Proposal",
        rule=_proposal,
        blocks=(_PROPOSAL,),
        adjust=None,
        proposes_regions=RegionSettings(
            lambda message, _: proposing(message.proposal_param),
            lambda message, name, value: setattr(message.proposal_param, name, value),
            {
                "pre_nms_top_n": "pre_nms_topn",
                "post_nms_top_n": "post_nms_topn",
                "nms_thresh": "nms_thresh",
            },
        ),
    ),
    same_shape_type(
        "NormalizeBBox",
        _normalize,
        "normalize_bbox_param",
        "norm_param",
        learns=True,
        param_roles=(ParamRole.SCALE,),
    ),
    replace(_SSD["PriorBox"], rule=_prior_box, bottoms=(2, 2)),
    replace(_SSD["DetectionOutput"], rule=_detection_output),
)
