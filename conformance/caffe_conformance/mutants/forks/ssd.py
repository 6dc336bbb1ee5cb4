"""Mistakes in the SSD fork's layers."""

from caffe_conformance.findings.codes import shapes as codes
from caffe_conformance.mutants import nets
from caffe_conformance.mutants.mutant import only_in
from caffe_conformance.spec.dialects import SSD

MUTANTS = (
    *only_in(
        SSD.name,
        *nets.ignores("NET-SSD-FEATURES", "Permute", "order"),
        *nets.ignores("NET-SSD-FEATURES", "PriorBox", "flip max_size aspect_ratio"),
        *nets.defaults("NET-SSD-FEATURES", "Normalize", channel_shared=False),
        nets.tops(
            "NET-SSD-FEATURES",
            "gives priors for each image",
            "PriorBox",
            lambda x, top: (x.bottoms[0][0], *top[1:]),
        ),
        *nets.ignores("NET-SSD-DETECTION", "DetectionOutput", "share_location"),
        *nets.ignores("NET-SSD-DETECTION", "DetectionEvaluate", "background_label_id"),
    ),
    *only_in(
        SSD.name, nets.accepts("NET-SSD-DETECTION", "a wrong number of priors", codes.PRIOR_COUNT)
    ),
)
