"""Convolution, Deconvolution and Im2col."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from caffe_conformance.export.converter.call import Converter, ConverterCall, fixed
from caffe_conformance.export.converter.ops import Size, product, reshape, size, sizes, vector
from caffe_conformance.export.converter.tensor import Tensor, constant, op
from caffe_conformance.net.layers.geometry import Window, canonical_axis, convolution_window
from caffe_conformance.spec.contract import Shape, Unsupported

# On a bottom of more windows than this, padding would cost more than it is likely to be used.
_FEW_WINDOWS = 8


def convolution(call: ConverterCall) -> list[Tensor]:
    return [_apply(call, index, "Conv") for index in range(len(call.bottoms))]


def deconvolution(call: ConverterCall) -> list[Tensor]:
    return [_apply(call, index, "ConvTranspose") for index in range(len(call.bottoms))]


def im2col(call: ConverterCall) -> list[Tensor]:
    """A convolution whose kernels each pick one offset of the window."""
    axis, window = _geometry(call)
    channels = fixed(call.x.shape[axis], "it copies each channel with a filter of its own")
    picks = np.eye(math.prod(window.kernel), dtype=np.float32)
    filters = np.tile(picks, (channels, 1)).reshape(-1, 1, *window.kernel)
    params = [constant(filters, role="offsets")]
    return [_slide(call, 0, "Conv", params, channels)]


def _geometry(call: ConverterCall) -> tuple[int, Window]:
    settings = call.message.convolution_param
    axis = canonical_axis(settings.axis, call.x.rank)
    return axis, convolution_window(settings, call.x.rank - axis - 1)


def _apply(call: ConverterCall, index: int, op_type: str) -> Tensor:
    settings = call.message.convolution_param
    if call.overwritten[index] and _geometry(call)[1].is_pointwise:
        raise Unsupported("in place, Caffe's BLAS overwrites its input while it reads it")
    params = [call.param(0, "weights"), *([call.param(1, "bias")] if settings.bias_term else [])]
    return _slide(call, index, op_type, params, settings.group)


def _slide(
    call: ConverterCall, index: int, op_type: str, params: list[Tensor], group: int
) -> Tensor:
    """ONNX wants one axis before the channels, and at least one after."""
    x, top = call.bottoms[index], call.top_shapes[index]
    axis, window = _geometry(call)
    if op_type == "Conv":
        x = padded_to_fit(x, call.declared[index], window)
    if axis == 1 and window.kernel:
        return windowed(op_type, x, params, window, group)
    lengths, added = sizes(x), () if window.kernel else (1, 1)
    if added:
        window = replace(window, kernel=added, stride=added, pad=(0, 0), dilation=added)
        params = [reshape(params[0], *sizes(params[0]), *added), *params[1:]]
    images = reshape(x, product(lengths[:axis]), *lengths[axis:], *added)
    y = windowed(op_type, images, params, window, group)
    y = y.with_shape((images.shape[0], *top[axis:], *added))
    return reshape(y, *lengths[:axis], *sizes(y)[1 : y.rank - len(added)])


def padded_to_fit(x: Tensor, declared: Shape, window: Window) -> Tensor:
    """Zeros at the far end of a free axis, at the sizes where the window almost fits it."""
    after: list[Size] = [0] * x.rank
    for at, axis in enumerate(range(x.rank - len(window.kernel), x.rank)):
        least, stride = -window.slack(at, 0), window.stride[at]
        is_small = declared[axis] < _FEW_WINDOWS * window.extent(at)
        if x.shape[axis] is None and least > 1 and stride > 1 and is_small:
            after[axis] = op("Min", op("Max", least - size(x, axis), 0), stride - 1)
    if all(isinstance(each, int) for each in after):
        return x
    return op("Pad", x, vector(*(0,) * x.rank, *after)).with_shape(x.shape)


def windowed(op_type: str, x: Tensor, params: list[Tensor], window: Window, group: int) -> Tensor:
    if min(window.pad) < 0 or min(window.stride) <= 0:
        raise Unsupported("ONNX has no negative `pad`, and no `stride` below 1")
    after = list(window.pad)
    for axis, length in enumerate(x.shape[2:]):
        if op_type == "Conv" and length is not None:
            # A window that almost fits still gives Caffe one output, as if over more zeros.
            after[axis] += max(0, -window.slack(axis, length))
    return op(
        op_type,
        x,
        *params,
        kernel_shape=window.kernel,
        strides=window.stride,
        pads=(*window.pad, *after),
        dilations=window.dilation,
        group=group,
    )


CONVERTERS: Mapping[str, Converter] = {
    "Convolution": convolution,
    "Deconvolution": deconvolution,
    "Im2col": im2col,
}
