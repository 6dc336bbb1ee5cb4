"""The forward pass of the layers that normalise, scale or shift values."""

import numpy as np

from caffe_backends.reference.layers.windows import taps
from caffe_conformance.inference.engine.call import (
    LayerCall,
    LayerFunction,
    aligned,
    as_matrix,
    enum_name,
)
from caffe_conformance.spec.contract import Array


def scale(call: LayerCall) -> list[Array]:
    param = call.message.scale_param
    factor = call.bottoms[1] if len(call.bottoms) > 1 else call.params[0]
    y = call.x * aligned(factor, call.x, param.axis)
    if param.bias_term:
        y += aligned(call.params[-1], call.x, param.axis)
    return [y]


def bias(call: LayerCall) -> list[Array]:
    offset = call.bottoms[1] if len(call.bottoms) > 1 else call.params[0]
    return [call.x + aligned(offset, call.x, call.message.bias_param.axis)]


def probabilities(scores: Array, axis: int) -> Array:
    powers = np.exp(scores - scores.max(axis, keepdims=True))
    return np.asarray(powers / powers.sum(axis, keepdims=True))


def softmax(call: LayerCall) -> list[Array]:
    return [probabilities(call.x, call.message.softmax_param.axis)]


def batch_norm(call: LayerCall) -> list[Array]:
    param, x = call.message.batch_norm_param, call.x
    stored = param.use_global_stats if param.HasField("use_global_stats") else call.phase == "TEST"
    if stored:
        # The first two blobs are running sums, and the third is their total weight.
        sums, squares, weight = call.params
        factor = 1 / weight[0] if weight[0] != 0 else 0
        y, variance = x - aligned(sums * factor, x, 1), aligned(squares * factor, x, 1)
    else:
        others = (0, *range(2, x.ndim))
        y = _centred(x, others)
        variance = (y * y).mean(others, keepdims=True)
    y /= np.sqrt(variance + param.eps)
    return [y]


def mvn(call: LayerCall) -> list[Array]:
    param = call.message.mvn_param
    rows = as_matrix(call.x, 1 if param.across_channels else 2)
    y = _centred(rows, (1,))
    if param.normalize_variance:
        y /= np.sqrt((y * y).mean(axis=1, keepdims=True)) + param.eps  # outside the root
    return [y.reshape(call.top_shapes[0])]


def _centred(x: Array, axes: tuple[int, ...]) -> Array:
    # Equal values must leave exactly 0: dividing by their spread would blow a remainder up to 1.
    return np.asarray(x - x.mean(axes, np.float64, keepdims=True).astype(np.float32))


def lrn(call: LayerCall) -> list[Array]:
    param, x = call.message.lrn_param, call.x
    size = param.local_size
    if enum_name(param, "norm_region") == "WITHIN_CHANNEL":
        squares = _neighbour_sums(_neighbour_sums(x * x, 2, size), 3, size)
        return [x * (1 + param.alpha / size**2 * squares) ** -param.beta]  # `k` is not used
    factor = _running_sums(param.k, x * x * (param.alpha / size), size // 2) ** -param.beta
    # The factor is written to the top before the bottom is read, so in place it is squared.
    return [factor * (factor if call.overwritten[0] else x)]


def _running_sums(start: float, terms: Array, reach: int) -> Array:
    """`start` plus the terms within `reach` of each channel.

    Caffe slides one sum along the channels, so an infinity spoils every channel after it.
    """
    sums, channels = np.empty_like(terms), terms.shape[1]
    total = start + terms[:, :reach].sum(axis=1)
    for channel in range(channels):
        if channel + reach < channels:
            total += terms[:, channel + reach]
        if channel > reach:
            total -= terms[:, channel - reach - 1]
        sums[:, channel] = total
    return sums


def _neighbour_sums(values: Array, axis: int, size: int) -> Array:
    """The sum of the `size` values centred on each one along `axis`, with zeros beyond the ends."""
    sums, length, before = np.zeros_like(values), values.shape[axis], (slice(None),) * axis
    for _, here, there in taps(length, length, kernel=size, stride=1, pad=size // 2):
        sums[*before, here] += values[*before, there]
    return sums


FUNCTIONS: dict[str, LayerFunction] = {
    "Bias": bias,
    "Scale": scale,
    "BatchNorm": batch_norm,
    "LRN": lrn,
    "MVN": mvn,
    "Softmax": softmax,
}
