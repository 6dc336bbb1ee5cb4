"""crnn.caffe's ContinuationIndicator, which makes the markers of a stock LSTM."""

from caffe_conformance.net.layers.layer_type import NONE, LayerType
from caffe_conformance.net.layers.shape_rule import ShapeContext, Shapes, positive

_BLOCK = "continuation_indicator_param"


def continuation_indicator(context: ShapeContext) -> Shapes:
    streams = positive(context.message, f"{_BLOCK}.batch_size")
    return Shapes(((positive(context.message, f"{_BLOCK}.time_step"), streams),))


TYPES = (
    LayerType(
        "ContinuationIndicator", continuation_indicator, (_BLOCK,), NONE, has_batch_axis=False
    ),
)
