"""crnn.caffe's ContinuationIndicator."""

from collections.abc import Mapping

import numpy as np

from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.tensor import Tensor, constant


def continuation_indicator(call: ConverterCall) -> list[Tensor]:
    settings = call.message.continuation_indicator_param
    continues = np.arange(settings.time_step)[:, None] > 0
    return [constant(continues.repeat(settings.batch_size, 1))]


CONVERTERS: Mapping[str, Converter] = {"ContinuationIndicator": continuation_indicator}
