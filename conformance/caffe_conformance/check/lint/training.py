"""Losses and fillers that will not train what was meant."""

from collections.abc import Iterator

from caffe_conformance.check.lint.accuracy import classes_of
from caffe_conformance.check.lint.graph import LintedNet
from caffe_conformance.net.layers.sizes import count, differ
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.findings.codes import mistakes as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import counted


def weight_without_gradient(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    if not layer.known_kind.has_gradient and any(layer.message.loss_weight):
        says = (
            f"has a `loss_weight`, but {layer.type} has no gradient: its output is added to the "
            "reported loss, and training aborts in the backward pass"
        )
        fix = "delete `loss_weight`"
        yield layer.finding(codes.WEIGHT_WITHOUT_GRADIENT, says, fix, "loss_weight")


def moved_loss_weight(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    declared = list(layer.message.loss_weight)
    moved = [top for top, weight in enumerate(declared) if weight and graph.readers_of(layer, top)]
    if not moved:
        return
    if layer.known_kind.is_loss:
        effect = f"its weight becomes {declared[0] + 1:g} instead of {declared[0]:g}"
    elif sum(map(bool, declared)) > len(moved):
        effect = "its other tops lose their weights"
    else:
        return
    reader = graph.readers_of(layer, moved[0])[0]
    says = f"has a `loss_weight` on a top that {reader.label} also reads, so {effect}"
    fix = "set `loss_weight: 0` here, and weight a copy of the top made by a Power layer"
    yield layer.finding(codes.LOSS_WEIGHT_MOVED, says, fix, f"loss_weight[{moved[0]}]")


def one_class(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    if classes_of(layer) == 1:
        says = "normalises over an axis of length 1, so its probability is always 1"
        fix = "use two outputs, or a sigmoid on the one; if there are more, correct `axis`"
        yield layer.finding(codes.ONE_CLASS, says, fix, "bottom[0]")


def loss_input(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    producer = graph.producer(layer)
    if producer is None:
        return
    takes_probabilities = layer.type == "MultinomialLogisticLoss" or (
        layer.type == "InfogainLoss" and not graph.net.options.dialect.infogain_applies_softmax
    )
    own = "Sigmoid" if layer.type == "SigmoidCrossEntropyLoss" else "Softmax"
    if takes_probabilities:
        if producer.kind and producer.kind.is_linear:
            says = f"takes probabilities, but reads the raw scores of {producer.label}"
            yield layer.finding(codes.SQUASHED_TWICE, says, "put a Softmax between", "bottom[0]")
    elif producer.type in ("Softmax", own):
        says = f"applies its own {own} to what the {producer.type} {producer.label} has squashed"
        fix = f"give the loss the raw scores that {producer.label} reads"
        yield layer.finding(codes.SQUASHED_TWICE, says, fix, "bottom[0]")
    elif producer.type == "ReLU" and not producer.message.relu_param.negative_slope:
        says = f"reads scores that the ReLU {producer.label} has clipped at 0"
        fix = f"delete {producer.label}: the last layer before a loss needs no activation"
        yield layer.finding(codes.RELU_BEFORE_LOSS, says, fix, "bottom[0]")


def unchecked_labels(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    scores, labels = layer.bottom_shapes[0], count(layer.bottom_shapes[-1])
    if scores and differ(scores[0], labels):
        says = (
            f"reads one label for each of {scores[0]} samples, "
            f"but `{layer.message.bottom[-1]}` holds {labels}"
        )
        fix, field = "give one label for each sample", f"bottom[{len(layer.bottoms) - 1}]"
        yield layer.finding(codes.UNCHECKED_LABEL_COUNT, says, fix, field)


def too_many_axes(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    """For the layers whose forward pass reads the batch size through a four-axis accessor."""
    if len(shape := layer.bottom_shapes[0] or ()) > 4:
        says = f"reads {len(shape)} axes, and its forward pass aborts on more than 4"
        yield layer.finding(codes.ABORTS_IN_FORWARD, says, "Flatten its bottoms", "bottom[0]")


def missing_fillers(graph: LintedNet) -> Iterator[Finding]:
    unfilled = list(filter(_starts_at_zero, graph.sound_layers))
    if unfilled:
        first, others = unfilled[0], len(unfilled) - 1
        says = f"and {counted(others, 'other layer')} have" if others else "has"
        says += (
            " no `weight_filler`, so without a caffemodel the weights are all zero "
            "and the output is uniform"
        )
        fix = 'before training, add `weight_filler { type: "xavier" }`; to run it, load weights'
        yield first.finding(codes.NO_WEIGHT_FILLER, says, fix, first.known_kind.blocks[0])


def _starts_at_zero(layer: NetLayer) -> bool:
    kind = layer.known_kind
    if not (kind.learns and kind.blocks) or layer.message.blobs or any(layer.shared_params[:1]):
        return False
    settings = getattr(layer.message, kind.blocks[0])
    return hasattr(settings, "weight_filler") and not settings.HasField("weight_filler")
