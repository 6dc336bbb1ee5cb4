"""ShuffleChannel and ConvolutionDepthwise."""

from dataclasses import replace

from caffe_backends.reference.layers.caffe.convolution import convolution
from caffe_backends.reference.layers.forks.common import as_nchw
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.net.layers.forks.shufflenet import as_convolution, channel_sources
from caffe_conformance.spec.contract import Array, Rejected, Unsupported


def shuffle_channel(call: LayerCall) -> list[Array]:
    group, x = call.message.shuffle_channel_param.group, as_nchw(call.x)
    if call.x.ndim < 2 and not call.overwritten[0]:
        raise Rejected("its bottom has no channel axis", reason="axis-range")
    if x.shape[1] % group:
        raise Rejected(f"`group: {group}` does not divide {x.shape[1]} channels", reason="group")
    if len(call.top_shapes) > 1:
        raise Unsupported("Caffe writes only its first top")
    return [x.take(channel_sources(x.shape[1], group, in_place=call.overwritten[0]), axis=1)]


def convolution_depthwise(call: LayerCall) -> list[Array]:
    x = as_nchw(call.x)
    return convolution(replace(call, message=as_convolution(call.message, x.shape[1]), bottoms=[x]))


FUNCTIONS: dict[str, LayerFunction] = {
    "ShuffleChannel": shuffle_channel,
    "ConvolutionDepthwise": convolution_depthwise,
}
