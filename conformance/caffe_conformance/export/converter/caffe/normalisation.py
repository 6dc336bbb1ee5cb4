"""Layers that keep their bottom's shape and look across it: statistics, scales and biases."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.guards import matched
from caffe_conformance.export.converter.ops import aligned, as_nchw, reduce, transpose
from caffe_conformance.export.converter.tensor import Node, Tensor, constant, op
from caffe_conformance.inference.engine.call import enum_name
from caffe_conformance.net.layers.caffe.normalisation import has_stored_statistics
from caffe_conformance.net.layers.geometry import canonical_axis
from caffe_conformance.spec.contract import Array


def softmax(call: ConverterCall) -> list[Tensor]:
    return [
        op("Softmax", call.x, axis=canonical_axis(call.message.softmax_param.axis, call.x.rank))
    ]


def batch_norm(call: ConverterCall) -> list[Tensor]:
    settings, x = call.message.batch_norm_param, call.x
    if not has_stored_statistics(settings, call.phase):
        return [standardised(x, settings.eps)]
    # The first two blobs are running sums, and the third is their total weight.
    sums, squares, weight = call.params[:3]
    with np.errstate(all="ignore"):
        factor = 1 / weight[0] if weight[0] != 0 else 0
        return [normalised(x, sums * factor, squares * factor, settings.eps)]


def normalised(x: Tensor, mean: Array, variance: Array, eps: float) -> Tensor:
    """By stored statistics, one of each for every channel."""
    params = {
        "scale": np.ones_like(mean),
        "bias": np.zeros_like(mean),
        "mean": mean,
        "variance": variance,
    }
    tensors = (constant(values.reshape(-1), role=role) for role, values in params.items())
    return op("BatchNormalization", x, *tensors, epsilon=eps).with_shape(x.shape)


def standardised(x: Tensor, eps: float) -> Tensor:
    """By the batch's own statistics."""
    centred, variance = batch_statistics(x)
    return (centred / op("Sqrt", variance + eps)).with_shape(x.shape)


def batch_statistics(x: Tensor) -> tuple[Tensor, Tensor]:
    """The values less their channel's mean, and each channel's variance."""
    others = (0, *range(2, x.rank))
    centred = _centred(x, others)
    return centred, reduce("ReduceMean", centred * centred, *others)


def scaled_by_channel(x: Tensor, factors: Array, offsets: Array | None) -> Tensor:
    """A plain BatchNormalization before it takes the factors, which is the form runtimes fold."""
    scale = constant(factors.reshape(-1), role="scale")
    bias = None if offsets is None else constant(offsets.reshape(-1), role="bias")
    match x.source:
        case Node("BatchNormalization", (y, Tensor() as ones, Tensor() as zeros, *rest), settings):
            if np.all(ones.values == 1) and np.all(zeros.values == 0):
                return op("BatchNormalization", y, scale, bias or zeros, *rest, **settings)
    y = x * aligned(scale, x, 1)
    return y + aligned(bias, x, 1) if bias else y


def mvn(call: ConverterCall) -> list[Tensor]:
    settings = call.message.mvn_param
    axes = (1, 2, 3) if settings.across_channels else (2, 3)
    y = _centred(as_nchw(call.x), axes)
    if settings.normalize_variance:
        y = y / (op("Sqrt", reduce("ReduceMean", y * y, *axes)) + settings.eps)  # outside the root
    return [y]


def _centred(x: Tensor, axes: tuple[int, ...]) -> Tensor:
    # Equal values must leave exactly 0, so a second pass removes the first mean's rounding.
    y = x - reduce("ReduceMean", x, *axes)
    return y - reduce("ReduceMean", y, *axes)


def lrn(call: ConverterCall) -> list[Tensor]:
    settings, x = call.message.lrn_param, call.x
    size, alpha, beta = settings.local_size, settings.alpha, settings.beta
    if enum_name(settings, "norm_region") == "WITHIN_CHANNEL":
        return [x * op("Pow", _local_means(x * x, size, size) * alpha + 1, -beta)]  # no `k`
    # ONNX Runtime's LRN takes only positive settings, and OpenVINO's is wrong for a size of 1.
    if alpha > 0 and beta > 0 and size > 1 and not call.overwritten[0]:
        return [op("LRN", x, size=size, alpha=alpha, beta=beta, bias=settings.k)]
    means = transpose(_local_means(transpose(x * x, 0, 2, 1, 3), size, 1), 0, 2, 1, 3)
    factor = op("Pow", means * alpha + settings.k, -beta)
    # The factor is written to the top before the bottom is read, so in place it is squared.
    return [factor * (factor if call.overwritten[0] else x)]


def _local_means(x: Tensor, height: int, width: int) -> Tensor:
    pads = (height // 2, width // 2) * 2
    return op("AveragePool", x, kernel_shape=(height, width), pads=pads, count_include_pad=1)


def scale(call: ConverterCall) -> list[Tensor]:
    settings, x = call.message.scale_param, call.x
    is_learned = len(call.bottoms) == 1
    by_channel = x.rank > 1 and canonical_axis(settings.axis, x.rank) == 1
    if is_learned and by_channel and all(each.ndim == 1 for each in call.params):
        return [
            scaled_by_channel(x, call.params[0], call.params[-1] if settings.bias_term else None)
        ]
    factors = call.param(0, "scale") if is_learned else matched(call.bottoms[1], x, settings.axis)
    y = x * aligned(factors, x, settings.axis)
    return [y + aligned(call.param(-1, "bias"), x, settings.axis) if settings.bias_term else y]


def bias(call: ConverterCall) -> list[Tensor]:
    x, axis = call.x, call.message.bias_param.axis
    offset = matched(call.bottoms[1], x, axis) if len(call.bottoms) > 1 else call.param(0, "bias")
    return [x + aligned(offset, x, axis)]


CONVERTERS: Mapping[str, Converter] = {
    "BatchNorm": batch_norm,
    "Bias": bias,
    "LRN": lrn,
    "MVN": mvn,
    "Scale": scale,
    "Softmax": softmax,
}
