"""The SSD fork's layers."""

import math
from bisect import bisect, insort
from dataclasses import replace

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.agreement import fix_for_axis, mismatch, require_same_batch
from caffe_conformance.net.layers.caffe.elementwise import channel_factors, same_shape
from caffe_conformance.net.layers.caffe.losses import SCALAR
from caffe_conformance.net.layers.caffe.sources import annotated_data, video_data
from caffe_conformance.net.layers.geometry import has_pair
from caffe_conformance.net.layers.layer_type import (
    ANY,
    SOME,
    BottomRole,
    InPlace,
    LayerType,
    ParamRole,
    data_type,
    loss_type,
    same_shape_type,
)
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
from caffe_conformance.net.layers.sizes import (
    count,
    differ,
    float32,
    int32,
    product,
    shapes_differ,
    total,
    wrapped,
)
from caffe_conformance.spec.dialects import SSD, Dialect
from caffe_conformance.spec.findings.codes import shapes as codes

_PRIOR = "prior_box_param"
_SMALLEST_INVERTIBLE = 1e-38  # in float32


def permute(context: ShapeContext) -> Shapes:
    order = list(context.message.permute_param.order)
    seen = set()
    for index, axis in enumerate(order):
        if axis in seen:
            raise bad_setting(f"permute_param.order[{index}]", axis, "listed only once")
        seen.add(axis)
    for index, axis in enumerate(order):
        context.axis(axis, f"permute_param.order[{index}]")
    shape = context.bottom()
    order = permutation(context.message.permute_param, len(shape))
    # Set-up shapes the top twice, so in place it permutes its own result.
    for _ in range(1 + context.in_place):
        shape = tuple(shape[axis] for axis in order)
    return Shapes((shape,))


def permutation(settings: Message, rank: int) -> list[int]:
    """The bottom's axis for each axis of the top."""
    return [*settings.order, *(axis for axis in range(rank) if axis not in settings.order)]


def _identity_shares_memory(kind: LayerType, message: Message, _: Dialect) -> LayerType:
    order = list(message.permute_param.order)
    if order == list(range(len(order))):
        return replace(kind, shares_memory=True, in_place=InPlace.SAFE)
    return kind


def normalize(context: ShapeContext) -> Shapes:
    params = channel_factors(context, "norm_param", "scale_filler", default=1)
    context.needs_elements(product(context.as_nchw()[1:]))
    return Shapes(same_shape(context).tops, params)


def prior_box(context: ShapeContext) -> Shapes:
    settings = context.message.prior_box_param
    _check_box_sizes(settings)
    if len(settings.variance) not in (0, 1, 4):
        raise wrong_count(f"{_PRIOR}.variance", len(settings.variance), "once or four times")
    _require_above_zero(settings, "variance")
    for stem, both in (("img", "img_size"), ("step", "step")):
        names = [both] if settings.HasField(both) else []
        if has_pair(settings, stem):
            if names:
                raise conflict(_PRIOR, both, f"{stem}_h")
            names = [f"{stem}_h", f"{stem}_w"]
        for name in names:
            if stem == "img":
                positive(context.message, f"{_PRIOR}.{name}")
            elif not getattr(settings, name) > 0:
                raise bad_setting(f"{_PRIOR}.{name}", getattr(settings, name), "above 0")
    positions = product(context.as_nchw()[2:])
    context.needs_elements(positions)
    return Shapes(((1, 2, wrapped(product((4, positions, priors_per_position(settings))))),))


def _require_above_zero(settings: Message, name: str) -> None:
    for index, value in enumerate(getattr(settings, name)):
        if not value > 0:
            raise bad_setting(f"{_PRIOR}.{name}[{index}]", value, "above 0")


