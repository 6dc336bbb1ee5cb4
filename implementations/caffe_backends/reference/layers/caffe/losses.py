"""Accuracy and the losses. A top holds the loss itself, before any `loss_weight`."""

import math
from pathlib import Path

import numpy as np
from google.protobuf.message import DecodeError

from caffe_backends.reference.accuracy import accuracy as accuracy_of
from caffe_backends.reference.layers.caffe.layout import without_nan
from caffe_backends.reference.layers.caffe.normalisation import probabilities
from caffe_conformance.files.caffemodel.blobs import blob_array
from caffe_conformance.files.schema import message_class
from caffe_conformance.inference.engine.call import (
    LayerCall,
    LayerFunction,
    as_indices,
    as_matrix,
    enum_name,
)
from caffe_conformance.net.layers.geometry import canonical_axis
from caffe_conformance.spec.contract import AccuracyRequest, Array, Rejected, Unsupported
from caffe_conformance.spec.dialects import TieRule

# The least probability whose logarithm each loss takes.
_SOFTMAX_FLOOR = np.finfo(np.float32).smallest_normal
_LOG_FLOOR = np.float32(1e-20)


def euclidean_loss(call: LayerCall) -> list[Array]:
    difference = call.x.reshape(-1) - call.bottoms[1].reshape(-1)
    return [np.sum(difference * difference) / len(_by_sample(call.x)) / 2]


def contrastive_loss(call: LayerCall) -> list[Array]:
    param = call.message.contrastive_loss_param
    first, second = (as_matrix(blob, 1) for blob in call.bottoms[:2])
    similar = np.trunc(_one_per_sample(call.bottoms[2], len(first))) != 0
    squared = np.square(first - second).sum(axis=1)
    if param.legacy_version:
        apart = np.maximum(param.margin - squared, 0)
    else:
        apart = np.square(np.maximum(param.margin - np.sqrt(squared), 0))
    return [np.where(similar, squared, apart).sum() / len(first) / 2]


def hinge_loss(call: LayerCall) -> list[Array]:
    scores = _by_sample(call.x).copy()
    scores[_true_classes(scores, call.bottoms[1])] *= -1
    margins = np.fmax(0, 1 + scores)
    squared = enum_name(call.message.hinge_loss_param, "norm") == "L2"
    return [np.sum(margins * margins if squared else margins) / len(scores)]


def multinomial_logistic_loss(call: LayerCall) -> list[Array]:
    rows = _by_sample(call.x)
    chosen = rows[_true_classes(rows, call.bottoms[1])]
    return [-np.log(np.maximum(chosen, _LOG_FLOOR)).sum() / len(rows)]


def softmax_with_loss(call: LayerCall) -> list[Array]:
    axis = canonical_axis(call.message.softmax_param.axis, call.x.ndim)
    predicted = probabilities(call.x, axis)
    rows, labels = _labelled_rows(call, predicted, axis)
    loss = -np.log(np.maximum(rows[np.arange(len(rows)), labels], _SOFTMAX_FLOOR)).sum()
    divisor = _divisor(call, "VALID", math.prod(call.x.shape[:axis]), len(rows))
    return [loss / divisor, predicted][: len(call.top_shapes)]


def sigmoid_cross_entropy_loss(call: LayerCall) -> list[Array]:
    counted = _is_counted(call, call.bottoms[1].reshape(-1))
    x, target = call.x.reshape(-1)[counted], call.bottoms[1].reshape(-1)[counted]
    loss = np.sum(np.log1p(np.exp(-np.abs(x))) - x * (target - (x >= 0)))
    return [loss / _divisor(call, "BATCH_SIZE", len(call.x), len(x))]


def infogain_loss(call: LayerCall) -> list[Array]:
    matrix = call.bottoms[2] if len(call.bottoms) > 2 else _stored_matrix(call)
    if call.dialect.infogain_applies_softmax:
        axis = canonical_axis(call.message.infogain_loss_param.axis, call.x.ndim)
        predicted = probabilities(call.x, axis)
        rows, labels = _labelled_rows(call, predicted, axis)
        divisor = _divisor(call, "VALID", math.prod(call.x.shape[:axis]), len(rows))
    else:
        predicted = rows = as_matrix(call.x, 1)
        labels, divisor = _true_classes(rows, call.bottoms[1])[1], len(rows)
    classes = rows.shape[1]
    if matrix.size != classes**2:
        raise Rejected(f"its matrix is not {classes}x{classes}", reason="infogain-matrix")
    gains = matrix.reshape(classes, classes)[labels]
    loss = -np.sum(gains * np.log(np.maximum(rows, _LOG_FLOOR)))
    return [loss / divisor, predicted][: len(call.top_shapes)]


