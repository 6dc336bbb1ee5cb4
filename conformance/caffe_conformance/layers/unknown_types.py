"""Layer types that the chosen dialect lacks: where to find them, and what they would give."""

from functools import lru_cache

from caffe_conformance.findings.codes.wiring import UNKNOWN_LAYER_TYPE
from caffe_conformance.layers.registry import LAYER_TYPES, registry_for
from caffe_conformance.layers.shape_rule import Refusal, ShapeContext
from caffe_conformance.layers.sizes import InferredShape
from caffe_conformance.spec.dialects import DIALECTS, Dialect
from caffe_conformance.support.text import nearest

_INTEL, _NVIDIA = "Intel Caffe", "NVCaffe"
_FAST_RCNN = "the Fast R-CNN fork (rbgirshick/caffe-fast-rcnn)"
_DEEPLAB = "the DeepLab fork"
_DEPTHWISE = "third-party MobileNet patches"

_HOMES = {
    "Axpy": f"the SENet release (hujie-frank/SENet), {_NVIDIA} and {_INTEL}",
    "BN": "several forks, among them SegNet's and PSPNet's, which define it differently",
    "ConvolutionDepthwise": _DEPTHWISE,
    "DepthwiseConvolution": _DEPTHWISE,
    "ImageLabelmapData": "the HED fork (s9xie/hed)",
    "Interp": f"{_DEEPLAB} and PSPNet's",
    "Lstm": "junhyukoh/caffe-lstm, whose layer is not Caffe's `LSTM`",
    "MultiStageMeanfield": "the CRF-as-RNN fork",
    "PSROIPooling": f"the R-FCN fork and {_INTEL}",
    "ROIPooling": f"{_FAST_RCNN} and {_INTEL}",
    "ShuffleChannel": "farmingyard/ShuffleNet",
    "SmoothL1Loss": _FAST_RCNN,
    "Upsample": "several forks, among them SegNet's and YOLO ports, which define it differently",
    **dict.fromkeys(("ImageSegData", "SegAccuracy"), _DEEPLAB),
    **dict.fromkeys(("DetectNetTransformation", "L1Loss", "TRT"), _NVIDIA),
    **dict.fromkeys(
        (
            "BoxAnnotatorOHEM",
            "BoxData",
            "EvalDetection",
            "MnActivation",
            "RegionLoss",
            "Reorg",
            "SmoothL1LossOHEM",
            "SoftmaxWithLossOHEM",
            "SpatialDropout",
        ),
        _INTEL,
    ),
}

# Knowing the number of axes lets the convolutions after such a layer show their parameters.
_READ_IMAGES = ("AnnotatedData", "BoxData", "ImageLabelmapData", "ImageSegData", "VideoData")
_KEEP_RANK = (
    "Axpy",
    "BN",
    "ConvolutionDepthwise",
    "DepthwiseConvolution",
    "Interp",
    "Permute",
    "PSROIPooling",
    "ROIPooling",
    "Reorg",
    "ShuffleChannel",
    "Upsample",
)

_AS_GROUPED = "use a Convolution with `group` equal to its input channels"
_REWRITES = {
    "Axpy": "use a two-bottom Scale with `axis: 0`, then an Eltwise sum",
    "BN": "use BatchNorm followed by Scale, converting the weights",
    "ConvolutionDepthwise": _AS_GROUPED,
    "DepthwiseConvolution": _AS_GROUPED,
    "Interp": "use a Deconvolution with a bilinear filler, which differs at the borders",
    "ReLU6": "use Clip with `min: 0 max: 6` on Caffe master",
    "Upsample": "replace the layer with a Deconvolution",
}

# What other frameworks, and Caffe's own older formats, call these types.
_ALIASES = {
    "add": "Eltwise",
    "avgpool": "Pooling",
    "batchnormalization": "BatchNorm",
    "conv": "Convolution",
    "conv2d": "Convolution",
    "deconv": "Deconvolution",
    "dense": "InnerProduct",
    "fc": "InnerProduct",
    "fullyconnected": "InnerProduct",
    "images": "ImageData",
    "leakyrelu": "ReLU",
    "linear": "InnerProduct",
    "maxpool": "Pooling",
    "pool": "Pooling",
    "softmaxloss": "SoftmaxWithLoss",
}
_BY_FOLDED_NAME = {name.casefold(): name for name in LAYER_TYPES} | _ALIASES


def unknown_type_tops(context: ShapeContext) -> tuple[InferredShape, ...]:
    """What holds of a missing type's tops in every version of it that we know of."""
    name, kind = context.message.type, LAYER_TYPES.get(context.message.type)
    if kind and kind.keeps_shape and len(context.bottoms) == context.top_count == 1:
        return context.bottoms
    first: InferredShape = None
    if name in _READ_IMAGES:
        first = (None,) * 4
    elif name in _KEEP_RANK and (ranks := [len(shape) for shape in context.bottoms if shape]):
        first = (None,) * max(ranks)
    return (first, *[None] * context.top_count)[: context.top_count]


def unknown_type(name: str, dialect: Dialect) -> Refusal:
    if not name:
        return Refusal(UNKNOWN_LAYER_TYPE, "has no `type`", 'add one, as in `type: "ReLU"`')
    cause, fix = _cause_and_fix(name, dialect)
    return Refusal(UNKNOWN_LAYER_TYPE, f"has type `{name}`, which {cause}", fix, "type")


@lru_cache(maxsize=256)
def _cause_and_fix(name: str, dialect: Dialect) -> tuple[str, str]:
    absent = f"is not part of {dialect.summary}"
    rewrite = f", or {_REWRITES[name]}" if name in _REWRITES else ""
    for other in DIALECTS.values():
        if name in registry_for(other):
            fix = f"check with `--dialect {other.name}`, and use that Caffe"
            fix += " or a runtime that has the layer"
            also = f", and another version to {_HOMES[name]}" if name in _HOMES else ""
            return f"{absent}: it belongs to {other.summary}{also}", fix
    if name in _HOMES:
        return f"{absent}: it comes from {_HOMES[name]}", f"build the model's own fork{rewrite}"
    fork = f"build the fork that the model was published with{rewrite}"
    if same := _BY_FOLDED_NAME.get(name.casefold().replace("_", "").strip()):
        return absent, f"did you mean `{same}`?"
    similar = nearest(name, registry_for(dialect))
    return (
        absent,
        f"did you mean `{similar}`? Otherwise {fork}" if similar and not rewrite else fork,
    )
