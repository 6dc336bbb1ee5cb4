"""ShuffleNet's layers."""

from collections.abc import Mapping

from caffe_conformance.export.converter.caffe.convolution import padded_to_fit, windowed
from caffe_conformance.export.converter.call import Converter, ConverterCall, fixed
from caffe_conformance.export.converter.ops import as_nchw, reshape, sizes, transpose
from caffe_conformance.export.converter.tensor import Tensor, integers, op
from caffe_conformance.net.layers.forks.shufflenet import channel_sources, depthwise_window
from caffe_conformance.spec.contract import Rejected, Unsupported


def shuffle_channel(call: ConverterCall) -> list[Tensor]:
    group, x = call.message.shuffle_channel_param.group, as_nchw(call.x)
    images, _, height, width = sizes(x)
    channels = fixed(x.shape[1], "its `group` divides one number of channels")
    if call.x.rank < 2 and not call.overwritten[0]:
        raise Rejected("its bottom has no channel axis", reason="axis-range")
    if channels % group:
        raise Rejected(f"`group: {group}` does not divide {channels} channels", reason="group")
    if len(call.top_shapes) > 1:
        raise Unsupported("Caffe writes only its first top")
    if call.overwritten[0]:
        return [op("Gather", x, integers(*channel_sources(channels, group, in_place=True)), axis=1)]
    groups = reshape(x, images, group, channels // group, height * width)
    return [reshape(transpose(groups, 0, 2, 1, 3), images, channels, height, width)]


def convolution_depthwise(call: ConverterCall) -> list[Tensor]:
    settings = call.message.convolution_param
    params = [call.param(0, "weights"), *([call.param(1, "bias")] if settings.bias_term else [])]
    window = depthwise_window(settings)
    x = padded_to_fit(as_nchw(call.x), (*call.declared[0], 1, 1, 1, 1), window)
    return [windowed("Conv", x, params, window, len(call.params[0]))]


CONVERTERS: Mapping[str, Converter] = {
    "ConvolutionDepthwise": convolution_depthwise,
    "ShuffleChannel": shuffle_channel,
}
