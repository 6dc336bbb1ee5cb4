"""The forward pass of Pooling and SPP."""

from itertools import product

import numpy as np

from caffe_backends.reference.layers.windows import Tap, taps
from caffe_conformance.inference.engine.call import (
    LOWEST,
    LayerCall,
    LayerFunction,
    as_matrix,
    enum_name,
)
from caffe_conformance.net.layers.geometry import (
    Window,
    pooled_size,
    pooling_window,
    pyramid_window,
)
from caffe_conformance.spec.contract import Array, Rejected, Shape


def pooling(call: LayerCall) -> list[Array]:
    param, x = call.message.pooling_param, call.x
    method, positions = enum_name(param, "pool"), call.top_shapes[0][2:]
    window = pooling_window(param, *x.shape[2:])
    if call.overwritten[0]:  # Caffe clears the top first, and the bottom goes with it
        x = np.full_like(x, LOWEST if method == "MAX" else 0)
    y = _pool(x, method, window, positions)
    return [y, _mask(x, y, window)] if len(call.top_shapes) > 1 else [y]


def spp(call: LayerCall) -> list[Array]:
    param, sizes = call.message.spp_param, call.x.shape[2:]
    levels = []
    for level in range(param.pyramid_height):
        window = pyramid_window(level, *sizes)
        positions = tuple(pooled_size(window, axis, size) for axis, size in enumerate(sizes))
        levels.append(as_matrix(_pool(call.x, enum_name(param, "pool"), window, positions), 1))
    return [np.concatenate(levels, axis=1).reshape(call.top_shapes[0])]


def _pool(x: Array, method: str, window: Window, positions: Shape) -> Array:
    if method == "MAX":  # NaN never wins, and a window that holds nothing stays at -FLT_MAX
        return _fold(np.fmax, LOWEST, x, window, positions)
    if method == "AVE":
        height, width = (
            _spans(window, axis, x.shape[2 + axis], positions[axis]) for axis in (0, 1)
        )
        return _fold(np.add, 0, x, window, positions) / np.outer(height, width).astype(np.float32)
    raise Rejected("Caffe has no STOCHASTIC pooling on the CPU", reason="not-implemented")


def _taps(x: Array, window: Window, axis: int, positions: int) -> list[Tap]:
    size = x.shape[2 + axis]
    return list(taps(size, positions, window.kernel[axis], window.stride[axis], window.pad[axis]))


def _fold(combine: np.ufunc, start: float, x: Array, window: Window, positions: Shape) -> Array:
    """Combines the values in each window: first down its columns, then along the row left."""
    for axis, count in enumerate(positions):
        before, rest = (slice(None),) * (2 + axis), _taps(x, window, axis, count)
        if [tap.positions for tap in rest[:2]] == [slice(0, count)] * 2:  # saves two passes
            y = combine(x[*before, rest.pop(0).elements], x[*before, rest.pop(0).elements])
        else:
            y = np.full((*x.shape[: 2 + axis], count, *x.shape[3 + axis :]), start, np.float32)
        for tap in rest:
            so_far = y[*before, tap.positions]
            combine(so_far, x[*before, tap.elements], out=so_far)
        x = y
    return np.asarray(combine(start, x, out=x))


def _spans(window: Window, axis: int, size: int, positions: int) -> Array:
    """What an average divides by: the padding counts, and what overhangs the padding does not."""
    pad = window.pad[axis]
    starts = np.arange(positions) * window.stride[axis] - pad
    return np.asarray(np.minimum(starts + window.kernel[axis], size + pad) - starts)


def _mask(x: Array, maxima: Array, window: Window) -> Array:
    """Where in its plane each window's first maximum lies, or -1 if nothing beat -FLT_MAX."""
    places = np.arange(x.shape[2] * x.shape[3]).reshape(x.shape[2:])
    mask = np.full_like(maxima, -1)
    rows, columns = (_taps(x, window, axis, maxima.shape[2 + axis])[::-1] for axis in (0, 1))
    for row, column in product(rows, columns):  # backwards, so the first is written last
        here, there = (..., row.positions, column.positions), (..., row.elements, column.elements)
        np.copyto(mask[here], places[there], where=(x[there] == maxima[here]) & (x[there] > LOWEST))
    return mask


FUNCTIONS: dict[str, LayerFunction] = {"Pooling": pooling, "SPP": spp}
