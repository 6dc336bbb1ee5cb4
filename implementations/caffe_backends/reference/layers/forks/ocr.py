"""caffe_ocr's CTCGreedyDecoder and DenseBlock."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from caffe_backends.reference.layers.caffe.convolution import convolution
from caffe_backends.reference.layers.forks import ctpn
from caffe_backends.reference.layers.forks.common import as_nchw
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.net.layers.forks.dense_block import EPS, transitions
from caffe_conformance.net.layers.forks.ocr import blank_of, require_decodable, scores_labels
from caffe_conformance.spec.contract import Array, Rejected


def ctc_greedy_decoder(call: LayerCall) -> list[Array]:
    require_decodable(call.message, call.x.ndim)
    steps, streams, classes = call.x.shape[:3]
    scores = call.x.reshape(steps, streams, -1)[..., :classes]
    # NaN never beats the best so far, and nothing beats NaN in class 0.
    is_skipped = np.isnan(scores) & (np.arange(classes) > 0)
    best, blank = np.where(is_skipped, -np.inf, scores).argmax(2).T, blank_of(call.message, classes)
    kept = best != blank
    if call.message.ctc_decoder_param.ctc_merge_repeated:
        kept[:, 1:] &= best[:, 1:] != best[:, :-1]
    lines = [row[keep].tolist() for row, keep in zip(best, kept, strict=True)]
    if scores_labels(call.message):
        return [_accuracies(lines, call.bottoms[1], blank).reshape(call.top_shapes[0])]
    padded = [line + [-1] * (steps - len(line)) for line in lines]
    return [np.array(padded, np.float32).reshape(call.top_shapes[0])]


def _accuracies(lines: Sequence[list[int]], labels: Array, blank: int) -> Array:
    """One less the mean relative edit distance, and the share of lines that are wholly right."""
    if labels.ndim > 4 or len(as_nchw(labels)) < len(lines):
        raise Rejected("it needs a row of labels for each sequence", reason="labels")
    errors, right = 0.0, 0
    for line, row in zip(lines, as_nchw(labels)[:, :, 0, 0], strict=False):
        written = (int(label + 0.5) for label in takewhile(lambda label: label >= 0, row))
        truth = [label for label in written if label != blank]
        if truth or line:  # an empty line that should be empty does not count as right
            distance = _edit_distance(truth, line)
            errors += distance / max(len(truth), len(line))
            right += distance == 0
    return np.array([1 - errors / len(lines), right / len(lines)], np.float32)


def _edit_distance(first: Sequence[int], second: Sequence[int]) -> int:
    above = list(range(len(second) + 1))
    for one in first:
        row = [above[0] + 1]
        for index, other in enumerate(second):
            row.append(min(row[-1] + 1, above[index + 1] + 1, above[index] + (one != other)))
        above = row
    return above[-1]


def dense_block(call: LayerCall) -> list[Array]:
    x, (factor,) = call.x, call.params[-1]
    share = 1 / factor if factor else 0
    for steps in transitions(call.message.denseblock_param, call.phase):
        y = x
        for step in steps:
            scale, bias, sums, squares, weights = (call.params[index] for index in step)
            y = (y - sums * share) * (scale / np.sqrt(squares * share + np.float32(EPS))) + bias
            # Unlike Convolution, this layer turns its filters round.
            y = _convolved(call, np.maximum(y, 0), weights[..., ::-1, ::-1].copy())
        x = np.concatenate([x, y], axis=1)
    return [x]


def _convolved(call: LayerCall, x: Array, weights: Array) -> Array:
    outputs, _, side, _ = weights.shape
    settings = {
        "num_output": outputs,
        "kernel_size": [side],
        "pad": [side // 2],
        "bias_term": False,
    }
    message = type(call.message)(type="Convolution", convolution_param=settings)
    top = (len(x), outputs, *x.shape[2:])
    stock = replace(call, message=message, bottoms=[x], params=[weights], top_shapes=[top])
    return convolution(stock)[0]


FUNCTIONS: dict[str, LayerFunction] = {
    **ctpn.SEQUENCES,
    "CTCGreedyDecoder": ctc_greedy_decoder,
    "DenseBlock": dense_block,
}
