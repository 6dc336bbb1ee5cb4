"""Forks' layers that load, and then abort or give other values than were meant."""

import math
from collections.abc import Callable, Iterator, Mapping

from caffe_conformance.check.lint.graph import LintedNet
from caffe_conformance.net.layers.forks.caffe_windows import NORMS
from caffe_conformance.net.layers.forks.proposals import assumed_settings, misfit, proposing
from caffe_conformance.net.layers.forks.ssd import aspect_ratios
from caffe_conformance.net.layers.geometry import has_pair
from caffe_conformance.net.layers.sizes import Dim, differ, exceeds
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.findings.codes import mistakes as codes
from caffe_conformance.spec.findings.codes.unknown import ASSUMED_SETTINGS
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import listed, shape_text


def shared_without_background(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    settings = layer.message.detection_output_param
    if settings.share_location and settings.background_label_id == -1:
        says = (
            "has `background_label_id: -1` with shared locations, which Caffe also files under "
            "label -1 and so skips: the forward pass aborts"
        )
        fix = f"for no background class, write `background_label_id: {settings.num_classes}`"
        field = "detection_output_param.background_label_id"
        yield layer.finding(codes.ABORTS_IN_FORWARD, says, fix, field)


def flat_priors(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    """Only CORNER decodes a prior box that has no width or no height."""
    settings = layer.message.detection_output_param
    codings = settings.DESCRIPTOR.fields_by_name["code_type"].enum_type.values_by_name
    if settings.code_type == codings["CORNER"].number:
        return
    for source in graph.origins(layer, 2):
        if source.type == "PriorBox" and not source.refused and (fault := _flat_prior(source)):
            field, cause, fix = fault
            says = f"{cause}, so the forward pass aborts in {layer.label}"
            yield source.finding(codes.ABORTS_IN_FORWARD, says, fix, f"prior_box_param.{field}")


def _flat_prior(layer: NetLayer) -> tuple[str, str, str] | None:
    """The field at fault, the cause and the fix."""
    settings = layer.message.prior_box_param
    smallest, ratios = min(settings.min_size), aspect_ratios(settings)
    if smallest < 1:
        cause = f"rounds `min_size: {smallest:g}` down to 0, which makes boxes of no size"
        return "min_size", cause, "give sizes in pixels"
    if not all(0 < ratio < math.inf for ratio in ratios):
        return "aspect_ratio", "has an `aspect_ratio` that leaves no box", "make each above 0"
    if not settings.clip or not math.isfinite(smallest):
        return None
    sides = (int(smallest) / math.sqrt(max(ratios)), int(smallest) * math.sqrt(min(ratios)))
    for axis, (letter, noun, side) in enumerate(zip("hw", ("rows", "columns"), sides, strict=True)):
        cells = _size(layer, 0, 2 + axis)
        image = getattr(settings, f"img_{letter}") or settings.img_size or _size(layer, 1, 2 + axis)
        if not cells or not image:
            continue
        step = getattr(settings, f"step_{letter}" if has_pair(settings, "step") else "step")
        step = step or image / cells
        first, last = settings.offset * step, (cells - 1 + settings.offset) * step
        if last - side / 2 >= image or first + side / 2 <= 0:
            cause = (
                f"centres its {cells} {noun} of boxes from {first:g} to {last:g} in an image of "
                f"{image}, and `clip: true` flattens the boxes that lie outside it"
            )
            return "clip", cause, "set `clip: false`, or correct `step`, `offset` or the image size"
    return None


def _size(layer: NetLayer, bottom: int, axis: int) -> Dim:
    """A missing trailing axis counts as 1."""
    shape = layer.bottom_shapes[bottom] if bottom < len(layer.bottom_shapes) else None
    return None if shape is None else (*shape, 1, 1, 1, 1)[axis]


def upsampling_axes(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    if (shape := layer.bottom_shapes[0]) is not None and len(shape) < 4:
        says = f"reads {shape_text(shape)}, and its forward pass aborts on fewer than 4 axes"
        fix = "Reshape the bottom to N, C, H, W first"
        yield layer.finding(codes.ABORTS_IN_FORWARD, says, fix, "bottom[0]")


def shuffle_groups(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    groups, channels = layer.message.shuffle_channel_param.group, _size(layer, 0, 1)
    if channels and channels % groups:
        says = f"cannot divide {channels} channels into {groups} groups, so the forward pass aborts"
        fix = "choose a `group` that divides the number of channels"
        yield layer.finding(codes.ABORTS_IN_FORWARD, says, fix, "shuffle_channel_param.group")


def unpooled_size(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    """SegNet's mask holds flat positions in the plane that was pooled."""
    pooling = graph.producer(layer, 1)
    if not pooling or pooling.type != "Pooling" or not (pooling.bottom_shapes and layer.top_shapes):
        return
    before, after = pooling.bottom_shapes[0] or (), layer.top_shapes[0] or ()
    if (
        len(before) != 4
        or len(after) != 4
        or not (before[2] and before[3] and after[2] and after[3])
    ):
        return
    effects = ["skews the rows"] * differ(before[3], after[3])
    if exceeds(before[2] * before[3], after[2] * after[3]):
        effects.append("aborts the forward pass when a maximum lies past the end")
    if effects:
        says = (
            f"makes a {shape_text(after[2:])} map from positions in the "
            f"{shape_text(before[2:])} map that {pooling.label} pooled, "
            f"which {' and '.join(effects)}"
        )
        fix = f"write `upsample_param {{ upsample_h: {before[2]} upsample_w: {before[3]} }}`"
        yield layer.finding(codes.UNPOOLED_SIZE, says, fix, "upsample_param")


def learning_statistics(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    settings = layer.message.bn_param
    if settings.bn_mode == settings.LEARN and graph.net.options.phase == "TEST":
        says = "has `bn_mode: LEARN`, so in TEST it uses each batch's own mean and variance"
        fix = "fold the statistics into the weights, then set `bn_mode: INFERENCE`"
        yield layer.finding(codes.BATCH_STATISTICS_IN_TEST, says, fix, "bn_param.bn_mode")


def gpu_only(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    says = f"is a {layer.type}, which has no CPU code in this fork: the forward pass aborts there"
    yield layer.finding(codes.ABORTS_IN_FORWARD, says, "run it on a GPU", "type")


def depthwise_on_gpu(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    settings, channels = layer.message.convolution_param, _size(layer, 0, 1)
    is_depthwise = settings.group == settings.num_output and not differ(settings.group, channels)
    if not is_depthwise or set(settings.dilation) - {1}:
        says = (
            "obeys `group` and `dilation` on the CPU and ignores them on the GPU, "
            "so the two give different values"
        )
        fix = "set `group` and `num_output` to the number of channels, with no `dilation`"
        yield layer.finding(codes.CPU_AND_GPU_DIFFER, says, fix, "convolution_param.group")


def proposal_settings(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    if not layer.known_kind.proposes_regions:
        return
    field = "python_param.param_str"
    if cause := misfit(proposing(layer.message, layer.phase), layer.bottom_shapes):
        fix = "give it one picture, and the `scales` that the model was trained with"
        yield layer.finding(
            codes.ABORTS_IN_FORWARD, f"{cause}, so its forward pass fails", fix, field
        )
    if assumed := assumed_settings(layer.message, layer.phase):
        values = [f"`{key}: {value:g}`" for key, value in assumed.items()]
        says = (
            "is computed as py-faster-rcnn's proposal layer, whose limits live outside the net; "
            f"assumed for {layer.phase} are {listed(values)}"
        )
        fix = (
            "if your application's configuration differs, add its values to `param_str`, as in "
            f"`\"'feat_stride': 16\\n'{next(iter(assumed))}': ...\"`"
        )
        yield layer.finding(ASSUMED_SETTINGS, says, fix, field)


def several_streams(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    if exceeds(_size(layer, 0, 1), 1) and _size(layer, 0, 0) != 1:
        says = (
            "reads several sequences, which the fork's GPU code keeps apart and its CPU code "
            "mixes up; it is computed as on the GPU"
        )
        fix = "take any values to compare with from the fork's GPU mode"
        yield layer.finding(codes.CPU_AND_GPU_DIFFER, says, fix, "bottom[0]")


def unknown_norm(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    if layer.message.normalize_param.normalize_type not in NORMS:
        says = "has a `normalize_type` that the fork lacks, so the forward pass aborts"
        field = "normalize_param.normalize_type"
        yield layer.finding(codes.ABORTS_IN_FORWARD, says, 'write "L1" or "L2"', field)


def wide_map(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    if any(exceeds(_size(layer, index, 3), _size(layer, index, 2)) for index in (0, 1)):
        says = "reads a map that is wider than high, so the forward pass aborts"
        yield layer.finding(codes.ABORTS_IN_FORWARD, says, "make the input square", "bottom")


# By extension and type, because two forks may define one type name differently.
BY_EXTENSION: Mapping[tuple[str, str], Callable[[LintedNet, NetLayer], Iterator[Finding]]] = {
    ("caffe-windows", "Normalize"): unknown_norm,
    ("ctpn", "Lstm"): several_streams,
    ("fast-rcnn", "Python"): proposal_settings,
    ("fast-rcnn", "SmoothL1Loss"): gpu_only,
    ("mobilenet", "DepthwiseConvolution"): depthwise_on_gpu,
    ("ocr", "Lstm"): several_streams,
    ("segnet", "BN"): learning_statistics,
    ("segnet", "Upsample"): unpooled_size,
    ("shufflenet", "ShuffleChannel"): shuffle_groups,
    ("yolo", "Upsample"): upsampling_axes,
    ("yolo-detection", "YoloDetectionOutput"): wide_map,
}
