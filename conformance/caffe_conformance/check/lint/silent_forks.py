"""Warnings for a net that has the signs of a silent fork, and is read without its extension."""

from collections.abc import Iterator

from caffe_conformance.check.lint.graph import LintedNet
from caffe_conformance.net.layers.forks import faceboxes, ssd
from caffe_conformance.net.silent_forks import darknet_poolings, dense_heads, shifted_crops
from caffe_conformance.spec.extensions import EXTENSIONS
from caffe_conformance.spec.findings.codes import mistakes as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import listed


def dense_priors(graph: LintedNet) -> Iterator[Finding]:
    for layer, head in dense_heads(graph.net).items():
        settings = layer.message.prior_box_param
        says = (
            f"makes {ssd.priors_per_position(settings)} priors at each position, but {head.label} "
            f"predicts {faceboxes.priors_per_position(settings)}: that is the count of the "
            "FaceBoxes fork, whose PriorBox makes 16 priors for `min_size: 32` and 4 for "
            "`min_size: 64`"
        )
        fix = f"give {_flag(graph, 'faceboxes')}; do not resize the trained heads"
        yield layer.finding(codes.FORK_PRIOR_BOX, says, fix, "prior_box_param.min_size")


def darknet_pooling(graph: LintedNet) -> Iterator[Finding]:
    for layer in darknet_poolings(graph.net):
        says = (
            "pools 2x2 windows with a stride of 1, which loses a row and a column; Darknet and "
            "darknet2caffe's own Pooling keep the size"
        )
        fix = (
            f"if the net comes from Darknet, give {_flag(graph, 'darknet-pooling')}; or, for "
            "stock Caffe, set `pad: 1`, and add a Crop of this layer's top to "
            f"`{layer.message.bottom[0]}` with `offset: 1`; the weights stay as they are"
        )
        yield layer.finding(codes.FORK_POOLING, says, fix, "pooling_param")


def crops_without_offsets(graph: LintedNet) -> Iterator[Finding]:
    written = {
        crop: str(offsets[0] if len(set(offsets)) == 1 else list(offsets))
        for crop, offsets in shifted_crops(graph.net).items()
    }
    if not written:
        return
    first, offset = next(iter(written.items()))
    says = (
        "has no `crop_param`, so Caffe cuts from the corner; the HED and early FCN forks find "
        f"the offset that aligns the two bottoms, which is {offset}, and give other values"
    )
    settings = listed(
        [f"`offset: {each}` for the top `{crop.tops[0]}`" for crop, each in written.items()]
    )
    fix = (
        f"if the weights come from such a fork, give {_flag(graph, 'hed')}; or, for stock Caffe, "
        f"add `crop_param` with {settings}"
    )
    yield first.finding(codes.FORK_CROP, says, fix, "type")


def _flag(graph: LintedNet, extension: str) -> str:
    return graph.net.options.dialect.extended(EXTENSIONS[extension]).flag
