"""Mistakes in the Crop of HED and early FCN."""

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import edits, gives
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.probes.mutants.rewriting import setting, without
from caffe_conformance.spec.contract import Array


def _middle(call: LayerCall, top: Array) -> Array:
    sides = zip(call.x.shape, top.shape, strict=False)
    region = (slice((whole - kept) // 2, (whole + kept) // 2) for whole, kept in sides)
    return call.x[*region].reshape(top.shape)


MUTANTS = with_extension(
    "hed",
    nets.tops("NET-HED", "takes the second bottom's channels", "Crop", nets.like_bottom(1)),
    *nets.unchecked("NET-HED", MISSING_SETTING="Crop"),
    edits("LAY-HED", "cuts from the corner, as stock Crop does", "Crop", without("offset")),
    gives("LAY-HED", "cuts from the middle", "Crop", _middle),
    edits("LAY-HED", "swaps the offsets", "Crop", setting(offset=lambda crop: crop.offset[::-1])),
)
