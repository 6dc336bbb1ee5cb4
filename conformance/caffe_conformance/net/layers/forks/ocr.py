"""caffe_ocr's CTCGreedyDecoder, and its copies of CTPN's layers."""

from dataclasses import replace

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.forks import ctpn
from caffe_conformance.net.layers.forks.dense_block import DENSE_BLOCK
from caffe_conformance.net.layers.layer_type import InPlace, LayerType
from caffe_conformance.net.layers.shape_rule import ShapeContext, Shapes
from caffe_conformance.net.layers.sizes import NEVER_SHAPED
from caffe_conformance.spec.contract import Rejected, Unsupported
from caffe_conformance.spec.dialects import Dialect


def lstm(context: ShapeContext) -> Shapes:
    """Only the third axis counts as features."""
    features = None if context.bottoms[0] is None else context.bottom()[context.axis(2)]
    return ctpn.lstm_shapes(context, features)


def scores_labels(message: Message) -> bool:
    """Whether the decoder's top holds two accuracies, and not the decoded sequences."""
    return (len(message.bottom), len(message.top)) == (2, 1)


def ctc_greedy_decoder(context: ShapeContext) -> Shapes:
    if context.bottoms[0] is not None:
        context.axis(2)
    if scores_labels(context.message):
        return Shapes(((1, 2, 1, 1),))
    steps, streams = (context.bottoms[0] or (None, None))[:2]
    return Shapes(((streams, steps, 1, 1), *[NEVER_SHAPED] * (context.top_count - 1)))


def require_decodable(message: Message, rank: int) -> None:
    if rank > 4:
        raise Rejected("its forward pass takes at most 4 axes", reason="too-many-axes")
    if len(message.top) > 1:
        raise Unsupported("Caffe writes only its first top")


def blank_of(message: Message, classes: int) -> int:
    blank: int = message.ctc_decoder_param.blank_index
    return classes - 1 if blank < 0 else blank


def _metric_with_labels(kind: LayerType, message: Message, _: Dialect) -> LayerType:
    return replace(kind, is_metric=True, gives_positions=False) if scores_labels(message) else kind


TYPES = (
    ctpn.TRANSPOSE,
    ctpn.REVERSE,
    replace(ctpn.LSTM, rule=lstm),
    DENSE_BLOCK,
    LayerType(
        "CTCGreedyDecoder",
        ctc_greedy_decoder,
        ("ctc_decoder_param",),
        (1, 3),
        (1, 3),
        adjust=_metric_with_labels,
        in_place=InPlace.UNDEFINED,
        gives_positions=True,
        reads_sequences=True,
    ),
)