def _check_box_sizes(settings: Message) -> None:
    if not settings.min_size:
        raise missing(f"{_PRIOR}.min_size")
    _require_above_zero(settings, "min_size")
    if len(settings.max_size) not in (0, len(settings.min_size)):
        allowed = "once for each `min_size`, or not at all"
        raise wrong_count(f"{_PRIOR}.max_size", len(settings.max_size), allowed)
    for index, most in enumerate(settings.max_size):
        if not most > settings.min_size[index]:
            allowed = f"above its `min_size`, {settings.min_size[index]:g}"
            raise bad_setting(f"{_PRIOR}.max_size[{index}]", most, allowed)


def aspect_ratios(settings: Message) -> list[float]:
    """1, then each new `aspect_ratio`, followed by its inverse under `flip`."""
    ratios, ordered = [1.0], [1.0]
    for ratio in settings.aspect_ratio:
        place = bisect(ordered, ratio)
        if any(abs(ratio - near) < 1e-6 for near in ordered[max(0, place - 1) : place + 1]):
            continue
        inverse = float32(1 / ratio) if abs(ratio) > _SMALLEST_INVERTIBLE else math.inf
        for new in (ratio, inverse) if settings.flip else (ratio,):
            ratios.append(new)
            if math.isfinite(new):
                insort(ordered, new)
    return ratios


def priors_per_position(settings: Message) -> int:
    return len(aspect_ratios(settings)) * len(settings.min_size) + len(settings.max_size)


def _class_count(context: ShapeContext, block: str) -> int:
    settings = getattr(context.message, block)
    if not settings.HasField("num_classes"):
        raise missing(f"{block}.num_classes")
    return int(settings.num_classes)


def _check_predictions(context: ShapeContext, block: str) -> None:
    """Locations and confidences, the first two bottoms, must match the priors in the third."""
    classes = _class_count(context, block)
    locations, confidences, coordinates = (
        context.as_nchw(0),
        context.as_nchw(1),
        context.as_nchw(2)[2],
    )
    if differ(locations[0], confidences[0]):
        raise mismatch(context, 0, 1, "equal batch sizes", fix_for_axis(0), 0)
    if coordinates is None:
        return
    priors = coordinates // 4
    per_prior = 4 if getattr(context.message, block).share_location else 4 * classes
    if differ(locations[1], priors * per_prior):
        raise Refusal(
            codes.PRIOR_COUNT,
            f"needs {priors * per_prior:,} location values for {priors:,} prior boxes, "
            f"but reads {context.describe()}",
            "restore the PriorBox settings that the model was trained with, or use its own fork, "
            "and do not resize trained heads; only for a new model, give each location "
            f"convolution {per_prior} outputs for each prior at a position",
            "bottom[0]",
        )
    given = confidences[1]
    if given is not None and given != priors * classes:
        fix = (
            "only if you will train them, give the confidence convolutions `num_classes` outputs "
            "for each prior at a position"
        )
        if priors and given % priors == 0:
            fix = f"set `num_classes: {given // priors}`; or, {fix}"
        raise Refusal(
            codes.PRIOR_COUNT,
            f"needs {priors * classes:,} confidences for {priors:,} prior boxes and "
            f"`num_classes: {classes}`, but reads {context.describe(1)}",
            fix,
            f"{block}.num_classes",
        )


def detection_output(context: ShapeContext) -> Shapes:
    block = "detection_output_param"
    nms = context.message.detection_output_param.nms_param
    if not nms.nms_threshold >= 0:
        raise bad_setting(f"{block}.nms_param.nms_threshold", nms.nms_threshold, "0 or more")
    if not 0 < nms.eta <= 1:
        raise bad_setting(f"{block}.nms_param.eta", nms.eta, "above 0 and at most 1")
    _check_predictions(context, block)
    return Shapes(((1, 1, 1, 7),))


