"""Accuracy and the loss layers."""

from dataclasses import replace
from functools import partial

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.agreement import fix_for_axis, mismatch, require_same_batch
from caffe_conformance.net.layers.layer_type import BottomRole, LayerType, loss_type
from caffe_conformance.net.layers.shape_rule import Refusal, ShapeContext, Shapes, missing
from caffe_conformance.net.layers.sizes import (
    Dim,
    Dims,
    count,
    differ,
    exceeds,
    int32,
    product,
    shapes_differ,
)
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.findings.codes.wiring import LOSS_WEIGHT_COUNT
from caffe_conformance.spec.text import counted, shape_text

SCALAR = Shapes(((),))
_SCORES_FIRST = "list the scores first and the labels second"


def accuracy(context: ShapeContext) -> Shapes:
    settings = context.message.accuracy_param
    if context.top_count == 2:
        context.not_in_place()
    context.needs_elements(count(context.bottoms[1]), 1)
    classes = _classes(context, "accuracy_param")
    if classes is not None and int32(settings.top_k) > classes:
        context.needs_elements(classes)
        raise Refusal(
            codes.TOP_K_TOO_LARGE,
            f"has `top_k: {settings.top_k}`, but {context.describe()} scores only "
            f"{counted(classes, 'class', 'classes')}",
            f"lower `top_k` to less than {classes}, or delete this layer",
            "accuracy_param.top_k",
        )
    return Shapes(((), (classes,))[: context.top_count])


def _classes(context: ShapeContext, block: str) -> Dim:
    """The length of the class axis, given one label for each position outside it."""
    scores = context.bottoms[0]
    if scores is None:
        return None
    wanted = getattr(context.message, block).axis
    if len(scores) == wanted == 1 and len(context.bottoms[1] or ()) > 1:
        says = f"has its bottoms swapped: {context.describe()} has no class axis"
        raise Refusal(codes.LABEL_COUNT, says, _SCORES_FIRST, "bottom[0]")
    axis = context.axis(wanted, f"{block}.axis")
    predictions = product((*scores[:axis], *scores[axis + 1 :]))
    if differ(predictions, count(context.bottoms[1])):
        context.needs_elements(predictions)
        raise _label_count(context, axis, predictions)
    return scores[axis]


def _label_count(context: ShapeContext, axis: int, predictions: Dim) -> Refusal:
    scores, labels = context.bottom(), context.bottom(1)
    says = (
        f"needs one label for each of the {predictions:,} predictions in {context.describe()}, "
        f"but {context.describe(1)} holds {count(labels):,}"
    )
    cause, fix, traced = _label_mistake(scores, labels, axis)
    says += f": {cause}" if cause else ""
    top_k = context.message.accuracy_param.top_k
    if context.message.type == "Accuracy" and exceeds(product((top_k, *labels)), count(scores)):
        says += ". Caffe's message blames `top_k`, which is not the cause"
    trace = () if traced is None else ((0, traced), (1, traced))
    return Refusal(codes.LABEL_COUNT, says, fix, "bottom[1]", trace=trace)


def _label_mistake(scores: Dims, labels: Dims, axis: int) -> tuple[str, str, int | None]:
    """The likeliest cause of a wrong label count, its fix, and an axis worth tracing."""
    others = (*scores[:axis], *scores[axis + 1 :])
    same_rank = len(labels) == len(scores)
    mask = same_rank and len(labels) == 4 and (*labels[:axis], *labels[axis + 1 :]) == others
    if scores[axis] == 1 and count((*labels[:axis], *labels[axis + 1 :])) == count(scores):
        return "the bottoms look swapped", _SCORES_FIRST, None
    if mask and labels[axis] in (3, 4):
        cause = f"it has {labels[axis]} channels, like a colour mask"
        cause += " or one-hot labels" if labels == scores else ""
        return cause, "convert the mask to one channel of class indices", None
    if count(labels) == count(scores):
        cause = "it has a value for every score, like one-hot, multi-label or regression targets"
        fix = (
            "give one class index for each sample (an ArgMax layer converts one-hot labels); use "
            "SigmoidCrossEntropyLoss for multi-label and EuclideanLoss or another metric for "
            "real-valued targets"
        )
        return cause, fix, None
    if axis and labels and differ(scores[0], labels[0]):
        return "the batch sizes differ", fix_for_axis(0), 0
    if len(scores) > 2 and count(labels) == scores[0]:
        cause = f"the scores are a {shape_text(scores[2:])} map for each sample"
        return cause, "add global pooling before this layer, or give a label for each pixel", None
    if same_rank and len(scores) > 2 and labels[2:] != scores[2:]:
        traced = next(each for each in range(2, len(scores)) if labels[each] != scores[each])
        return "their sizes differ", "Crop or upsample the scores to the labels' size", traced
    return "", f"give labels of {shape_text(others or (1,))}, or check `axis`", None


def plain_loss(context: ShapeContext) -> Shapes:
    require_same_batch(context, 0, 1)
    return SCALAR


def softmax_loss(context: ShapeContext) -> Shapes:
    if context.top_count == 2:
        raise Refusal(
            LOSS_WEIGHT_COUNT,
            "has a second top, which no number of loss weights lets SoftmaxWithLoss set up",
            "delete that top, and add a Softmax layer to get the probabilities",
            "top[1]",
        )
    context.not_in_place()
    # The inner Softmax takes the loss weight too, and allocates a gradient for it.
    if context.loss_weights != (0,):
        context.needs_elements(count(context.bottoms[0]))
    context.needs_elements(_classes(context, "softmax_param"))
    return plain_loss(context)


