"""Xilinx's BatchNorm, GSTiling, Reorg and DeephiResize."""

import numpy as np

from caffe_backends.reference.layers.forks.common import as_nchw, batch_statistics
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction, aligned, enum_name
from caffe_conformance.net.layers.caffe.normalisation import has_stored_statistics
from caffe_conformance.net.layers.forks.xilinx import nearest_sources, require_whole_blocks
from caffe_conformance.spec.contract import Array, Rejected


def batch_norm(call: LayerCall) -> list[Array]:
    """The fifth blob is never read."""
    param, x = call.message.batch_norm_param, call.x if call.x.ndim > 1 else call.x[:, None]
    scale, bias, mean, variance = (aligned(blob, x, 1) for blob in call.params[:4])
    if not has_stored_statistics(param, call.phase):
        mean, variance = batch_statistics(x)
    y = x - mean
    y *= scale / np.sqrt(variance + np.float32(param.eps))
    y += bias
    return [y.reshape(call.x.shape)]


def gs_tiling(call: LayerCall) -> list[Array]:
    param = call.message.gs_tiling_param
    move = depth_to_space if param.reverse else space_to_depth
    return [move(as_nchw(call.x), param.stride)]


def reorg(call: LayerCall) -> list[Array]:
    """Darknet's shuffle moves the blocks of one tall, wide plane that holds the whole image."""
    param, x = call.message.reorg_param, as_nchw(call.x)
    require_whole_blocks(param, x.shape)
    if param.reverse:
        return [depth_to_space(x, param.stride)]
    plane = x.reshape(len(x), 1, -1, x.shape[3] * param.stride)
    return [space_to_depth(plane, param.stride).reshape(call.top_shapes[0])]


def space_to_depth(x: Array, stride: int) -> Array:
    images, channels, height, width = x.shape
    plane = (height // stride, width // stride)
    blocks = x.reshape(images, channels, plane[0], stride, plane[1], stride)
    return blocks.transpose(0, 3, 5, 1, 2, 4).reshape(images, channels * stride**2, *plane)


def depth_to_space(x: Array, stride: int) -> Array:
    images, channels, height, width = x.shape
    depth = channels // stride**2
    blocks = x.reshape(images, stride, stride, depth, height, width)
    return blocks.transpose(0, 3, 4, 1, 5, 2).reshape(
        images, depth, height * stride, width * stride
    )


def deephi_resize(call: LayerCall) -> list[Array]:
    x, top = as_nchw(call.x), call.top_shapes[0]
    if 0 in (*x.shape[2:], *top[2:]):
        raise Rejected("OpenCV cannot resize from or to an empty plane", reason="empty-blob")
    for axis in (2, 3):
        if enum_name(call.message.deephi_resize_param, "resize_type") == "NEAREST":
            x = x.take(nearest_sources(x.shape[axis], top[axis]), axis)
        elif x.shape[axis] != top[axis]:
            x = _interpolated(x, axis, top[axis])
    return [x]


def _interpolated(x: Array, axis: int, outputs: int) -> Array:
    size = x.shape[axis]
    places = ((np.arange(outputs) + 0.5) * size / outputs - 0.5).clip(0, size - 1)
    before = places.astype(np.intp)
    weight = aligned((places - before).astype(np.float32), x, axis)
    after = np.minimum(before + 1, size - 1)
    return np.asarray((1 - weight) * x.take(before, axis) + weight * x.take(after, axis))


FUNCTIONS: dict[str, LayerFunction] = {
    "BatchNorm": batch_norm,
    "GSTiling": gs_tiling,
    "Reorg": reorg,
    "DeephiResize": deephi_resize,
}
