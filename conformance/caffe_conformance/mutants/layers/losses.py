"""Mistakes in the losses and the recurrent layers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.formats.source import Message
from caffe_conformance.mutants.layers.builders import (
    Wrong,
    computes,
    defaults,
    edits,
    gives,
    ignores,
    reads,
)
from caffe_conformance.mutants.mutant import only_in
from caffe_conformance.mutants.rewriting import setting
from caffe_conformance.runtime.call import LayerCall, LayerFunction
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.dialects import CAFFE_MASTER, DIALECTS, SSD

_DIVIDED = "SoftmaxWithLoss SigmoidCrossEntropyLoss InfogainLoss"
_LOSSES = f"{_DIVIDED} EuclideanLoss HingeLoss ContrastiveLoss MultinomialLogisticLoss"


def _divisor_as(right: str, wrong: str) -> Callable[[LayerCall], object]:
    def edit(layer: Message) -> None:
        param = layer.loss_param
        if param.HasField("normalization") and param.normalization == getattr(param, right):
            setting(normalization=wrong)(layer)

    return edit


def _legacy_flag_wins(layer: Message) -> None:
    if layer.loss_param.HasField("normalize"):
        layer.loss_param.ClearField("normalization")


def _default_divisor(mode: str) -> Callable[[Message], object]:
    def edit(layer: Message) -> None:
        if not (
            layer.loss_param.HasField("normalize") or layer.loss_param.HasField("normalization")
        ):
            setting(normalization=mode)(layer)

    return edit


def _all_ignored_is_nan(step: LayerCall, loss: Array) -> Array:
    param = step.message.loss_param
    all_ignored = param.HasField("ignore_label") and (step.bottoms[1] == param.ignore_label).all()
    return loss + np.nan if all_ignored else loss


def _under(dialect: str) -> Wrong:
    return lambda step, right: right(replace(step, dialect=DIALECTS[dialect]))


def _log_of(_: LayerCall, x: Array) -> Array:
    return np.asarray(np.log(np.maximum(x, 1e-20)))


def _softmax_of(_: LayerCall, x: Array) -> Array:
    return np.asarray(np.exp(x) / np.exp(x).sum(axis=1, keepdims=True))


def _gates_in(order: Sequence[int]) -> Wrong:
    def tops(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
        params = [p.reshape(4, -1)[list(order)].reshape(p.shape) for p in step.params]
        return right(replace(step, params=params))

    return tops


def _forget_bias(_: LayerCall, bias: Array) -> Array:
    return np.asarray(bias + np.repeat([0, 1, 0, 0], len(bias) // 4))


def _no_output_layer(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
    *params, weights, bias = step.params
    outputs, *rest = right(replace(step, params=[*params, np.eye(len(weights)), bias * 0]))
    return [np.arctanh(outputs), *rest]


def _states(change: Callable[[Sequence[Array]], Sequence[Array]]) -> Wrong:
    def tops(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
        kept = len(step.bottoms) - len(step.top_shapes) + 1
        return right(replace(step, bottoms=[*step.bottoms[:kept], *change(step.bottoms[kept:])]))

    return tops


def _static_is_zero(step: LayerCall, blob: Array) -> Array:
    has_static = len(step.bottoms) - len(step.top_shapes) == 2
    return np.zeros_like(blob) if has_static else blob


_RECURRENT = "RNN LSTM"

MUTANTS = (
    *(
        mutant
        for name in _DIVIDED.split()
        for mutant in ignores("LAY-LOSS-DIVISOR", name, "normalization")
    ),
    *ignores("LAY-LOSS-DIVISOR", "SoftmaxWithLoss", "normalize"),
    *ignores("LAY-LOSS-DIVISOR", "SigmoidCrossEntropyLoss", "ignore_label"),
    edits("LAY-LOSS-DIVISOR", "reads FULL as VALID", _DIVIDED, _divisor_as("FULL", "VALID")),
    edits(
        "LAY-LOSS-DIVISOR", "reads BATCH_SIZE as FULL", _DIVIDED, _divisor_as("BATCH_SIZE", "FULL")
    ),
    edits("LAY-LOSS-DIVISOR", "lets normalize overrule normalization", _DIVIDED, _legacy_flag_wins),
    gives("LAY-LOSS-DIVISOR", "divides by 0 when all are ignored", _DIVIDED, _all_ignored_is_nan),
    gives(
        "LAY-LOSS-DIVISOR",
        "multiplies by loss_weight",
        _LOSSES,
        lambda s, y: y * (*s.message.loss_weight, 1)[0],
    ),
    edits(
        "LAY-SOFTMAX-LOSS",
        "divides by every label by default",
        "SoftmaxWithLoss",
        _default_divisor("FULL"),
    ),
    edits(
        "LAY-SOFTMAX-LOSS",
        "divides by the batch by default",
        "SoftmaxWithLoss",
        _default_divisor("BATCH_SIZE"),
    ),
    reads(
        "LAY-SOFTMAX-LOSS",
        "rounds labels",
        "SoftmaxWithLoss",
        "bottoms",
        1,
        lambda _, x: np.rint(x),
    ),
    reads(
        "LAY-SOFTMAX-LOSS",
        "floors probabilities near 1e-7",
        "SoftmaxWithLoss",
        "bottoms",
        0,
        lambda s, x: np.maximum(x, x.max(s.message.softmax_param.axis, keepdims=True) - 16),
    ),
    edits(
        "LAY-SIGMOID-LOSS",
        "divides by every target by default",
        "SigmoidCrossEntropyLoss",
        _default_divisor("VALID"),
    ),
    reads(
        "LAY-SIGMOID-LOSS",
        "truncates targets",
        "SigmoidCrossEntropyLoss",
        "bottoms",
        1,
        lambda _, t: np.trunc(t),
    ),
    reads(
        "LAY-SIGMOID-LOSS",
        "clamps probabilities",
        "SigmoidCrossEntropyLoss",
        "bottoms",
        0,
        lambda _, x: x.clip(-16, 16),
    ),
    gives("LAY-EUCLIDEAN-LOSS", "does not halve", "EuclideanLoss", lambda _, y: 2 * y),
    gives(
        "LAY-EUCLIDEAN-LOSS",
        "divides by every element",
        "EuclideanLoss",
        lambda s, y: y * len(s.x) / s.x.size,
    ),
    gives(
        "LAY-EUCLIDEAN-LOSS",
        "does not divide by the batch",
        "EuclideanLoss",
        lambda s, y: y * len(s.x),
    ),
    *ignores("LAY-HINGE-LOSS", "HingeLoss", "norm"),
    gives(
        "LAY-HINGE-LOSS",
        "divides by every score",
        "HingeLoss",
        lambda s, y: y * len(s.x) / s.x.size,
    ),
    *ignores("LAY-CONTRASTIVE-LOSS", "ContrastiveLoss", "margin legacy_version"),
    *defaults("LAY-CONTRASTIVE-LOSS", "ContrastiveLoss", legacy_version=True),
    reads(
        "LAY-CONTRASTIVE-LOSS",
        "reads 0 as similar",
        "ContrastiveLoss",
        "bottoms",
        2,
        lambda _, y: np.float32(1) * (y == 0),
    ),
    reads(
        "LAY-MULTINOMIAL-LOSS",
        "applies softmax",
        "MultinomialLogisticLoss",
        "bottoms",
        0,
        _softmax_of,
    ),
    reads(
        "LAY-MULTINOMIAL-LOSS",
        "floors probabilities at 1e-7",
        "MultinomialLogisticLoss",
        "bottoms",
        0,
        lambda _, p: np.maximum(p, 1e-7),
    ),
    reads(
        "LAY-INFOGAIN-LOSS",
        "transposes the matrix",
        "InfogainLoss",
        "bottoms",
        2,
        lambda _, h: h.reshape(-1, round(h.size**0.5)).T,
    ),
    reads("LAY-INFOGAIN-LOSS", "takes probabilities", "InfogainLoss", "bottoms", 0, _log_of),
    *only_in(
        SSD.name,
        reads("LAY-INFOGAIN-LOSS", "applies softmax", "InfogainLoss", "bottoms", 0, _softmax_of),
    ),
    *ignores("LAY-ACCURACY", "Accuracy", "top_k ignore_label"),
    computes("LAY-ACCURACY", "ranks as master does", "Accuracy", _under(CAFFE_MASTER.name)),
    computes("LAY-RNN", "gives the state as its top", "RNN", _no_output_layer),
    reads("LAY-RNN", "transposes the recurrent weights", "RNN", "params", -3, lambda _, w: w.T),
    computes("LAY-LSTM", "orders the gates as PyTorch does", "LSTM", _gates_in((0, 1, 3, 2))),
    computes("LAY-LSTM", "orders the gates as ONNX does", "LSTM", _gates_in((0, 2, 1, 3))),
    reads("LAY-LSTM", "adds 1 to the forget gate", "LSTM", "params", 1, _forget_bias),
    computes("LAY-LSTM", "LSTMUnit gives h before c", "LSTMUnit", lambda s, right: right(s)[::-1]),
    reads(
        "LAY-SEQUENCES",
        "RNN ignores the markers",
        "RNN",
        "bottoms",
        1,
        lambda _, m: np.ones_like(m),
    ),
    reads(
        "LAY-SEQUENCES",
        "LSTM ignores the markers",
        "LSTM",
        "bottoms",
        1,
        lambda _, m: np.ones_like(m),
    ),
    reads(
        "LAY-SEQUENCES",
        "LSTMUnit ignores the markers",
        "LSTMUnit",
        "bottoms",
        2,
        lambda _, m: np.ones_like(m),
    ),
    reads(
        "LAY-SEQUENCES",
        "gives every stream the first one's markers",
        _RECURRENT,
        "bottoms",
        1,
        lambda _, m: m[:, :1].repeat(m.shape[1], 1),
    ),
    reads("LAY-SEQUENCES", "ignores the static input", _RECURRENT, "bottoms", 2, _static_is_zero),
    computes(
        "LAY-SEQUENCES",
        "ignores the first state",
        _RECURRENT,
        _states(lambda states: [0 * s for s in states]),
    ),
    computes("LAY-SEQUENCES", "takes c before h", "LSTM", _states(lambda states: states[::-1])),
)
