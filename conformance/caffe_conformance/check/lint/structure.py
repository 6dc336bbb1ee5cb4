"""Wiring that Caffe accepts and that is almost never meant."""

from collections.abc import Iterator

from caffe_conformance.check.lint.graph import LintedNet
from caffe_conformance.net.layers.layer_type import InPlace
from caffe_conformance.net.layers.sizes import count
from caffe_conformance.net.model import NetLayer
from caffe_conformance.net.refusal_causes import why_empty
from caffe_conformance.net.size_history import window_of
from caffe_conformance.spec.findings.codes import mistakes as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import shape_text


def in_place(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    if not layer.tops or layer.tops[:1] != layer.bottoms[:1] or layer.type == "Python":
        return
    before, after = layer.bottom_shapes[0], layer.top_shapes[0]
    window = window_of(layer) if layer.kind and layer.kind.convolves else None
    if window and not window.is_pointwise and before == after:
        effect = "loses the input that its gradients need, so only its forward pass is right"
    elif layer.known_kind.in_place is not InPlace.SAFE:
        effect = "overwrites its input while reading it, so its values are wrong"
    elif before is not None and after is not None and count(before) != count(after):
        effect = (
            f"turns it from {shape_text(before)} into {shape_text(after)}, which loses its values"
        )
    else:
        return
    says = f"runs in place on `{layer.tops[0]}`: Caffe accepts that, but {layer.type} {effect}"
    fix = "give the layer a new top name, and use it in the layers after"
    yield layer.finding(codes.IN_PLACE_CORRUPTS, says, fix, "top[0]")


def bypassed(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    if (
        not (layer.kind and layer.kind.is_intermediate)
        or graph.readers_of(layer)
        or any(layer.loss_weights)
    ):
        return
    last = (graph.fellow_readers(layer, 0) or [layer])[-1]
    if last.type == "Pooling" or (last.kind and last.kind.is_linear):
        bottom, top = layer.message.bottom[0], layer.tops[0]
        says = f"has no effect: nothing reads its top `{top}`, and {last.label} reads `{bottom}`"
        fix = f"make {last.label} read `{top}`, or delete this layer"
        yield layer.finding(codes.BYPASSED_LAYER, says, fix, "top[0]")


def empty_top(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    """Where a blob first becomes empty, unless a later layer is refused for it."""
    if graph.net.ok is False or any(count(shape) == 0 for shape in layer.bottom_shapes):
        return
    if layer.type == "Input" and not layer.message.input_param.shape and layer.top_shapes[0] == ():
        says = "is declared without a shape, so a program has to reshape it before any forward pass"
        yield layer.finding(codes.EMPTY_TOP, says, "add `input_param { shape { dim: ... } }`")
    for index, shape in enumerate(layer.top_shapes):
        if shape and 0 in shape:
            cause, fix = why_empty(layer, index, shape.index(0))
            says = (
                f"has an empty top ({shape_text(shape)}), "
                f"which aborts any layer that uses it: {cause}"
            )
            yield layer.finding(codes.EMPTY_TOP, says, fix, f"top[{index}]")
            return


def duplicate_names(graph: LintedNet) -> Iterator[Finding]:
    first_named: dict[str, NetLayer] = {}
    for layer in graph.sound_layers:
        first = first_named.setdefault(layer.name, layer)
        shares_all = bool(layer.shared_params) and all(layer.shared_params)
        if first is not layer and (first.param_shapes or layer.param_shapes) and not shares_all:
            span = first.source.span if first.source else None
            place = f" on line {span.line}" if span else ""
            says = (
                f"has the name of the {first.type} layer{place}, and weights are matched by "
                "name, so a caffemodel cannot load correctly into both"
            )
            yield layer.finding(codes.DUPLICATE_NAME, says, "give each layer its own name", "name")
