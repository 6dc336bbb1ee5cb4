"""Layers that work on each value, or on the values at one place in several blobs."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.extremes import Extremes
from caffe_conformance.export.converter.guards import alike
from caffe_conformance.export.converter.ops import aligned, expand, reshape, sizes, to, where
from caffe_conformance.export.converter.tensor import FLOAT, Tensor, constant, op
from caffe_conformance.inference.engine.call import LOWEST, enum_name
from caffe_conformance.spec.contract import Unsupported

_NATURAL_BASE = -1  # how Exp and Log spell e


def leaky_relu(call: ConverterCall, slope: float) -> Tensor:
    x = call.x
    if Extremes.FROM_LAYER in call.extremes:  # Caffe's sum makes NaN of minus infinity times 0
        return op("Relu", x) + op("Min", x, 0) * slope
    return op("LeakyRelu", x, alpha=slope) if slope else op("Relu", x)


def relu(call: ConverterCall) -> list[Tensor]:
    return [leaky_relu(call, call.message.relu_param.negative_slope)]


def prelu(call: ConverterCall) -> list[Tensor]:
    slopes = reshape(call.param(0, "slopes"), -1)
    return [op("PRelu", call.x, aligned(slopes, call.x, 1))]


def elu(call: ConverterCall) -> list[Tensor]:
    return [op("Elu", call.x, alpha=call.message.elu_param.alpha)]


def logistic(call: ConverterCall, x: Tensor) -> Tensor:
    if Extremes.MAGNIFIED in call.extremes:  # ONNX Runtime's Sigmoid is 0 from -18 down
        return 1 / (op("Exp", op("Neg", x)) + 1)
    return op("Sigmoid", x)


def swish(call: ConverterCall) -> list[Tensor]:
    return [call.x * logistic(call, call.x * call.message.swish_param.beta)]


def softplus(x: Tensor) -> Tensor:
    """OpenCV's Softplus overflows above 88, so the operator is given no positive value."""
    return op("Relu", x) + op("Softplus", op("Neg", op("Abs", x)))


def threshold(call: ConverterCall) -> list[Tensor]:
    return [to(call.x > call.message.threshold_param.threshold, FLOAT)]


def clip(call: ConverterCall) -> list[Tensor]:
    settings = call.message.clip_param
    # In Caffe the lower bound wins over a smaller `max`, and over NaN.
    x = call.x
    if Extremes.FROM_LAYER in call.extremes:
        x = where(x > settings.min, x, settings.min)
    return [op("Clip", x, settings.min, max(settings.min, settings.max))]


def power(call: ConverterCall) -> list[Tensor]:
    settings = call.message.power_param
    if settings.power * settings.scale == 0:  # Caffe does not read the bottom at all
        with np.errstate(all="ignore"):
            return [_filled_like(call.x, np.float32(settings.shift) ** settings.power)]
    base = call.x * settings.scale + settings.shift
    return [base if settings.power == 1 else op("Pow", base, settings.power)]


def _filled_like(x: Tensor, value: float) -> Tensor:
    return expand(constant(value), *sizes(x))


def exp(call: ConverterCall) -> list[Tensor]:
    settings = call.message.exp_param
    log_base = _log_base(settings.base)
    with np.errstate(over="ignore"):
        factor = float(np.exp(log_base * settings.shift))
    return [op("Exp", call.x * (log_base * settings.scale)) * factor]


def log(call: ConverterCall) -> list[Tensor]:
    settings = call.message.log_param
    return [op("Log", call.x * settings.scale + settings.shift) / _log_base(settings.base)]


def _log_base(base: float) -> float:
    return 1 if base == _NATURAL_BASE else math.log(base)


def dropout(call: ConverterCall) -> list[Tensor]:
    if call.phase == "TRAIN" and call.message.dropout_param.dropout_ratio != 0:
        raise Unsupported("with a `dropout_ratio` above 0, its mask is random in the TRAIN phase")
    return [call.x]


def eltwise(call: ConverterCall) -> list[Tensor]:
    call = replace(call, bottoms=alike(call.bottoms))
    """Caffe accumulates in the top, so a bottom in the same memory reads as the result so far."""
    operation = enum_name(call.message.eltwise_param, "operation")
    if operation == "SUM":
        return [_sum(call)]

    def combine(first: Tensor, second: Tensor) -> Tensor:
        if operation == "MAX" and Extremes.FROM_LAYER in call.extremes:
            return where(first > second, first, second)  # so only the second passes NaN on
        return op("Mul" if operation == "PROD" else "Max", first, second)

    first, second = call.bottoms[:2]
    if operation == "MAX":  # the top is cleared first
        first, second = (
            _filled_like(call.x, LOWEST) if call.overwritten[index] else call.bottoms[index]
            for index in (0, 1)
        )
    top = combine(first, second)
    for bottom, overwritten in zip(call.bottoms[2:], call.overwritten[2:], strict=True):
        top = combine(top if overwritten else bottom, top)
    return [top]


def _sum(call: ConverterCall) -> Tensor:
    coefficients = call.message.eltwise_param.coeff or [1] * len(call.bottoms)
    top: Tensor | None = None  # while it is all zeros
    for index, coefficient in enumerate(coefficients):
        term = top if call.overwritten[index] else call.bottoms[index]
        if term is None or coefficient == 0:  # BLAS skips the term, NaN or not
            continue
        if top is None:
            top = term * coefficient
        else:
            top = top - term if coefficient == -1 else top + term * coefficient
    return top or _filled_like(call.x, 0)


def _plain(op_type: str) -> Converter:
    return lambda call: [op(op_type, call.x)]


CONVERTERS: Mapping[str, Converter] = {
    "AbsVal": _plain("Abs"),
    "BNLL": lambda call: [softplus(call.x)],
    "Clip": clip,
    "Dropout": dropout,
    "Eltwise": eltwise,
    "ELU": elu,
    "Exp": exp,
    "Log": log,
    "Power": power,
    "PReLU": prelu,
    "ReLU": relu,
    "Sigmoid": lambda call: [logistic(call, call.x)],
    "Swish": swish,
    "TanH": _plain("Tanh"),
    "Threshold": threshold,
}
