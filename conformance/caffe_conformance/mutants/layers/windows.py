"""Mistakes in convolution, pooling and the normalisations."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.layers.geometry import pooling_window
from caffe_conformance.mutants.layers.builders import (
    Wrong,
    computes,
    defaults,
    edited,
    edits,
    gives,
    ignores,
    misreads,
    reads,
)
from caffe_conformance.mutants.rewriting import each_layer, setting, swapped_halves, without
from caffe_conformance.runtime.call import LayerCall, LayerFunction
from caffe_conformance.spec.contract import Array

_LOWEST = np.finfo(np.float32).min


def _flipped(_: LayerCall, weights: Array) -> Array:
    return np.flip(weights, tuple(range(2, weights.ndim)))


def _transposed(first: int, second: int) -> Callable[[LayerCall, Array], Array]:
    return lambda _, w: w.swapaxes(first, second).reshape(w.shape) if w.ndim > 3 else w


def _interleaved(step: LayerCall, blob: Array) -> Array:
    """Channel `c` goes to group `c % G`."""
    order = np.arange(blob.shape[1]).reshape(-1, step.message.convolution_param.group).T
    return blob[:, order.reshape(-1)] if step.message.convolution_param.axis == 1 else blob


def _first_group_only(step: LayerCall, x: Array) -> Array:
    param = step.message.convolution_param
    return np.concatenate([np.split(x, param.group, param.axis)[0]] * param.group, param.axis)


def _pads_with_edge(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
    pads = step.message.convolution_param.pad
    if len(pads) != 1 or step.x.ndim != 4:
        return right(step)
    widths = [(0, 0)] * 2 + [(pads[0], pads[0])] * 2
    padded = [np.pad(bottom, widths, "edge") for bottom in step.bottoms]
    return right(replace(edited(step, without("pad")), bottoms=padded))


def _when(method: str, wrong: Wrong) -> Wrong:
    def tops(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
        param = step.message.pooling_param
        return wrong(step, right) if param.pool == getattr(param, method) else right(step)

    return tops


def _share_inside(step: LayerCall, right: LayerFunction) -> Array:
    """The part of each average's divisor that lies in the input."""
    ones = replace(edited(step, setting(pool="AVE")), bottoms=[np.ones_like(step.x)])
    return right(replace(ones, top_shapes=step.top_shapes[:1], overwritten=[False]))[0]


