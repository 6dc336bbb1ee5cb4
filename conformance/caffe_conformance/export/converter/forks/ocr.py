"""caffe_ocr's CTCGreedyDecoder and DenseBlock."""

from collections.abc import Mapping

from caffe_conformance.export.converter.caffe.normalisation import normalised, scaled_by_channel
from caffe_conformance.export.converter.call import Converter, ConverterCall, fixed
from caffe_conformance.export.converter.forks import ctpn
from caffe_conformance.export.converter.ops import (
    as_float,
    concat,
    count_up,
    cut,
    equal,
    pad,
    product,
    reshape,
    sizes,
    to,
    transpose,
    vector,
)
from caffe_conformance.export.converter.tensor import (
    FLOAT,
    INT,
    Tensor,
    constant,
    op,
    values_and_indices,
)
from caffe_conformance.net.layers.forks.dense_block import EPS, transitions
from caffe_conformance.net.layers.forks.ocr import blank_of, require_decodable, scores_labels
from caffe_conformance.spec.contract import Unsupported


def ctc_greedy_decoder(call: ConverterCall) -> list[Tensor]:
    if scores_labels(call.message):
        raise Unsupported("with labels it is a score: losses and scores are no part of a model")
    require_decodable(call.message, call.x.rank)
    x, (steps, streams, *rest) = call.x, sizes(call.x)
    classes = fixed(x.shape[2], "its blank is one of a fixed number of classes")
    if x.rank > 3:
        x = cut(reshape(x, steps, streams, product(rest)), 2, 0, classes)
    best = transpose(to(op("ArgMax", x, dtype=INT, axis=2, keepdims=0), FLOAT), 1, 0)
    kept = to(~equal(best, blank_of(call.message, classes)), FLOAT)
    if call.message.ctc_decoder_param.ctc_merge_repeated:
        previous = cut(pad(best, (0, 1), (0, 0), -1), 1, 0, steps)
        kept = kept * to(~equal(best, previous), FLOAT)
    # The kept steps sort first, each group in its own order.
    places = kept * as_float(steps) - count_up(steps)
    _, order = values_and_indices("TopK", places, vector(steps), axis=1)
    packed = op("GatherElements", (best + 1) * kept - 1, order, axis=1)
    return [op("Reshape", packed, vector(0, 0, 1, 1))]


def dense_block(call: ConverterCall) -> list[Tensor]:
    x, (factor,), (images, _, *plane) = call.x, call.params[-1], call.x.shape
    share = 1 / factor if factor else 0
    for steps in transitions(call.message.denseblock_param, call.phase):
        y = x
        for step in steps:
            scale, bias, sums, squares, weights = (call.params[index] for index in step)
            y = normalised(
                y.with_shape((images, scale.size, *plane)), sums * share, squares * share, EPS
            )
            y = op("Relu", scaled_by_channel(y, scale, bias))
            filters, side = (
                constant(weights[..., ::-1, ::-1].copy(), role="weights"),
                weights.shape[3],
            )
            y = op("Conv", y, filters, kernel_shape=(side, side), pads=(side // 2,) * 4)
        x = concat([x, y], 1)
    return [x]


CONVERTERS: Mapping[str, Converter] = {
    **ctpn.SEQUENCES,
    "CTCGreedyDecoder": ctc_greedy_decoder,
    "DenseBlock": dense_block,
}
