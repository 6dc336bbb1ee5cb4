"""Layer types that the chosen dialect lacks: where to find them, and what they would give."""

from dataclasses import replace

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.registry import (
    LAYER_TYPES,
    extension_types,
    registry_for,
    types_named,
)
from caffe_conformance.net.layers.shape_rule import Refusal, ShapeContext
from caffe_conformance.net.layers.sizes import InferredShape
from caffe_conformance.spec.dialects import DIALECTS, Dialect
from caffe_conformance.spec.extensions import NAMED_BY_NETS
from caffe_conformance.spec.findings.codes.wiring import UNKNOWN_LAYER_TYPE
from caffe_conformance.spec.findings.finding import Offer
from caffe_conformance.spec.option_names import cached_wording, option
from caffe_conformance.spec.text import listed, misspelt

_INTEL, _NVIDIA = "Intel Caffe", "NVCaffe"

# Where to find the types that no extension has.
_HOMES = {
    "ImageLabelmapData": "the HED fork (s9xie/hed)",
    **dict.fromkeys(("NdConvolution", "NdPooling"), "the video-caffe fork (chuckcho/video-caffe)"),
    "MultiStageMeanfield": "the CRF-as-RNN fork",
    **dict.fromkeys(("ImageSegData", "SegAccuracy"), "the DeepLab fork"),
    **dict.fromkeys(("DetectNetTransformation", "L1Loss", "TRT"), _NVIDIA),
    "DenseImageData": "the SegNet and ENet forks",
    **dict.fromkeys(
        ("BoxAnnotatorOHEM", "SmoothL1LossOHEM", "SoftmaxWithLossOHEM"),
        f"the R-FCN fork, and {_INTEL} has it too",
    ),
    **dict.fromkeys(
        ("YoloSeg", "Yolov3"),
        "the MobileNet-YOLO fork (eric612/MobileNet-YOLO)",
    ),
    **dict.fromkeys(
        ("BoxData", "EvalDetection", "RegionLoss"),
        f"the forks for YOLO, and {_INTEL} has it too",
    ),
    **dict.fromkeys(("MnActivation", "SpatialDropout"), _INTEL),
}

# Knowing the number of axes lets the convolutions after such a layer show their parameters.
_READ_IMAGES = (
    "AnnotatedData",
    "BoxData",
    "DenseImageData",
    "ImageLabelmapData",
    "ImageSegData",
    "VideoData",
)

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
    kinds = types_named(name)
    keeps_rank = kinds and all(one.keeps_rank or one.keeps_shape for one in kinds)
    first: InferredShape = None
    if name in _READ_IMAGES:
        first = (None,) * 4
    elif keeps_rank and (ranks := [len(shape) for shape in context.bottoms if shape]):
        first = (None,) * max(ranks)
    return (first, *[None] * context.top_count)[: context.top_count]


def unknown_type(layer: Message, dialect: Dialect) -> Refusal:
    name = layer.type
    if not name:
        return Refusal(UNKNOWN_LAYER_TYPE, "has no `type`", 'add one, as in `type: "ReLU"`')
    cause, fix = _cause_and_fix(name, dialect)
    for kind in types_named(name):
        if kind.stock_form and kind.bottoms[0] <= len(layer.bottom) <= kind.bottoms[1]:
            stock = f"; or, for stock Caffe, {kind.stock_form}"
            fix = replace(fix, after=fix.after + stock) if isinstance(fix, Offer) else fix + stock
    return Refusal(UNKNOWN_LAYER_TYPE, f"has type `{name}`, which {cause}", fix, "type")


@cached_wording
def _cause_and_fix(name: str, dialect: Dialect) -> tuple[str, str | Offer]:
    absent = f"is not part of {dialect.name if dialect.extensions else dialect.summary}"
    homes = {base.name: base.summary for base in DIALECTS.values() if name in registry_for(base)}
    for extension in NAMED_BY_NETS:
        if name in extension_types(extension) and extension.builds_on not in homes:
            homes[f"{dialect.base_name}+{extension.name}"] = (
                f"{extension.summary} ({extension.repository})"
            )
    if homes:
        rivals = ", which define it differently" * (len(homes) > 1)
        return (
            f"{absent}: it belongs to {listed(list(homes.values()))}{rivals}",
            Offer(tuple(homes), after=", and use that Caffe or a runtime that has the layer"),
        )
    own = f"or define the layer yourself with `{option('--layers', ['FILE.py'])}`"
    if name in _HOMES:
        return f"{absent}: it comes from {_HOMES[name]}", f"build the model's own fork, {own}"
    if same := _BY_FOLDED_NAME.get(name.casefold().replace("_", "").strip()):
        return absent, f"did you mean `{same}`?"
    fork = f"build the fork that the model was published with, {own}"
    similar = misspelt(name.removesuffix("Layer"), registry_for(dialect))
    return absent, f"did you mean `{similar}`? Otherwise {fork}" if similar else fork
