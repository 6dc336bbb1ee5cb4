"""The forward pass of the layers that work element by element."""

import math

import numpy as np

from caffe_conformance.inference.engine.call import (
    LOWEST,
    LayerCall,
    LayerFunction,
    aligned,
    enum_name,
)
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


def relu(call: LayerCall) -> list[Array]:
    slope = call.message.relu_param.negative_slope
    if slope == 0 and call.x.min(initial=0) > -np.inf:  # the same values, in a fifth of the time
        return [call.x.clip(0, np.inf)]
    return [_leaky(call.x, slope)]


def prelu(call: LayerCall) -> list[Array]:
    return [_leaky(call.x, aligned(call.params[0].reshape(-1), call.x, 1))]


def elu(call: LayerCall) -> list[Array]:
    alpha = call.message.elu_param.alpha
    return [np.maximum(call.x, 0) + alpha * np.expm1(np.minimum(call.x, 0))]


def sigmoid(call: LayerCall) -> list[Array]:
    return [_logistic(call.x)]


def tanh(call: LayerCall) -> list[Array]:
    return [np.tanh(call.x)]


def swish(call: LayerCall) -> list[Array]:
    return [call.x * _logistic(call.message.swish_param.beta * call.x)]


def bnll(call: LayerCall) -> list[Array]:
    return [np.maximum(call.x, 0) + np.log1p(np.exp(-np.abs(call.x)))]


def absval(call: LayerCall) -> list[Array]:
    return [np.abs(call.x)]


def threshold(call: LayerCall) -> list[Array]:
    return [np.asarray(call.x > call.message.threshold_param.threshold, np.float32)]


def clip(call: LayerCall) -> list[Array]:
    param = call.message.clip_param
    # The lower bound is applied last, so it wins over a smaller `max` and over NaN.
    return [np.fmax(param.min, np.minimum(call.x, param.max))]


def power(call: LayerCall) -> list[Array]:
    param = call.message.power_param
    if param.power * param.scale == 0:  # Caffe does not read the bottom at all
        return [np.full_like(call.x, np.float32(param.shift) ** param.power)]
    scaled = param.scale * call.x
    # A shift of 0 is skipped, so -0 keeps its sign for a negative power.
    return [np.power(scaled + param.shift if param.shift else scaled, param.power)]


def exp(call: LayerCall) -> list[Array]:
    param = call.message.exp_param
    log_base = 1 if param.base == _NATURAL_BASE else math.log(param.base)
    return [np.exp(log_base * param.scale * call.x) * np.float32(np.exp(log_base * param.shift))]


def log(call: LayerCall) -> list[Array]:
    param = call.message.log_param
    log_base = 1 if param.base == _NATURAL_BASE else math.log(param.base)
    return [np.log(param.scale * call.x + param.shift) / log_base]


def dropout(call: LayerCall) -> list[Array]:
    if call.phase == "TRAIN" and call.message.dropout_param.dropout_ratio != 0:
        raise Unsupported("its mask is random in the TRAIN phase")
    return [call.x]


def eltwise(call: LayerCall) -> list[Array]:
    """Caffe accumulates in the top, so a bottom in the same memory reads as the result so far."""
    operation = enum_name(call.message.eltwise_param, "operation")
    return [{"SUM": _sum, "PROD": _product, "MAX": _maximum}[operation](call)]


def _operand(call: LayerCall, index: int, top: Array) -> Array:
    return top if call.overwritten[index] else call.bottoms[index]


def _sum(call: LayerCall) -> Array:
    coefficients = call.message.eltwise_param.coeff or [1] * len(call.bottoms)
    top = np.zeros_like(call.x)
    for index, coefficient in enumerate(coefficients):
        if coefficient != 0:  # BLAS skips the term, NaN or not
            operand = _operand(call, index, top)
            top += operand if coefficient == 1 else coefficient * operand
    return top


def _product(call: LayerCall) -> Array:
    top: Array = call.x * call.bottoms[1]
    for index in range(2, len(call.bottoms)):
        top = top * _operand(call, index, top)
    return top


def _maximum(call: LayerCall) -> Array:
    top = np.full_like(call.x, LOWEST)
    first, second = _operand(call, 0, top), _operand(call, 1, top)
    top = np.where(first > second, first, second)  # so NaN survives only from the second bottom
    for index in range(2, len(call.bottoms)):
        rival = _operand(call, index, top)
        top = np.where(rival > top, rival, top)
    return top


FUNCTIONS: dict[str, LayerFunction] = {
    "AbsVal": absval,
    "BNLL": bnll,
    "Clip": clip,
    "Dropout": dropout,
    "ELU": elu,
    "Exp": exp,
    "Log": log,
    "Power": power,
    "PReLU": prelu,
    "ReLU": relu,
    "Sigmoid": sigmoid,
    "Swish": swish,
    "TanH": tanh,
    "Threshold": threshold,
    "Eltwise": eltwise,
}
