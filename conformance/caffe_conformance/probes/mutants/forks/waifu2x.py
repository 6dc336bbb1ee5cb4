"""Mistakes in CropCenter."""

import numpy as np

from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import gives
from caffe_conformance.probes.mutants.mutant import with_extension

MUTANTS = with_extension(
    "waifu2x",
    nets.tops(
        "NET-WAIFU2X",
        "cuts one end only",
        "CropCenter",
        lambda x, top: np.add(top, x.message.crop_center_param.crop_size).tolist(),
    ),
    *nets.unchecked("NET-WAIFU2X", CROP_TOO_LARGE="CropCenter", BAD_SETTING="CropCenter"),
    gives(
        "LAY-CROP-CENTER",
        "crops from the first corner",
        "CropCenter",
        lambda c, y: c.x[*map(slice, y.shape)],
    ),
)