def multibox_loss(context: ShapeContext) -> Shapes:
    block, settings = "multibox_loss_param", context.message.multibox_loss_param
    classes = positive(context.message, f"{block}.num_classes")
    mines = settings.mining_type != settings.NONE
    if settings.HasField("do_neg_mining") and settings.do_neg_mining != mines:
        says = "has a `do_neg_mining` that contradicts its `mining_type`"
        fix = "delete `do_neg_mining`, and set `mining_type` alone"
        raise Refusal(codes.CONFLICTING_SETTINGS, says, fix, f"{block}.do_neg_mining")
    if mines and not settings.share_location:
        says = "mines negatives, which needs `share_location: true`"
        fix = "share locations, or set `mining_type: NONE`"
        raise Refusal(codes.CONFLICTING_SETTINGS, says, fix, f"{block}.share_location")
    background = settings.background_label_id
    if settings.conf_loss_type == settings.SOFTMAX and background >= classes:
        raise bad_setting(f"{block}.background_label_id", background, "below `num_classes`")
    context.not_in_place()
    require_same_batch(context, 0, 1)
    context.as_nchw(3)
    _check_predictions(context, block)
    return SCALAR


def smooth_l1_loss(context: ShapeContext) -> Shapes:
    require_same_batch(context, 0, 1)
    if shapes_differ(context.as_nchw(1)[1:], (1, 1, 1)):
        context.not_in_place()
    for axis, sizes in enumerate(zip(context.as_nchw(0), context.as_nchw(1), strict=True)):
        if differ(*sizes):
            raise mismatch(context, 0, 1, "bottoms of one shape", fix_for_axis(axis))
    return SCALAR


def detection_evaluate(context: ShapeContext) -> Shapes:
    block, settings = "detection_evaluate_param", context.message.detection_evaluate_param
    classes = _class_count(context, block)
    if not settings.overlap_threshold > 0:
        raise bad_setting(f"{block}.overlap_threshold", settings.overlap_threshold, "above 0")
    for index, (role, columns) in enumerate((("detections", 7), ("true boxes", 8))):
        if shapes_differ(context.as_nchw(index), (1, 1, None, columns)):
            raise Refusal(
                codes.SHAPE_MISMATCH,
                f"needs {role} of 1x1xNx{columns}, but reads {context.describe(index)}",
                "read DetectionOutput's top first, and AnnotatedData's labels second",
                f"bottom[{index}]",
            )
    context.needs_elements(count(context.bottoms[0]))
    foreground = classes if int32(settings.background_label_id) == -1 else classes - 1
    return Shapes(((1, 1, total((foreground, context.as_nchw()[2])), 5),))


_TYPES = (
    data_type("AnnotatedData", annotated_data, "annotated_data_param", "data_param", tops=SOME),
    data_type("VideoData", video_data, "video_data_param", "data_param", tops=SOME),
    LayerType(
        "DetectionEvaluate",
        detection_evaluate,
        ("detection_evaluate_param",),
        (2, ANY),
        size_depends_on_data=True,
        is_metric=True,
    ),
    LayerType(
        "DetectionOutput",
        detection_output,
        ("detection_output_param", "transform_param"),
        (3, 4),
        size_depends_on_data=True,
        bottom_roles=(BottomRole.VALUES, BottomRole.VALUES, BottomRole.PRIORS),
        resized_axis=2,
        holds_detections=True,
        has_batch_axis=False,
    ),
    loss_type("MultiBoxLoss", multibox_loss, "multibox_loss_param", bottoms=(4, 4)),
    same_shape_type(
        "Normalize", normalize, "norm_param", learns=True, param_roles=(ParamRole.SCALE,)
    ),
    LayerType(
        "Permute",
        permute,
        ("permute_param",),
        adjust=_identity_shares_memory,
        in_place=InPlace.UNDEFINED,
        copies_values=True,
        keeps_rank=True,
    ),
    LayerType("PriorBox", prior_box, ("prior_box_param",), SOME, has_batch_axis=False),
    loss_type("SmoothL1Loss", smooth_l1_loss),
)
TYPES = tuple(replace(kind, dialects=(SSD.name,)) for kind in _TYPES)
