"""caffe-windows' Flip, Insanity and Normalize."""

from collections.abc import Mapping

from caffe_conformance.export.converter.caffe.elementwise import leaky_relu
from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.ops import as_nchw, backwards, reduce
from caffe_conformance.export.converter.tensor import Tensor, op
from caffe_conformance.net.layers.forks.caffe_windows import (
    NORM_EPS,
    flipped_axes,
    is_euclidean,
    negative_slope,
)


def flip(call: ConverterCall) -> list[Tensor]:
    y = call.x
    for axis in flipped_axes(call.message.flip_param, y.rank):
        y = backwards(y, axis)
    return [y]


def insanity(call: ConverterCall) -> list[Tensor]:
    return [leaky_relu(call, negative_slope(call.message.insanity_param, call.phase))]


def normalize(call: ConverterCall) -> list[Tensor]:
    x = as_nchw(call.x)
    if is_euclidean(call.message.normalize_param):
        norms = op("Sqrt", reduce("ReduceSum", x * x, 1) + NORM_EPS)
    else:
        norms = reduce("ReduceSum", op("Abs", x), 1) + NORM_EPS
    return [x / norms, norms][: len(call.top_shapes)]


CONVERTERS: Mapping[str, Converter] = {"Flip": flip, "Insanity": insanity, "Normalize": normalize}
