"""Mistakes in darknet2caffe's Upsample and Mish."""

import numpy as np

from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import gives
from caffe_conformance.probes.mutants.mutant import with_extension

MUTANTS = with_extension(
    "yolo",
    *nets.defaults("NET-YOLO", "Upsample", scale=2),
    *nets.unchecked("NET-YOLO", BAD_SETTING="Upsample"),
    gives(
        "LAY-YOLO-UPSAMPLE",
        "tiles the whole map",
        "Upsample",
        lambda c, _: np.tile(c.x, (c.message.upsample_param.scale,) * 2),
    ),
    gives("LAY-MISH", "computes Swish", "Mish", lambda c, _: c.x / (1 + np.exp(-c.x))),
    gives(
        "LAY-MISH", "overflows", "Mish", lambda c, y: np.where(np.isinf(np.exp(2 * c.x)), np.nan, y)
    ),
)
