"""Settings that Caffe accepts and then ignores, or acts on in an unexpected way."""

from collections.abc import Iterator

from caffe_conformance.check.lint.graph import LintedNet
from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.geometry import has_pair, pooling_window
from caffe_conformance.net.layers.shape_rule import Refusal, ShapeContext
from caffe_conformance.net.layers.sizes import count, differ, exceeds, product
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.findings.codes import mistakes as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import shape_text

_MOVED_TO_TRANSFORM = ("scale", "mean_file", "crop_size", "mirror")
# WindowData, unlike these two, still reads `scale` from its own block.
_OLD_TRANSFORMS = {
    "Data": _MOVED_TO_TRANSFORM,
    "ImageData": _MOVED_TO_TRANSFORM,
    "WindowData": _MOVED_TO_TRANSFORM[1:],
}
_READ_IGNORE_LABEL = ("SoftmaxWithLoss", "SigmoidCrossEntropyLoss", "InfogainLoss")


def ignored(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    for field, why, fix in (*_ignored_blocks(layer), *_ignored_fields(layer)):
        yield layer.finding(codes.IGNORED_SETTING, f"ignores its {why}", fix, field)


def _ignored_blocks(layer: NetLayer) -> Iterator[tuple[str, str, str]]:
    if layer.type == "Python":
        return  # its code can read any block
    own = layer.known_kind.blocks
    for field, block in layer.message.ListFields():
        if not field.name.endswith("_param") or field.name in own:
            continue
        names = [each.name for each, _ in block.ListFields() if each.name != "engine"]
        if not names:
            continue
        fix = "delete the block, or correct the layer's `type`"
        for own_block in own:
            if all(hasattr(getattr(layer.message, own_block), name) for name in names):
                fix = f"move `{names[0]}` into `{own_block}`"
        if field.name == "transform_param":
            fix = "preprocess the data yourself, or with a Power or Scale layer"
        yield field.name, f"`{field.name}`, which {layer.type} does not read", fix


def _ignored_fields(layer: NetLayer) -> Iterator[tuple[str, str, str]]:
    message, kind = layer.message, layer.known_kind
    for name in _OLD_TRANSFORMS.get(layer.type, ()):
        if _is_changed(getattr(message, kind.blocks[0]), name):
            why = f"`{name}`, which works only in `transform_param`"
            yield f"{kind.blocks[0]}.{name}", why, "move it into `transform_param`"
    if (
        kind.is_loss
        and layer.type not in _READ_IGNORE_LABEL
        and message.loss_param.HasField("ignore_label")
    ):
        why = f"`ignore_label`, which {layer.type} does not support"
        yield "loss_param.ignore_label", why, "mask those samples before the loss"
    eltwise, lrn = message.eltwise_param, message.lrn_param
    if layer.type == "Eltwise" and eltwise.operation == eltwise.MAX and set(eltwise.coeff) - {1}:
        why = "`coeff`, which applies only to SUM"
        yield "eltwise_param.coeff", why, "scale the bottoms with Power layers"
    if layer.type == "LRN" and lrn.norm_region == lrn.WITHIN_CHANNEL and lrn.k != 1:
        yield "lrn_param.k", "`k`: WITHIN_CHANNEL always uses 1", "delete `k`"


def _is_changed(settings: Message, name: str) -> bool:
    return bool(getattr(settings, name) != settings.DESCRIPTOR.fields_by_name[name].default_value)


def own_phase(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    net_phase = graph.net.options.phase
    # A caffemodel stamps every layer with the phase of the net that saved it.
    if layer.phase != net_phase and graph.source.text:
        does = (
            "keeps dropping values"
            if layer.type == "Dropout" and layer.phase == "TRAIN"
            else "runs"
        )
        says = f"sets `phase: {layer.phase}`, which does not filter it: it {does} in {net_phase}"
        fix = f"write `include {{ phase: {layer.phase} }}`, or delete the field"
        yield layer.finding(codes.PHASE_DOES_NOT_FILTER, says, fix, "phase")


def batch_statistics(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    settings, shape = layer.message.batch_norm_param, layer.bottom_shapes[0]
    forced = settings.HasField("use_global_stats") and not settings.use_global_stats
    if forced and graph.net.options.phase == "TEST" and graph.source.text:
        says = (
            "sets `use_global_stats: false`, so in TEST its results depend on the other samples "
            "in the batch"
        )
        if shape and product((shape[0], *shape[2:])) == 1:
            says += ": for this batch of one they are all zeros"
        fix = "remove the setting; Caffe then picks the right statistics for each phase"
        field = "batch_norm_param.use_global_stats"
        yield layer.finding(codes.BATCH_STATISTICS_IN_TEST, says, fix, field)


def dropout_ratio(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    ratio = layer.message.dropout_param.dropout_ratio
    if not 0 <= ratio < 1:
        effect = "gives NaN" if ratio == 1 else "aborts"
        says = f"has `dropout_ratio: {ratio:g}`, so in TRAIN its forward pass {effect}"
        fix = "give the share of values to drop, such as 0.5"
        yield layer.finding(codes.DROPOUT_RATIO, says, fix, "dropout_param.dropout_ratio")


def bilinear_groups(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    settings = layer.message.convolution_param
    weights = layer.param_shapes[0] if layer.param_shapes else None
    if (
        settings.weight_filler.type == "bilinear"
        and weights
        and exceeds(weights[0], settings.group)
    ):
        says = (
            f"has a bilinear filler with `group: {settings.group}` on {weights[0]} channels, "
            "so each output starts as a sum of several upsampled channels"
        )
        fix = f"set `group` and `num_output` to {weights[0]}, unless the net is already trained"
        yield layer.finding(codes.BILINEAR_MIXES_CHANNELS, says, fix, "convolution_param.group")


def inline_blobs(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    if not layer.message.blobs or layer.param_shapes is None:
        return
    fresh = ShapeContext(layer.message, layer.bottom_shapes, len(layer.tops), graph.net.options)
    try:
        needed = [param.shape for param in layer.known_kind.rule(fresh).params]
    except Refusal:
        return  # the settings alone do not describe any blobs to compare with
    stored = layer.param_shapes
    if len(stored) < len(needed) or any(map(differ, map(count, stored), map(count, needed))):
        says = (
            f"reads blobs of {' and '.join(map(shape_text, needed))}, but Caffe accepts the "
            f"{' and '.join(map(shape_text, stored))} written in it without a check"
        )
        yield layer.finding(codes.INLINE_BLOB_MISFIT, says, "correct the `blobs`", "blobs")


def unused_kernel(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    weights = layer.param_shapes[0] if layer.param_shapes else None
    if weights and len(weights) == 2 and set(layer.message.convolution_param.kernel_size) - {1}:
        says = (
            f"ignores its `kernel_size`: `{layer.message.bottom[0]}` "
            f"({shape_text(layer.bottom_shapes[0])}) has no spatial axes, "
            "so it acts as an InnerProduct"
        )
        fix = "Reshape the bottom to N, C, H, W first"
        yield layer.finding(codes.IGNORED_SETTING, says, fix, "convolution_param.kernel_size")


def untyped_filler(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    block = layer.known_kind.blocks[0]
    filler = getattr(layer.message, block).weight_filler
    if filler.HasField("type"):
        return
    for name, kind in (("std", "gaussian"), ("max", "uniform"), ("variance_norm", "xavier")):
        if filler.HasField(name):
            says = (
                f"ignores `{name}` in its `weight_filler`, which has no `type` "
                f"and so fills every weight with {filler.value:g}"
            )
            field = f"{block}.weight_filler.{name}"
            yield layer.finding(codes.IGNORED_SETTING, says, f'add `type: "{kind}"`', field)


def zero_stride(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    settings = layer.message.convolution_param
    for half in ("stride_h", "stride_w") if has_pair(settings, "stride") else ():
        if not getattr(settings, half):
            says = f"has a `{half}` of 0, so along that axis every input lands on the same outputs"
            fix = "give both `stride_h` and `stride_w`, or `stride` alone"
            yield layer.finding(codes.ZERO_STRIDE, says, fix, f"convolution_param.{half}")


def stochastic(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    block = layer.known_kind.blocks[0]
    settings = getattr(layer.message, block)
    if settings.pool == settings.STOCHASTIC:
        says = "uses `pool: STOCHASTIC`, which has no CPU code: the forward pass aborts there"
        fix = "run it on a GPU, or use MAX or AVE"
        yield layer.finding(codes.ABORTS_IN_FORWARD, says, fix, f"{block}.pool")


def pooling(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    yield from stochastic(graph, layer)
    settings = layer.message.pooling_param
    if settings.HasField("kernel_size") and has_pair(settings, "kernel"):
        half = "kernel_h" if settings.HasField("kernel_h") else "kernel_w"
        says = f"ignores its `{half}`, because it also has `kernel_size`"
        fix = "give `kernel_h` and `kernel_w`, without `kernel_size`"
        yield layer.finding(codes.IGNORED_SETTING, says, fix, f"pooling_param.{half}")
    window = pooling_window(settings, 1, 1)
    inputs, outputs = (layer.bottom_shapes[0] or ())[2:], (layer.top_shapes[0] or ())[2:]
    for side, size, pooled, stride, pad in zip(
        ("row", "column"), inputs, outputs, window.stride, window.pad, strict=False
    ):
        if size and pooled and (pooled - 1) * stride - pad >= size:
            value = "-FLT_MAX" if settings.pool == settings.MAX else "NaN or 0"
            says = (
                f"puts its last {side} of windows past the input's {size} {side}s, giving {value}"
            )
            fix = "make the kernel at least as large as the stride, or change the input size"
            yield layer.finding(codes.WINDOW_OUTSIDE_INPUT, says, fix, "pooling_param.stride")
            return
