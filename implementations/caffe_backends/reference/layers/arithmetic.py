"""Layers that combine blobs and parameters: products, sums, reductions and rankings."""

import numpy as np

from caffe_conformance.runtime.call import (
    LOWEST,
    LayerCall,
    aligned,
    as_indices,
    as_matrix,
    enum_name,
)
from caffe_conformance.spec.contract import Array, Unsupported


def inner_product(call: LayerCall) -> list[Array]:
    param, weights = call.message.inner_product_param, call.params[0]
    y = as_matrix(call.x, param.axis) @ (weights if param.transpose else weights.T)
    if param.bias_term:
        y += call.params[1]
    return [y.reshape(call.top_shapes[0])]


def embed(call: LayerCall) -> list[Array]:
    param = call.message.embed_param
    y = call.params[0][as_indices(call.x, param.input_dim, "index")]
    return [y + call.params[1] if param.bias_term else y]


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
            top += coefficient * _operand(call, index, top)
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


def reduction(call: LayerCall) -> list[Array]:
    param = call.message.reduction_param
    operation = enum_name(param, "operation")
    rows = as_matrix(call.x, param.axis)
    terms = np.abs(rows) if operation == "ASUM" else rows * rows if operation == "SUMSQ" else rows
    coefficient = np.float32(param.coeff) / (rows.shape[1] if operation == "MEAN" else 1)
    return [(terms.sum(axis=1) * coefficient).reshape(call.top_shapes[0])]


def argmax(call: LayerCall) -> list[Array]:
    param = call.message.argmax_param
    has_axis = param.HasField("axis")
    x, axis = (call.x, param.axis) if has_axis else (as_matrix(call.x, 1), 1)
    scores = np.moveaxis(x, axis, -1)
    rising = np.argsort(without_nan(scores, -1, param.top_k), kind="stable")
    best = rising[..., ::-1][..., : param.top_k]  # so a tie goes to the higher index
    indices, values = best.astype(np.float32), np.take_along_axis(scores, best, axis=-1)
    if has_axis:
        return [np.moveaxis(values if param.out_max_val else indices, -1, axis)]
    y = np.stack([indices, values], axis=1) if param.out_max_val else indices
    return [y.reshape(call.top_shapes[0])]


def without_nan(scores: Array, axis: int, top_k: int) -> Array:
    """Numbers that Caffe's partial sort ranks along `axis` as it ranks these scores."""
    is_nan = np.isnan(scores)
    if not is_nan.any():
        return scores
    if top_k > 1 and (is_nan.any(axis) != is_nan.all(axis)).any():
        raise Unsupported("with `top_k` above 1, the C++ library decides where NaN ranks")
    # NaN ties with everything, so the search for the best forgets all before the last NaN.
    forgotten = np.flip(np.logical_or.accumulate(np.flip(is_nan, axis), axis), axis)
    return np.where(forgotten, -np.inf, scores)
