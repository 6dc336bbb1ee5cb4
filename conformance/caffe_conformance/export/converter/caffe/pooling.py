"""Pooling, and the spatial pyramid that is made of it.

ONNX's `ceil_mode` is never used, since runtimes disagree on its last window and on that window's
divisor. Rounding up is the same as rounding down after more padding at the far end.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from caffe_conformance.export.converter.call import Converter, ConverterCall, fixed
from caffe_conformance.export.converter.extremes import Extremes
from caffe_conformance.export.converter.ops import (
    as_matrix,
    concat,
    expand,
    pad,
    size,
    sizes,
    to,
    where,
)
from caffe_conformance.export.converter.tensor import (
    FLOAT,
    Tensor,
    constant,
    op,
    values_and_indices,
)
from caffe_conformance.inference.engine.call import LOWEST, enum_name
from caffe_conformance.net.layers.geometry import (
    Window,
    pooled_size,
    pooling_window,
    pyramid_window,
    rounds_down,
)
from caffe_conformance.spec.contract import Rejected

_Pair = tuple[int, ...]

# ONNX Runtime 1.19 folds a padding of +0 into the pooling. It then does not count that padding,
# and refuses it if it is as long as the kernel.
_UNFOLDED_ZERO = -0.0


def pooling(call: ConverterCall, *, adds_windows: bool = False) -> list[Tensor]:
    settings = call.message.pooling_param
    method, x = _method_and_bottom(call, settings)
    if call.overwritten[0]:  # Caffe clears the top first, and the bottom goes with it
        x = expand(constant(LOWEST if method == "MAX" else 0), *sizes(x)).with_shape(x.shape)
    masked = len(call.top_shapes) > 1
    if settings.global_pooling and not masked and not adds_windows:
        return [op("GlobalMaxPool" if method == "MAX" else "GlobalAveragePool", x)]
    plane = (1, 1)
    if settings.global_pooling:
        plane = _plane(x, "this global pooling needs a window of one size")
    window = pooling_window(settings, *plane, adds_windows=adds_windows)
    after = _far_padding(x, window, floor=rounds_down(settings))
    return _maxima_and_mask(x, window, after) if masked else [_pool(x, method, window, after)]


def spp(call: ConverterCall) -> list[Tensor]:
    settings = call.message.spp_param
    method, x = _method_and_bottom(call, settings)
    whole = op("GlobalMaxPool" if method == "MAX" else "GlobalAveragePool", x)
    if settings.pyramid_height == 1:
        return [whole]
    plane = _plane(x, "its windows are sized by its bottom, and ONNX's windows have one size")
    levels = [whole.with_shape((*x.shape[:2], 1, 1))]
    for level in range(1, settings.pyramid_height):
        window = pyramid_window(level, *plane)
        bins = (pooled_size(window, axis, length) for axis, length in enumerate(plane))
        pooled = _pool(x, method, window, _far_padding(x, window, floor=False))
        levels.append(pooled.with_shape((*x.shape[:2], *bins)))
    return [concat([as_matrix(level, 1) for level in levels], 1)]


def _method_and_bottom(call: ConverterCall, settings: Any) -> tuple[str, Tensor]:
    if (method := enum_name(settings, "pool")) == "STOCHASTIC":
        raise Rejected("Caffe has no STOCHASTIC pooling on the CPU", reason="not-implemented")
    if method == "MAX" and call.extremes & (Extremes.FROM_INPUT | Extremes.FROM_LAYER):
        # Caffe starts each maximum at -FLT_MAX, which neither NaN nor minus infinity beats.
        return method, where(call.x > LOWEST, call.x, LOWEST).with_shape(call.x.shape)
    return method, call.x


def _plane(x: Tensor, why: str) -> tuple[int, int]:
    return fixed(x.shape[2], why), fixed(x.shape[3], why)


def _far_padding(x: Tensor, window: Window, *, floor: bool) -> _Pair:
    """The padding after each axis with which rounding down gives Caffe's windows."""
    after = []
    for axis, length in enumerate(x.shape[2:]):
        kernel, stride, before = window.kernel[axis], window.stride[axis], window.pad[axis]
        surplus = window.surplus * stride
        if floor and not surplus:
            after.append(before)
        elif length is not None:
            last_start = (pooled_size(window, axis, length, floor=floor) - 1) * stride - before
            needed = last_start + kernel - length
            after.append(before if needed <= before < needed + stride else max(needed, 0))
        else:
            needed = before + surplus + (0 if floor else stride - 1)
            # With any padding, Caffe drops a window that would start in the padding.
            after.append(min(needed, kernel - 1) if any(window.pad) else needed)
    return tuple(after)