def _divides_by_inside(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
    return [right(step)[0] / _share_inside(step, right)]


def _divides_by_kernel(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
    y, window = right(step)[0], pooling_window(step.message.pooling_param, *step.x.shape[2:])
    for axis, size in enumerate(step.x.shape[2:]):
        starts = np.arange(y.shape[2 + axis]) * window.stride[axis] - window.pad[axis]
        share = np.minimum(1, (size + window.pad[axis] - starts) / window.kernel[axis])
        y = y * share.reshape((-1, 1)[: 2 - axis])
    return [y]


def _padding_is_zero(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
    y, *rest = right(step)
    return [np.where(_share_inside(step, right) < 1, np.maximum(y, 0), y), *rest]


def _mask(wrong: Callable[[LayerCall, Array], Array]) -> Wrong:
    def tops(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
        y, *masks = right(step)
        return [y, *(wrong(step, mask) for mask in masks)]

    return tops


def _last_of_equals(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
    rising = step.x + 1e-5 * np.arange(step.x.size, dtype=np.float32).reshape(step.x.shape)
    return [right(step)[0], *right(replace(step, bottoms=[rising]))[1:]]


def _plane_starts(step: LayerCall) -> Array:
    samples, channels, height, width = step.x.shape
    return np.arange(samples * channels).reshape(samples, channels, 1, 1) * int(height * width)


def _levels_within_channels(step: LayerCall, y: Array) -> Array:
    samples, channels = step.x.shape[:2]
    parts = np.split(y.reshape(samples, -1), [channels], axis=1)
    return np.dstack(
        [part.reshape(samples, channels, part.shape[1] // channels) for part in parts]
    ).reshape(y.shape)


def _alpha_times(factor: Callable[[LayerCall], float], region: str) -> Wrong:
    def tops(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
        param = step.message.lrn_param
        scaled = edited(step, setting(alpha=param.alpha * factor(param)))
        return right(scaled if param.norm_region == getattr(param, region) else step)

    return tops


def _within_uses_k(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
    param = step.message.lrn_param
    if param.norm_region != param.WITHIN_CHANNEL:
        return right(step)
    return [right(edited(step, setting(alpha=param.alpha / param.k)))[0] * param.k**-param.beta]


def _uses_batch(step: LayerCall) -> bool:
    param = step.message.batch_norm_param
    return not (
        param.use_global_stats if param.HasField("use_global_stats") else step.phase == "TEST"
    )


def _unbiased(count: Callable[[LayerCall], int]) -> Callable[[LayerCall, Array], Array]:
    return lambda step, y: y * np.sqrt(1 - 1 / count(step))


def _per_sample(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
    return [np.concatenate([right(replace(step, bottoms=[x[None]]))[0] for x in step.x])]


def _eps_under_root(step: LayerCall, right: LayerFunction) -> Sequence[Array]:
    param = step.message.mvn_param
    centred = right(edited(step, setting(normalize_variance=False)))[0]
    variance = (centred**2).mean((1, 2, 3) if param.across_channels else (2, 3), keepdims=True)
    return [centred / np.sqrt(variance + param.eps) if param.normalize_variance else centred]


def _softmax_over(
    shift: Callable[[Array], Array], flat: bool = False
) -> Callable[[LayerCall, Array], Array]:
    def softmax(step: LayerCall, _: Array) -> Array:
        axis = step.message.softmax_param.axis % step.x.ndim
        powers = np.exp(step.x - shift(step.x))
        return np.asarray(
            powers / powers.sum(tuple(range(axis, step.x.ndim)) if flat else axis, keepdims=True)
        )

    return softmax


MUTANTS = (
    reads("LAY-CONV", "flips the kernel", "Convolution", "params", 0, _flipped),
    reads("LAY-CONV", "transposes the kernel", "Convolution", "params", 0, _transposed(2, 3)),
    reads("LAY-CONV", "reads weights as (in, out)", "Convolution", "params", 0, _transposed(0, 1)),
    reads("LAY-CONV", "drops the bias", "Convolution", "params", 1, lambda _, bias: bias * 0),
    computes(
        "LAY-CONV",
        "gives every top from the first bottom",
        "Convolution",
        lambda s, right: [right(s)[0]] * len(s.bottoms),
    ),
    gives(
        "LAY-CONV", "keeps its sums in float16", "Convolution", lambda _, y: y.astype(np.float16)
    ),
    *ignores("LAY-CONV-WINDOW", "Convolution", "dilation pad stride"),
    edits("LAY-CONV-WINDOW", "ignores pad_h and pad_w", "Convolution", without("pad_h", "pad_w")),
    edits(
        "LAY-CONV-WINDOW",
        "reads strides width first",
        "Convolution",
        setting(stride=lambda p: p.stride[::-1]),
    ),
    edits(
        "LAY-CONV-WINDOW",
        "dilates every axis as the first",
        "Convolution",
        setting(dilation=lambda p: p.dilation[:1]),
    ),
    computes("LAY-CONV-WINDOW", "pads with the edge", "Convolution", _pads_with_edge),
    reads(
        "LAY-CONV-GROUP",
        "deals channels out to the groups",
        "Convolution",
        "bottoms",
        0,
        _interleaved,
    ),
    reads(
        "LAY-CONV-GROUP",
        "gives every group the first inputs",
        "Convolution",
        "bottoms",
        0,
        _first_group_only,
    ),
    misreads("LAY-CONV-AXES", "ignores axis", each_layer(without("axis"), "Convolution")),
    reads(
        "LAY-CONV-AXES",
        "flips the depth of a 3-D kernel",
        "Convolution",
        "params",
        0,
        lambda _, w: w[:, :, ::-1] if w.ndim == 5 else w,
    ),
    reads("LAY-DECONV", "flips the kernel", "Deconvolution", "params", 0, _flipped),
    reads(
        "LAY-DECONV", "reads weights as (out, in)", "Deconvolution", "params", 0, _transposed(0, 1)
    ),
    reads("LAY-DECONV", "drops the bias", "Deconvolution", "params", 1, lambda _, bias: bias * 0),
    reads(
        "LAY-DECONV",
        "gives every group the first inputs",
        "Deconvolution",
        "bottoms",
        0,
        _first_group_only,
    ),
    *ignores("LAY-DECONV", "Deconvolution", "dilation pad"),
    gives(
        "LAY-IM2COL",
        "runs over channels fastest",
        "Im2col",
        lambda s, y: (
            y.reshape(len(y), s.x.shape[1], -1, *y.shape[2:]).swapaxes(1, 2).reshape(y.shape)
            if s.message.convolution_param.axis == 1
            else y
        ),
    ),
    *ignores("LAY-IM2COL", "Im2col", "dilation pad"),
    *ignores("LAY-POOL-WINDOW", "Pooling", "pad stride"),
    edits("LAY-POOL-WINDOW", "swaps _h and _w", "Pooling", swapped_halves),
    *defaults("LAY-POOL-MAX", "Pooling", pool="AVE"),
    computes("LAY-POOL-MAX", "pads with 0", "Pooling", _when("MAX", _padding_is_zero)),
    computes(
        "LAY-POOL-MAX",
        "starts from 0",
        "Pooling",
        _when("MAX", lambda s, right: [np.maximum(top, 0) for top in right(s)]),
    ),
    gives(
        "LAY-POOL-MAX",
        "gives 0 for an empty window",
        "Pooling",
        lambda _, y: np.where(y == _LOWEST, 0, y),
    ),
    gives(
        "LAY-POOL-MAX",
        "starts from -inf",
        "Pooling",
        lambda _, y: np.where(y == _LOWEST, -np.inf, y),
    ),
    reads(
        "LAY-POOL-MAX",
        "lets NaN win",
        "Pooling",
        "bottoms",
        0,
        lambda _, x: np.where(np.isnan(x), np.inf, x),
    ),
    computes("LAY-POOL-MASK", "takes the last of equal values", "Pooling", _last_of_equals),
    computes(
        "LAY-POOL-MASK",
        "counts from the start of the blob",
        "Pooling",
        _mask(lambda s, mask: mask + _plane_starts(s)),
    ),
    computes(
        "LAY-POOL-MASK",
        "steps rows by the height",
        "Pooling",
        _mask(lambda s, mask: mask + mask // s.x.shape[3] * (s.x.shape[2] - s.x.shape[3])),
    ),
    computes(
        "LAY-POOL-AVE", "leaves the padding uncounted", "Pooling", _when("AVE", _divides_by_inside)
    ),
    computes(
        "LAY-POOL-AVE",
        "always divides by the whole kernel",
        "Pooling",
        _when("AVE", _divides_by_kernel),
    ),
    *ignores("LAY-SPP", "SPP", "pool"),
    gives("LAY-SPP", "joins the levels within each channel", "SPP", _levels_within_channels),
    *ignores("LAY-LRN-ACROSS", "LRN", "k alpha beta local_size"),
    *defaults("LAY-LRN-ACROSS", "LRN", alpha=1e-4, beta=0.5, k=2, local_size=3),
    computes(
        "LAY-LRN-ACROSS",
        "does not divide alpha",
        "LRN",
        _alpha_times(lambda p: p.local_size, "ACROSS_CHANNELS"),
    ),
    *ignores("LAY-LRN-WITHIN", "LRN", "norm_region"),
    computes(
        "LAY-LRN-WITHIN",
        "divides alpha by the side",
        "LRN",
        _alpha_times(lambda p: p.local_size, "WITHIN_CHANNEL"),
    ),
    computes("LAY-LRN-WITHIN", "uses k", "LRN", _within_uses_k),
    reads(
        "LAY-BATCHNORM",
        "ignores the third blob",
        "BatchNorm",
        "params",
        2,
        lambda _, f: np.ones_like(f),
    ),
    reads(
        "LAY-BATCHNORM",
        "multiplies by the third blob",
        "BatchNorm",
        "params",
        2,
        lambda _, f: np.where(f, 1 / f, 0),
    ),
    reads(
        "LAY-BATCHNORM",
        "reads a third blob of 0 as 1",
        "BatchNorm",
        "params",
        2,
        lambda _, f: np.where(f, f, 1),
    ),
    *ignores("LAY-BATCHNORM", "BatchNorm", "eps"),
    *defaults("LAY-BATCHNORM", "BatchNorm", eps=1e-3),
    edits(
        "LAY-BATCHNORM",
        "adds no eps by default",
        "BatchNorm",
        setting(eps=lambda p: p.eps * p.HasField("eps")),
    ),
    *ignores("LAY-BATCHNORM-BATCH", "BatchNorm", "use_global_stats"),
    *defaults("LAY-BATCHNORM-BATCH", "BatchNorm", use_global_stats=True),
    gives(
        "LAY-BATCHNORM-BATCH",
        "divides by one less",
        "BatchNorm",
        lambda s, y: _unbiased(lambda _: y.size // y.shape[1])(s, y) if _uses_batch(s) else y,
    ),
    computes("LAY-BATCHNORM-BATCH", "normalises each sample alone", "BatchNorm", _per_sample),
    *ignores("LAY-MVN", "MVN", "eps across_channels normalize_variance"),
    computes("LAY-MVN", "adds eps under the root", "MVN", _eps_under_root),
    *ignores("LAY-SOFTMAX", "Softmax", "axis"),
    *defaults("LAY-SOFTMAX", "Softmax", axis=-1),
    gives(
        "LAY-SOFTMAX", "flattens the axes from axis on", "Softmax", _softmax_over(np.max, flat=True)
    ),
    gives("LAY-SOFTMAX", "subtracts no maximum", "Softmax", _softmax_over(np.zeros_like)),
    gives("LAY-SOFTMAX", "subtracts the whole blob's maximum", "Softmax", _softmax_over(np.max)),
)
