"""crnn.caffe's ContinuationIndicator."""

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.spec.contract import Array


def continuation_indicator(call: LayerCall) -> list[Array]:
    markers = np.ones(call.top_shapes[0], np.float32)
    markers[0] = 0
    return [markers]


FUNCTIONS: dict[str, LayerFunction] = {"ContinuationIndicator": continuation_indicator}