def accuracy(call: LayerCall) -> list[Array]:
    param, scores = call.message.accuracy_param, call.x
    if call.dialect.tie_rule is TieRule.HIGHER_INDEX_WINS:
        scores = without_nan(scores, param.axis, param.top_k)
    result = accuracy_of(
        AccuracyRequest(
            scores=scores,
            labels=call.bottoms[1],
            top_k=param.top_k,
            axis=param.axis,
            ignore_label=param.ignore_label if param.HasField("ignore_label") else None,
            per_class=len(call.top_shapes) > 1,
            dialect=call.dialect.base_name,
        )
    )
    return [np.asarray(top) for top in (result.accuracy, result.per_class) if top is not None]


def _by_sample(blob: Array) -> Array:
    """A row for each sample, for the losses that count samples with the four-axis `num()`."""
    if blob.ndim > 4:
        raise Rejected(f"it takes at most 4 axes, not {blob.ndim}", reason="too-many-axes")
    return as_matrix(blob, 1)


def _one_per_sample(blob: Array, samples: int) -> Array:
    """Caffe reads the first values of the blob, however many it has."""
    if blob.size < samples:
        raise Unsupported(f"Caffe reads {samples} labels from a blob of {blob.size}")
    return blob.reshape(-1)[:samples]


def _true_classes(rows: Array, labels: Array) -> tuple[Array, Array]:
    """The index of each row's labelled column."""
    samples, classes = rows.shape
    return np.arange(samples), as_indices(_one_per_sample(labels, samples), classes, "label")


def _is_counted(call: LayerCall, labels: Array) -> Array:
    param = call.message.loss_param
    if param.HasField("ignore_label"):
        return np.asarray(np.trunc(labels.astype(np.float64)) != param.ignore_label)
    return np.ones(labels.shape, bool)


def _labelled_rows(call: LayerCall, predicted: Array, axis: int) -> tuple[Array, Array]:
    """A row of probabilities and a label for each position that is not ignored."""
    rows, labels = as_matrix(np.moveaxis(predicted, axis, -1), -1), call.bottoms[1].reshape(-1)
    counted = _is_counted(call, labels)
    return rows[counted], as_indices(labels[counted], rows.shape[1], "label")


def _divisor(call: LayerCall, default: str, batch_size: int, valid: int) -> int:
    param, mode = call.message.loss_param, default
    if param.HasField("normalization"):
        mode = enum_name(param, "normalization")
    elif param.HasField("normalize"):
        mode = "VALID" if param.normalize else "BATCH_SIZE"
    counts = {"FULL": call.bottoms[1].size, "VALID": valid, "BATCH_SIZE": batch_size, "NONE": 1}
    return max(1, counts[mode])


def _stored_matrix(call: LayerCall) -> Array:
    """As in Caffe, a relative `source` starts from the working directory."""
    path = Path(call.message.infogain_loss_param.source)
    if not path.is_file():
        raise Rejected(f"its `source`, {path}, is not a file", reason="infogain-matrix")
    try:
        return blob_array(message_class("BlobProto", call.dialect).FromString(path.read_bytes()))
    except (OSError, DecodeError, ValueError) as error:
        raise Rejected(f"cannot read {path}: {error}", reason="infogain-matrix") from error


FUNCTIONS: dict[str, LayerFunction] = {
    "Accuracy": accuracy,
    "ContrastiveLoss": contrastive_loss,
    "EuclideanLoss": euclidean_loss,
    "HingeLoss": hinge_loss,
    "InfogainLoss": infogain_loss,
    "MultinomialLogisticLoss": multinomial_logistic_loss,
    "SigmoidCrossEntropyLoss": sigmoid_cross_entropy_loss,
    "SoftmaxWithLoss": softmax_with_loss,
}
