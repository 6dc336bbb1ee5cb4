"""The SSD fork's layers."""

from collections.abc import Mapping

from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.forks.detection_output import detection_output
from caffe_conformance.export.converter.ops import (
    Size,
    aligned,
    as_float,
    as_nchw,
    concat,
    count_up,
    expand,
    reduce,
    reshape,
    sizes,
    transpose,
)
from caffe_conformance.export.converter.tensor import Tensor, constant, op
from caffe_conformance.inference.engine.sampling import centred_priors
from caffe_conformance.net.layers.forks.ssd import permutation
from caffe_conformance.net.layers.geometry import has_pair
from caffe_conformance.spec.contract import Array, Rejected

_DEFAULT_VARIANCE = 0.1


def permute(call: ConverterCall) -> list[Tensor]:
    return [transpose(call.x, *permutation(call.message.permute_param, call.x.rank))]


def normalize(call: ConverterCall) -> list[Tensor]:
    settings, x = call.message.norm_param, call.x
    axes = range(1, x.rank) if settings.across_spatial else (1,)
    norms = op("Sqrt", reduce("ReduceSum", x * x, *axes) + settings.eps)
    return [x / norms * aligned(reshape(call.param(0, "scale"), -1), x, 1)]


def prior_box(call: ConverterCall) -> list[Tensor]:
    return tiled_priors(call, centred_priors(call.message.prior_box_param))


def tiled_priors(call: ConverterCall, priors: Array, shifts: Array | None = None) -> list[Tensor]:
    """A constant, unless the height and width are free."""
    settings = call.message.prior_box_param
    rows, columns = sizes(as_nchw(call.x))[2:]
    image = [as_float(side) for side in _image_size(call)]
    steps = [image[0] / as_float(rows), image[1] / as_float(columns)]
    if has_pair(settings, "step") or settings.HasField("step"):
        steps = [constant(side or settings.step) for side in (settings.step_h, settings.step_w)]
    ys = reshape((count_up(rows) + settings.offset) * steps[0], rows, 1, 1, 1)
    xs = reshape((count_up(columns) + settings.offset) * steps[1], 1, columns, 1, 1)
    if shifts is not None:
        xs, ys = xs + constant(shifts[:, :1]) * steps[1], ys + constant(shifts[:, 1:]) * steps[0]
    corners = [
        (centres + constant(priors[:, edge, None])) / side
        for edge, (centres, side) in enumerate([(xs, image[1]), (ys, image[0])] * 2)
    ]
    grid = (rows, columns, len(priors))
    boxes = concat([expand(corner, *grid, 1) for corner in corners], 3)
    if settings.clip:
        boxes = op("Clip", boxes, 0, 1)
    variances = expand(constant(list(settings.variance) or [_DEFAULT_VARIANCE]), *grid, 4)
    return [reshape(concat([boxes, variances], 0), 1, 2, -1)]


def _image_size(call: ConverterCall) -> list[Size]:
    settings = call.message.prior_box_param
    if has_pair(settings, "img") or settings.HasField("img_size"):
        return [side or settings.img_size for side in (settings.img_h, settings.img_w)]
    if len(call.bottoms) < 2:
        raise Rejected(
            "it has neither `img_size` nor an image as its second bottom", reason="image"
        )
    return sizes(as_nchw(call.bottoms[1]))[2:]


CONVERTERS: Mapping[str, Converter] = {
    "DetectionOutput": detection_output,
    "Normalize": normalize,
    "Permute": permute,
    "PriorBox": prior_box,
}
