"""Mistakes in PytorchToCaffe's Upsample."""

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import gives
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.spec.contract import Array


def _from_centres(call: LayerCall, y: Array) -> Array:
    sides = zip(call.x.shape[2:], y.shape[2:], strict=True)
    rows, columns = ((2 * np.arange(m) + 1) * n // (2 * m) for n, m in sides)
    return np.asarray(call.x[:, :, rows[:, None], columns])


MUTANTS = with_extension(
    "pytorch2caffe",
    *nets.defaults("NET-PYTORCH2CAFFE", "Upsample", scale=1),
    *nets.ignores("NET-PYTORCH2CAFFE", "Upsample", "upsample_h"),
    gives("LAY-NEAREST", "samples at the pixels' centres", "Upsample", _from_centres),
)
