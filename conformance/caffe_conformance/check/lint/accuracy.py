"""Accuracy layers whose figure does not mean what it seems to."""

import math
from collections.abc import Iterator
from itertools import islice

from caffe_conformance.check.lint.graph import LintedNet
from caffe_conformance.files.source import Message
from caffe_conformance.net.filtering import State, state_of
from caffe_conformance.net.layers.geometry import canonical_axis
from caffe_conformance.net.layers.sizes import Dim, count, exceeds
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.dialects import Dialect, TieRule
from caffe_conformance.spec.findings.codes import mistakes as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.limits import FLOAT32_COUNTER_LIMIT

_READERS_SEARCHED = 100
_IGNORING_LOSSES = ("SoftmaxWithLoss", "InfogainLoss")
_POOL_COUNTS = "accumulate hits and counts over the whole set, as the `accuracy` command does"


def class_axis(layer: NetLayer) -> int:
    block = "accuracy_param" if layer.type == "Accuracy" else "softmax_param"
    return canonical_axis(getattr(layer.message, block).axis, len(layer.bottom_shapes[0] or ()))


def classes_of(layer: NetLayer) -> Dim:
    """The length of the class axis of an Accuracy, a Softmax or a SoftmaxWithLoss."""
    shape = layer.bottom_shapes[0]
    return shape[class_axis(layer)] if shape else None


def _block(layer: NetLayer) -> str:
    return "accuracy_param" if layer.type == "Accuracy" else "loss_param"


def _ignored_label(layer: NetLayer) -> int | None:
    settings: Message = getattr(layer.message, _block(layer))
    return settings.ignore_label if settings.HasField("ignore_label") else None


