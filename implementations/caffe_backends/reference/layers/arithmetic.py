"""Layers that combine blobs and parameters: products, sums, reductions and rankings."""

import numpy as np

from caffe_backends.reference.layers.step import (
    LOWEST,
    Step,
    aligned,
    as_indices,
    as_matrix,
    enum_name,
)
from caffe_conformance.spec.contract import Array, Unsupported


def inner_product(step: Step) -> list[Array]:
    param, weights = step.message.inner_product_param, step.params[0]
    y = as_matrix(step.x, param.axis) @ (weights if param.transpose else weights.T)
    if param.bias_term:
        y += step.params[1]
    return [y.reshape(step.top_shapes[0])]


def embed(step: Step) -> list[Array]:
    param = step.message.embed_param
    y = step.params[0][as_indices(step.x, param.input_dim, "index")]
    return [y + step.params[1] if param.bias_term else y]


def scale(step: Step) -> list[Array]:
    param = step.message.scale_param
    factor = step.bottoms[1] if len(step.bottoms) > 1 else step.params[0]
    y = step.x * aligned(factor, step.x, param.axis)
    if param.bias_term:
        y += aligned(step.params[-1], step.x, param.axis)
    return [y]


def bias(step: Step) -> list[Array]:
    offset = step.bottoms[1] if len(step.bottoms) > 1 else step.params[0]
    return [step.x + aligned(offset, step.x, step.message.bias_param.axis)]


def eltwise(step: Step) -> list[Array]:
    """Caffe accumulates in the top, so a bottom in the same memory reads as the result so far."""
    operation = enum_name(step.message.eltwise_param, "operation")
    return [{"SUM": _sum, "PROD": _product, "MAX": _maximum}[operation](step)]


def _operand(step: Step, index: int, top: Array) -> Array:
    return top if step.overwritten[index] else step.bottoms[index]


def _sum(step: Step) -> Array:
    coefficients = step.message.eltwise_param.coeff or [1] * len(step.bottoms)
    top = np.zeros_like(step.x)
    for index, coefficient in enumerate(coefficients):
        if coefficient != 0:  # BLAS skips the term, NaN or not
            top += coefficient * _operand(step, index, top)
    return top


def _product(step: Step) -> Array:
    top: Array = step.x * step.bottoms[1]
    for index in range(2, len(step.bottoms)):
        top = top * _operand(step, index, top)
    return top


def _maximum(step: Step) -> Array:
    top = np.full_like(step.x, LOWEST)
    first, second = _operand(step, 0, top), _operand(step, 1, top)
    top = np.where(first > second, first, second)  # so NaN survives only from the second bottom
    for index in range(2, len(step.bottoms)):
        rival = _operand(step, index, top)
        top = np.where(rival > top, rival, top)
    return top


def reduction(step: Step) -> list[Array]:
    param = step.message.reduction_param
    operation = enum_name(param, "operation")
    rows = as_matrix(step.x, param.axis)
    terms = np.abs(rows) if operation == "ASUM" else rows * rows if operation == "SUMSQ" else rows
    coefficient = np.float32(param.coeff) / (rows.shape[1] if operation == "MEAN" else 1)
    return [(terms.sum(axis=1) * coefficient).reshape(step.top_shapes[0])]


def argmax(step: Step) -> list[Array]:
    param = step.message.argmax_param
    has_axis = param.HasField("axis")
    x, axis = (step.x, param.axis) if has_axis else (as_matrix(step.x, 1), 1)
    scores = np.moveaxis(x, axis, -1)
    rising = np.argsort(without_nan(scores, -1, param.top_k), kind="stable")
    best = rising[..., ::-1][..., : param.top_k]  # so a tie goes to the higher index
    indices, values = best.astype(np.float32), np.take_along_axis(scores, best, axis=-1)
    if has_axis:
        return [np.moveaxis(values if param.out_max_val else indices, -1, axis)]
    y = np.stack([indices, values], axis=1) if param.out_max_val else indices
    return [y.reshape(step.top_shapes[0])]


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