def infogain_loss(context: ShapeContext) -> Shapes:
    context.not_in_place()
    if len(context.bottoms) == 2 and not context.message.infogain_loss_param.HasField("source"):
        raise missing("infogain_loss_param.source")
    require_same_batch(context, 0, 1)
    if not context.options.dialect.infogain_applies_softmax:
        return _infogain_of_probabilities(context)
    if context.message.loss_param.HasField("normalize"):
        says = "sets `normalize`, which InfogainLoss does not take"
        fix = "use `normalization` instead"
        raise Refusal(codes.BAD_SETTING, says, fix, "loss_param.normalize")
    context.needs_elements(count(context.bottoms[0]))
    classes = _classes(context, "infogain_loss_param")
    if len(context.bottoms) == 3 and differ(count(context.bottoms[2]), product((classes, classes))):
        raise _wrong_matrix(context, (classes, classes))
    return Shapes(((), context.bottoms[0])[: context.top_count])


def _infogain_of_probabilities(context: ShapeContext) -> Shapes:
    _require_one_value_per_sample(context, 1)
    samples, *sample = context.as_nchw()
    context.needs_elements(samples)
    matrix = (1, 1, product(sample), product(sample))
    if len(context.bottoms) == 3 and shapes_differ(context.as_nchw(2), matrix):
        raise _wrong_matrix(context, matrix)
    return SCALAR


def _wrong_matrix(context: ShapeContext, wanted: Dims) -> Refusal:
    says = f"needs an infogain matrix of {shape_text(wanted)}, but reads {context.describe(2)}"
    fix = "give the matrix a row and a column for each class"
    return Refusal(codes.SHAPE_MISMATCH, says, fix, "bottom[2]")


def _require_one_value_per_sample(context: ShapeContext, index: int) -> None:
    if shapes_differ(context.as_nchw(index)[1:], (1, 1, 1)):
        says = f"needs one label for each sample, but reads {context.describe(index)}"
        fix = "make every axis after the first of size 1"
        raise Refusal(codes.LABEL_COUNT, says, fix, f"bottom[{index}]")


def multinomial_loss(context: ShapeContext) -> Shapes:
    _require_one_value_per_sample(context, 1)
    return plain_loss(context)


def euclidean_loss(context: ShapeContext) -> Shapes:
    context.not_in_place()
    require_same_batch(context, 0, 1)
    first, second = context.bottoms
    if first and second and differ(product(first[1:]), product(second[1:])):
        raise unequal_values(context)
    return SCALAR


def sigmoid_cross_entropy_loss(context: ShapeContext) -> Shapes:
    context.not_in_place()
    require_same_batch(context, 0, 1)
    # The inner Sigmoid takes a stated loss weight too, and allocates a gradient for it.
    if any(context.loss_weights):
        context.needs_elements(count(context.bottoms[0]))
    if differ(count(context.bottoms[0]), count(context.bottoms[1])):
        raise unequal_values(context)
    return SCALAR


def unequal_values(context: ShapeContext) -> Refusal:
    first, second = context.bottom(), context.bottom(1)
    needs = "a target for every predicted value"
    if len(first) != len(second):
        fix = (
            "make the prediction and the target the same size; SoftmaxWithLoss takes class indices"
        )
        return mismatch(context, 0, 1, needs, fix)
    axis = next(axis for axis in range(len(first)) if differ(first[axis], second[axis]))
    return mismatch(context, 0, 1, needs, fix_for_axis(axis), axis)


def contrastive_loss(context: ShapeContext) -> Shapes:
    for index in (0, 1):
        if shapes_differ(context.as_nchw(index)[2:], (1, 1)):
            raise context.wrong_rank("one feature vector for each sample (N, C)", index)
    if differ(context.as_nchw(0)[1], context.as_nchw(1)[1]):
        raise mismatch(context, 0, 1, "feature vectors of one length", fix_for_axis(1))
    _require_one_value_per_sample(context, 2)
    return plain_loss(context)


def _with_softmax_inside(kind: LayerType, _: Message, dialect: Dialect) -> LayerType:
    has_softmax = dialect.infogain_applies_softmax
    return replace(kind, engine="softmax_param", tops=(1, 2)) if has_softmax else kind


_VALUES, _FLAGS, _LABELS = BottomRole.VALUES, BottomRole.FLAGS, BottomRole.LABELS
_classifying = partial(loss_type, bottom_roles=(_VALUES, _LABELS))
TYPES = (
    LayerType(
        "Accuracy",
        accuracy,
        ("accuracy_param",),
        (2, 2),
        (1, 2),
        has_gradient=False,
        bottom_roles=(_VALUES, _LABELS),
        bottoms_fix="give the scores and then the labels",
        is_metric=True,
    ),
    loss_type(
        "ContrastiveLoss",
        contrastive_loss,
        "contrastive_loss_param",
        bottoms=(3, 3),
        bottom_roles=(_VALUES, _VALUES, _FLAGS),
    ),
    loss_type("EuclideanLoss", euclidean_loss),
    _classifying("HingeLoss", plain_loss, "hinge_loss_param"),
    _classifying(
        "InfogainLoss",
        infogain_loss,
        "infogain_loss_param",
        bottoms=(2, 3),
        adjust=_with_softmax_inside,
    ),
    loss_type(
        "MultinomialLogisticLoss",
        multinomial_loss,
        bottom_roles=(BottomRole.PROBABILITIES, _LABELS),
    ),
    loss_type(
        "SigmoidCrossEntropyLoss", sigmoid_cross_entropy_loss, bottom_roles=(_VALUES, _FLAGS)
    ),
    _classifying(
        "SoftmaxWithLoss",
        softmax_loss,
        "softmax_param",
        tops=(1, 2),
        engine="softmax_param",
        bottoms_fix="give the scores and the labels; for probabilities use Softmax",
    ),
)
