"""caffe_ocr's CTCGreedyDecoder."""

from collections.abc import Mapping

from caffe_conformance.export.converter.call import Converter, ConverterCall, fixed
from caffe_conformance.export.converter.forks import ctpn
from caffe_conformance.export.converter.ops import (
    as_float,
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
from caffe_conformance.export.converter.tensor import FLOAT, INT, Tensor, op, values_and_indices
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


CONVERTERS: Mapping[str, Converter] = {**ctpn.CONVERTERS, "CTCGreedyDecoder": ctc_greedy_decoder}
