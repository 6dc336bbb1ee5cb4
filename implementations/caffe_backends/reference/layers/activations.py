"""Layers that map each value on its own."""

import math

import numpy as np

from caffe_backends.reference.layers.step import Step, aligned
from caffe_conformance.spec.contract import Array, Unsupported

_NATURAL_BASE = -1  # how Exp and Log spell e


def _logistic(x: Array) -> Array:
    # In double precision, as in Caffe: float32 would round the whole lower tail to zero.
    return np.asarray(0.5 * np.tanh(0.5 * x.astype(np.float64)) + 0.5, np.float32)


def _leaky(x: Array, slope: Array | float) -> Array:
    # A sum and not a choice, so a slope of 0 turns minus infinity into NaN.
    y: Array = np.minimum(x, 0)
    y *= slope
    y += np.maximum(x, 0)
    return y


def relu(step: Step) -> list[Array]:
    slope = step.message.relu_param.negative_slope
    if slope == 0 and step.x.min(initial=0) > -np.inf:  # the same values, in a fifth of the time
        return [step.x.clip(0, np.inf)]
    return [_leaky(step.x, slope)]


def prelu(step: Step) -> list[Array]:
    return [_leaky(step.x, aligned(step.params[0].reshape(-1), step.x, 1))]


def elu(step: Step) -> list[Array]:
    alpha = step.message.elu_param.alpha
    return [np.maximum(step.x, 0) + alpha * np.expm1(np.minimum(step.x, 0))]


def sigmoid(step: Step) -> list[Array]:
    return [_logistic(step.x)]


def tanh(step: Step) -> list[Array]:
    return [np.tanh(step.x)]


def swish(step: Step) -> list[Array]:
    return [step.x * _logistic(step.message.swish_param.beta * step.x)]


def bnll(step: Step) -> list[Array]:
    return [np.maximum(step.x, 0) + np.log1p(np.exp(-np.abs(step.x)))]


def absval(step: Step) -> list[Array]:
    return [np.abs(step.x)]


def threshold(step: Step) -> list[Array]:
    return [np.asarray(step.x > step.message.threshold_param.threshold, np.float32)]


def clip(step: Step) -> list[Array]:
    param = step.message.clip_param
    # The lower bound is applied last, so it wins over a smaller `max` and over NaN.
    return [np.fmax(param.min, np.minimum(step.x, param.max))]


def power(step: Step) -> list[Array]:
    param = step.message.power_param
    if param.power * param.scale == 0:  # Caffe does not read the bottom at all
        return [np.full_like(step.x, np.float32(param.shift) ** param.power)]
    scaled = param.scale * step.x
    # A shift of 0 is skipped, so -0 keeps its sign for a negative power.
    return [np.power(scaled + param.shift if param.shift else scaled, param.power)]


def exp(step: Step) -> list[Array]:
    param = step.message.exp_param
    log_base = 1 if param.base == _NATURAL_BASE else math.log(param.base)
    return [np.exp(log_base * param.scale * step.x) * np.float32(np.exp(log_base * param.shift))]


def log(step: Step) -> list[Array]:
    param = step.message.log_param
    log_base = 1 if param.base == _NATURAL_BASE else math.log(param.base)
    return [np.log(param.scale * step.x + param.shift) / log_base]


def dropout(step: Step) -> list[Array]:
    if step.phase == "TRAIN" and step.message.dropout_param.dropout_ratio != 0:
        raise Unsupported("its mask is random in the TRAIN phase")
    return [step.x]