def class_count(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    classes, top_k = classes_of(layer), layer.message.accuracy_param.top_k
    if classes == 1:
        says = (
            "has one score for each sample, so its prediction is always class 0 and its figure "
            "is just the share of labels that are 0"
        )
        fix = "use two outputs, or threshold the single score yourself"
        yield layer.finding(codes.ONE_CLASS, says, fix, "bottom[0]")
    elif top_k == classes:
        says = (
            f"has `top_k: {top_k}`, equal to the number of classes, so every valid label is a "
            "hit and the figure is always 1"
        )
        yield layer.finding(
            codes.TOP_K_TRIVIAL, says, "use a smaller `top_k`", "accuracy_param.top_k"
        )
    elif top_k == 0:
        says, fix = "has `top_k: 0`, so the figure is always 0", "use a `top_k` of 1 or more"
        yield layer.finding(codes.TOP_K_TRIVIAL, says, fix, "accuracy_param.top_k")
    if exceeds(positions := count(layer.bottom_shapes[1]), FLOAT32_COUNTER_LIMIT):
        says = f"scores {positions:,} labels in a batch, but on the CPU stops counting hits at 2^24"
        yield layer.finding(codes.ACCURACY_SATURATES, says, "use a smaller batch", "bottom[1]")


def labels(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    """For an Accuracy or a SoftmaxWithLoss."""
    classes, ignored = classes_of(layer), _ignored_label(layer)
    constant = graph.constants.get(layer.feeds[1])
    given = {math.trunc(v) for v in constant.values if math.isfinite(v)} if constant else set()
    invalid = sorted(label for label in given - {ignored} if classes and not 0 <= label < classes)
    other = _loss_on_same_labels(graph, layer) if layer.type == "Accuracy" else None
    if other and _ignored_label(other) != ignored:
        yield _ignore_label_differs(layer, other)
        invalid = [label for label in invalid if label != _ignored_label(other)]
    if classes and classes > 1 and invalid:
        yield _label_out_of_range(layer, invalid[0], classes, graph.net.options.dialect, 0 in given)
    elif layer.type == "Accuracy" and given and given == {ignored}:
        result = graph.net.options.dialect.all_ignored_accuracy
        says = f"ignores label {ignored}, which is every label in the batch, so it reports " + (
            "NaN (master reports 0)" if math.isnan(result) else "0 (Caffe 1.0 reports NaN)"
        )
        fix = f"make sure that each batch has a counted label, or {_POOL_COUNTS}"
        yield layer.finding(codes.ALL_LABELS_IGNORED, says, fix, "accuracy_param.ignore_label")
    elif len(layer.tops) == 2 and classes and len(given) < classes:
        yield _absent_classes(layer, classes, given)


def _loss_on_same_labels(graph: LintedNet, layer: NetLayer) -> NetLayer | None:
    """A loss that reads this Accuracy's labels: preferably with the same `ignore_label`."""
    losses = [
        other
        for other in islice(graph.fellow_readers(layer, 1), _READERS_SEARCHED)
        if other.type in _IGNORING_LOSSES and not other.refused and other.feeds[1] == layer.feeds[1]
    ]
    return min(losses, key=lambda loss: _ignored_label(loss) != _ignored_label(layer), default=None)


def _ignore_label_differs(layer: NetLayer, loss: NetLayer) -> Finding:
    ours, theirs = _ignored_label(layer), _ignored_label(loss)
    if theirs is None:
        says = f"ignores label {ours}, but the loss {loss.label} on the same labels does not"
        fix = f"repeat `ignore_label: {ours}` in the `loss_param` of {loss.label}"
    else:
        does = "does not" if ours is None else f"ignores {ours}"
        says = f"counts label {theirs}: the loss {loss.label} ignores it, but this Accuracy {does}"
        fix = f"repeat `ignore_label: {theirs}` in `accuracy_param`"
    return layer.finding(codes.IGNORE_LABEL_DIFFERS, says, fix, "accuracy_param.ignore_label")


def _label_out_of_range(
    layer: NetLayer, label: int, classes: int, dialect: Dialect, has_zero: bool
) -> Finding:
    effect = "reads past the end of a buffer without any error"
    if layer.type == "Accuracy" and len(layer.tops) == 2:
        effect = "writes past the end of its per-class buffer without any error"
    elif layer.type == "Accuracy" and dialect.tie_rule is TieRule.HIGHER_INDEX_WINS:
        effect = "silently counts it as a miss, which lowers the accuracy"
    fix = f"if it marks void samples set `ignore_label: {label}` in `{_block(layer)}`"
    fix += ", or else add a class for it"
    if label == classes and not has_zero:
        fix = f"renumber the labels from 0; {fix}"
    says = f"is given label {label}, outside 0..{classes - 1}, and a release build {effect}"
    return layer.finding(codes.LABEL_OUT_OF_RANGE, says, fix, "bottom[1]")


def _absent_classes(layer: NetLayer, classes: int, given: set[int]) -> Finding:
    positions = count(layer.bottom_shapes[1])
    code = codes.CLASS_ABSENT
    if given and len(given) < classes:
        absent = next(label for label in range(classes) if label not in given)
        cause = f"class {absent} is missing from the batch"
    elif exceeds(classes, positions):
        cause = f"a batch of {positions} cannot hold all {classes} classes"
    else:
        code, cause = codes.PER_CLASS_AVERAGED, "a batch may lack a class"
    says = (
        f"has a per-class top, but {cause}: a missing class is reported as 0 and averaged into "
        "the test result, so the figures come out too low"
    )
    return layer.finding(code, says, _POOL_COUNTS, "top[1]")


def scores(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    constant, classes = graph.constants.get(layer.feeds[0]), classes_of(layer)
    if not constant or not classes:
        return
    top_k, dialect = layer.message.accuracy_param.top_k, graph.net.options.dialect
    if any(map(math.isnan, constant.values)):
        by_index = dialect.tie_rule is TieRule.HIGHER_INDEX_WINS
        does = "picks the last class of a NaN row" if by_index else "counts a NaN score as a hit"
        says = f"reads NaN scores, yet {dialect.name} {does} and prints a figure, which may be 1"
        fix = "treat the figure as void, and fix the divergence upstream"
        yield layer.finding(codes.NAN_SCORES, says, fix, "bottom[0]")
        return
    row = constant.along(class_axis(layer), classes)
    above = 0
    for score, tied in sorted(row.items(), reverse=True) if row else ():
        if above < top_k < above + tied:
            yield _tie(graph, layer, score, tied, classes)
        above += tied


def _tie(graph: LintedNet, layer: NetLayer, score: float, tied: int, classes: int) -> Finding:
    top_k, dialect = layer.message.accuracy_param.top_k, graph.net.options.dialect
    by_index = dialect.tie_rule is TieRule.HIGHER_INDEX_WINS
    rule = "awards a tie to the highest class index" if by_index else "counts a tie as a miss"
    contrast = "where an argmax-based port takes the lowest"
    if tied < classes:
        says = f"reads {tied} classes tied at {score:g} for the last top-{top_k} place"
        fix = "pin one tie rule before comparing top-k figures across runtimes"
    else:
        says = "reads scores that are all tied, so its figure means nothing"
        fix = "find out why they are constant, and do not compare runtimes while ties exist"
        truth = graph.constants.get(layer.feeds[1])
        if truth and len(truth.values) == 1 and 0 <= truth.values[0] < classes:
            label = math.trunc(truth.values[0])
            ours, theirs = by_index and label >= classes - top_k, label < top_k
            if label != _ignored_label(layer):
                contrast = f"and reports {ours:d} where an argmax-based port reports {theirs:d}"
    says += f": {dialect.name} {rule}, {contrast}"
    return layer.finding(codes.TIED_SCORES, says, fix, "bottom[0]")


def beside_loss(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    state = state_of(graph.source, graph.net.options)
    training = State("TRAIN", state.level, state.stages)
    if not training.keeps(layer.message):
        return
    for other in islice(graph.fellow_readers(layer, 0), _READERS_SEARCHED):
        if other is not layer and any(other.loss_weights) and training.keeps(other.message):
            says = (
                f"also runs in TRAIN and shares `{layer.message.bottom[0]}` with the loss "
                f"{other.label}, which corrupted gradients on GPU builds of master from late 2017 "
                "to January 2018"
            )
            fix = "restrict it with `include { phase: TEST }`, or update Caffe"
            yield layer.finding(codes.ACCURACY_IN_TRAIN, says, fix, "type")
            return
