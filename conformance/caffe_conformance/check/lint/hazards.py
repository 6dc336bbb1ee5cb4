"""What Caffe does soundly and other runtimes are known to do differently."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from caffe_conformance.check.lint.graph import LintedNet
from caffe_conformance.files.source import Message
from caffe_conformance.net.filtering import state_of
from caffe_conformance.net.layers.geometry import Window, pooling_window, rounds_down
from caffe_conformance.net.layers.registry import registry_for
from caffe_conformance.net.model import NetLayer, layer_label
from caffe_conformance.spec.findings.codes import hazards as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import counted, shape_text

_ALL = "OpenCV 4, MNN and caffe2onnx"
_COMPARE = "check the port with `compare`"
_REPORTED = "(reported by users, not measured)"
_REFUSED_BY = {
    **dict.fromkeys(("SPP", "Tile", "Embed", "LSTM", "RNN"), _ALL),
    **dict.fromkeys(("ArgMax", "Bias", "Threshold", "Reduction"), "OpenCV 4 and caffe2onnx"),
}


@dataclass(frozen=True)
class _Misreading:
    field: str  # within the type's own block
    applies: Callable[[Message], object]
    effect: str
    fix: str = _COMPARE


def _differs_by_axis(field: str) -> _Misreading:
    return _Misreading(
        field, lambda s: len(set(getattr(s, field))) > 1, "MNN reads with height and width swapped"
    )


_MISREADINGS: Mapping[str, tuple[_Misreading, ...]] = {
    "Concat": (
        _Misreading("concat_dim", lambda s: s.concat_dim != 1, f"{_ALL} take as 1", "write `axis`"),
    ),
    "Convolution": tuple(map(_differs_by_axis, ("kernel_size", "stride", "dilation"))),
    "Deconvolution": (
        _Misreading("dilation", lambda s: set(s.dilation) - {1}, "OpenCV 4 sizes wrongly"),
    ),
    "Eltwise": (_Misreading("coeff", lambda s: set(s.coeff) - {1}, "caffe2onnx drops"),),
    "Flatten": (
        _Misreading("end_axis", lambda s: s.end_axis != -1, "MNN and caffe2onnx shape wrongly"),
    ),
    "InnerProduct": (
        _Misreading(
            "transpose",
            lambda s: s.transpose,
            "OpenCV 4 and caffe2onnx get wrong",
            "store the weights transposed, and delete the setting",
        ),
    ),
    "Log": (
        _Misreading("base", lambda s: s.base != -1, "OpenCV 4 drops"),
        _Misreading("scale", lambda s: s.scale != 1, "OpenCV 4 drops"),
        _Misreading("shift", lambda s: s.shift, "OpenCV 4 drops"),
    ),
    "MVN": (_Misreading("eps", lambda s: s.eps > 1e-8, f"{_ALL} apply differently"),),
    "Reduction": (_Misreading("coeff", lambda s: s.coeff != 1, "MNN drops"),),
    "Reshape": (_Misreading("axis", lambda s: s.axis, "MNN and caffe2onnx shape wrongly"),),
    "Scale": (
        _Misreading(
            "axis", lambda s: s.axis > 1, "MNN, caffe2onnx and OpenCV 4's fusion get wrong"
        ),
        _Misreading("num_axes", lambda s: s.num_axes != 1, "MNN gets wrong"),
    ),
    "Slice": (
        _Misreading("slice_dim", lambda s: s.slice_dim != 1, "OpenCV 4 takes as 1", "write `axis`"),
    ),
}


def misread_settings(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    if layer.type in _REFUSED_BY:
        says = f"is of type {layer.type}, which {_REFUSED_BY[layer.type]} refuse"
        fix = "rebuild it from simpler layers, or compute it outside the net"
        yield layer.finding(codes.TYPE_UNSUPPORTED, says, fix, "type")
    for misreading in _MISREADINGS.get(layer.type, ()):
        block = layer.known_kind.blocks[0]
        if misreading.applies(getattr(layer.message, block)):
            says = f"sets `{misreading.field}`, which {misreading.effect}, with no error"
            field = f"{block}.{misreading.field}"
            yield layer.finding(codes.SETTING_MISREAD, says, misreading.fix, field)


def pooling(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    settings = layer.message.pooling_param
    if settings.global_pooling:
        return
    window, averages = pooling_window(settings, 0, 0), settings.pool == settings.AVE
    inputs, outputs = (
        tuple(filter(None, (shape or ())[2:]))
        for shape in (layer.bottom_shapes[0], layer.top_shapes[0])
    )
    if averages and any(window.pad):
        inside = (window.kernel[0] - window.pad[0]) * (window.kernel[1] - window.pad[1])
        area = window.kernel[0] * window.kernel[1]
        says = f"counts padding in its average, so a corner of ones gives {inside}/{area}"
        fix = "set `count_include_pad=1` in ONNX, or pad explicitly"
        yield layer.finding(codes.AVERAGE_COUNTS_PADDING, says, fix, "pooling_param.pad")
    if len(inputs) == len(outputs) == 2 and not rounds_down(settings):
        yield from _rounding(layer, window, inputs, outputs, averages=averages)


def _rounding(
    layer: NetLayer,
    window: Window,
    inputs: tuple[int, ...],
    outputs: tuple[int, ...],
    *,
    averages: bool,
) -> Iterator[Finding]:
    slack = [window.slack(axis, size) for axis, size in enumerate(inputs)]
    floored = tuple(room // stride + 1 for room, stride in zip(slack, window.stride, strict=True))
    ceiled = tuple(
        -(-room // stride) + 1 for room, stride in zip(slack, window.stride, strict=True)
    )
    field = "pooling_param.stride"
    if any(size > floor for size, floor in zip(outputs, floored, strict=True)):
        says = (
            f"rounds up to {shape_text(outputs)}, "
            f"where runtimes that round down give {shape_text(floored)}"
        )
        yield layer.finding(codes.POOLING_ROUNDS_UP, says, "set `ceil_mode` in the port", field)
        if averages:
            says = "divides its last window, which overhangs the padded edge, by its clipped size"
            fix = "check that the target runtime does not divide by the full kernel"
            yield layer.finding(codes.AVERAGE_OVERHANGS, says, fix, field)
    if outputs != ceiled:
        says = f"drops a last window and gives {shape_text(outputs)}, "
        says += f"where MNN and caffe2onnx give {shape_text(ceiled)}"
        yield layer.finding(codes.POOLING_DROPS_WINDOW, says, _COMPARE, "pooling_param.pad")
    if window.kernel == inputs and not any(window.pad) and max(window.stride) > 1:
        says = (
            f"covers its whole {shape_text(inputs)} input and gives 1x1, "
            f"where a converter has given 2x2 {_REPORTED}"
        )
        fix = "write `global_pooling: true`, which is the portable spelling"
        yield layer.finding(codes.WINDOW_EQUALS_INPUT, says, fix, "pooling_param.kernel_size")


def local_response(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    settings = layer.message.lrn_param
    if settings.norm_region == settings.WITHIN_CHANNEL:
        says = (
            "is WITHIN_CHANNEL and normalises over space; most runtimes' LRN works across channels"
        )
        fix = "rebuild it from a square, an average pool, a power and a product"
        yield layer.finding(codes.LRN_WITHIN_CHANNEL, says, fix, "lrn_param.norm_region")
    elif settings.k != 1:
        says = f"sets `k: {settings.k:g}`, which {_ALL} silently take as 1"
        fix = "divide `alpha` by k, and scale the result by k to the power of -`beta`"
        yield layer.finding(codes.LRN_K, says, fix, "lrn_param.k")


def in_place_on_input(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    if layer.tops and layer.tops[:1] == layer.bottoms[:1]:
        producer = graph.producer(layer)
        if producer and producer.type == "Input":
            says = (
                f"overwrites the input blob `{layer.tops[0]}`, which Caffe allows "
                f"but TensorRT's Caffe parser refuses {_REPORTED}"
            )
            yield layer.finding(codes.IN_PLACE_ON_INPUT, says, "give it its own top", "top[0]")


def slice_then_max(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    settings, producer = layer.message.eltwise_param, graph.producer(layer)
    if settings.operation == settings.MAX and producer and producer.type == "Slice":
        says = (
            f"is an Eltwise MAX over the pieces of the Slice {producer.label}, a pattern for "
            f"which OpenCV 4.1 gave different values {_REPORTED}"
        )
        fix = "compare outputs on the OpenCV version that you ship"
        yield layer.finding(codes.SLICE_THEN_MAX, says, fix, "eltwise_param.operation")


def flatten_before_concat(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    producers = (graph.producer(layer, bottom) for bottom in range(len(layer.bottoms)))
    flattens = [each for each in producers if each and each.type == "Flatten"]
    if flattens and len(layer.bottoms) > 1:
        says = (
            f"joins the top of the Flatten {flattens[0].label}, and TensorRT's Caffe parser does "
            f"not apply a Flatten before a Concat {_REPORTED}"
        )
        fix = (
            "for TensorRT, replace each Flatten with a Reshape to `dim: 0 dim: -1 dim: 1 dim: 1`, "
            "and keep four axes up to any Softmax"
        )
        yield layer.finding(codes.FLATTEN_BEFORE_CONCAT, says, fix, "type")


def outputs_named_like_layers(graph: LintedNet) -> Iterator[Finding]:
    by_name = {layer.name: layer for layer in graph.sound_layers}
    last_writers = {top: layer for layer in graph.net.layers if layer.source for top in layer.tops}
    for output in graph.net.outputs:
        namesake, writer = by_name.get(output), last_writers.get(output)
        if namesake and writer and writer.name != output and namesake.bottoms:
            says = (
                f"writes the output `{output}`, which is also the name of an earlier layer "
                f"({namesake.type}): OpenCV 4 looks outputs up by layer name, so asking for "
                f"`{output}` can return that layer's result"
            )
            fix = f"ask OpenCV for {writer.label}, or give {writer.label} its own top"
            yield writer.finding(codes.OUTPUT_NAMED_LIKE_LAYER, says, fix, "top")


def fractional_prior_sizes(graph: LintedNet) -> Iterator[Finding]:
    fractions = (
        (layer, field, size)
        for layer in graph.sound_layers
        if layer.type == "PriorBox" and not layer.known_kind.function
        for field in ("min_size", "max_size")
        for size in getattr(layer.message.prior_box_param, field)
        if size > 1 and size % 1 > 0
    )
    if first := next(fractions, None):
        layer, field, size = first
        says = f"rounds `{field}: {size:g}` down to {int(size)}, and OpenCV 4 keeps the fraction"
        fix = "for Caffe's boxes in both, round every `min_size` and `max_size` down in the file"
        yield layer.finding(codes.FRACTIONAL_PRIOR_SIZE, says, fix, f"prior_box_param.{field}")


def _is_for_training(graph: LintedNet, message: Message) -> bool:
    kind = registry_for(graph.net.options.dialect).get(message.type)
    return message.type == "DummyData" or bool(
        kind and (kind.is_data or kind.is_loss or kind.is_metric)
    )


def training_layers(graph: LintedNet) -> Iterator[Finding]:
    layers = [layer for layer in graph.sound_layers if _is_for_training(graph, layer.message)]
    if layers:
        types = ", ".join(dict.fromkeys(layer.type for layer in layers))
        says = f"makes this a training net: inference runtimes lack its {types} layers"
        fix = "to port it, export a deploy net with an Input layer and no data, loss or Accuracy"
        yield layers[0].finding(codes.TRAINING_LAYERS, says, fix, "type")


def filtered_layers(graph: LintedNet) -> Iterator[Finding]:
    state = state_of(graph.source, graph.net.options)
    dropped = [
        layer
        for layer in graph.source.layers
        if not state.keeps(layer.message) and not _is_for_training(graph, layer.message)
    ]
    if dropped and state.phase == "TEST":
        first, others = dropped[0], len(dropped) - 1
        more = f" (as for {counted(others, 'more layer')})" if others else ""
        yield Finding(
            codes.FILTERED_LAYERS,
            f"{layer_label(first.message)} is left out of TEST, but {_ALL} run it anyway{more}",
            "delete it from the file that you port",
            first.message.name,
            first.span_of("include" if first.message.include else "exclude"),
        )