def _has_empty_windows(window: Window, after: _Pair) -> bool:
    """A stride beyond the kernel can carry the last window past the end, which ONNX forbids."""
    return any(far >= kernel for far, kernel in zip(after, window.kernel, strict=True))


def _attributes(window: Window, before: _Pair, after: _Pair) -> dict[str, Any]:
    return {"kernel_shape": window.kernel, "strides": window.stride, "pads": (*before, *after)}


def _pool(x: Tensor, method: str, window: Window, after: _Pair) -> Tensor:
    if method == "AVE":
        return _averages(x, window, after)
    if _has_empty_windows(window, after):
        x, after = pad(x, (0, 0, 0, 0), (0, 0, *after), LOWEST), (0, 0)
    return op("MaxPool", x, **_attributes(window, window.pad, after))


def _averages(x: Tensor, window: Window, after: _Pair) -> Tensor:
    """Caffe's divisor counts the padding, and not what overhangs the padding."""
    if _has_empty_windows(window, after):
        return _averages_with_empty_windows(x, window, after)
    overhang = tuple(max(0, far - near) for far, near in zip(after, window.pad, strict=True))
    if not any(overhang):
        return op("AveragePool", x, count_include_pad=1, **_attributes(window, window.pad, after))
    counted = (far - over for far, over in zip(after, overhang, strict=True))
    padded = pad(x, (0, 0, *window.pad), (0, 0, *counted), _UNFOLDED_ZERO)
    return op("AveragePool", padded, count_include_pad=0, **_attributes(window, (0, 0), overhang))


def _averages_with_empty_windows(x: Tensor, window: Window, after: _Pair) -> Tensor:
    plane = _plane(x, "some sizes leave its last window empty")
    shares = []
    for axis, length in enumerate(plane):
        starts = np.arange(pooled_size(window, axis, length)) * window.stride[axis]
        shares.append(np.minimum(length - starts, window.kernel[axis]) / window.kernel[axis])
    padded = pad(x, (0, 0, 0, 0), (0, 0, *after), _UNFOLDED_ZERO)
    means = op("AveragePool", padded, **_attributes(window, (0, 0), (0, 0)))
    return means / constant(np.outer(*shares), role="divisors")


def _maxima_and_mask(x: Tensor, window: Window, after: _Pair) -> list[Tensor]:
    """The mask holds the place in its plane of each first maximum, or -1 if there is none."""
    height, width = size(x, 2), size(x, 3)
    below, right = after if _has_empty_windows(window, after) else (0, 0)
    padded = pad(x, (0, 0, 0, 0), (0, 0, below, right), LOWEST)
    attributes = _attributes(window, window.pad, (after[0] - below, after[1] - right))
    # With indices, OpenCV's MaxPool gives 0 for a window of -FLT_MAX. So the values have their own.
    maxima = op("MaxPool", padded, **attributes)
    _, places = values_and_indices("MaxPool", padded, **attributes)
    places = op("Mod", places, (height + below) * (width + right))
    if right:
        places = places - places // (width + right) * right
    return [maxima, where(maxima > LOWEST, to(places, FLOAT), -1)]


CONVERTERS: Mapping[str, Converter] = {"Pooling": pooling, "SPP": spp}
