"""Stock layers that compute exactly what a fork's layer does. A test runs each of these."""

from caffe_conformance.files.source import Message

REWRITES = {
    "Axpy": (
        "Reshape the first bottom to N x C, Scale the second bottom by the result with `axis: 0`, "
        "and add the third bottom with Eltwise"
    ),
    "BN": (
        "convert the weights: a BN with `bn_mode: INFERENCE` is a Scale with `bias_term: true`, "
        "and a BN with four blobs is a BatchNorm followed by such a Scale"
    ),
    "ConvolutionDepthwise": (
        "use a Convolution with both `group` and `num_output` equal to its input channels"
    ),
    "DepthwiseConvolution": "change the type to Convolution, which is what the fork runs on a CPU",
    "Mish": "multiply the bottom by TanH of its BNLL, in an Eltwise with `operation: PROD`",
    "ReLU6": "on Caffe master use Clip with `min: 0 max: 6`, if it has no `negative_slope`",
    "Upsample": (
        "for a whole `scale`, use a Deconvolution with that `kernel_size` and `stride`, `group` "
        "and `num_output` equal to its channels, no bias, and a constant `weight_filler` of 1"
    ),
}


def rewrite_for(layer: Message) -> str | None:
    # With a second bottom, Upsample puts values back where a pooling took them from.
    if layer.type == "Upsample" and len(layer.bottom) != 1:
        return None
    return REWRITES.get(layer.type)
