"""Mistakes in the PriorBox of FaceBoxes."""

from collections.abc import Callable

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.inference.engine.sampling import dense_priors, prior_boxes
from caffe_conformance.net.layers.forks import ssd
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import gives
from caffe_conformance.probes.mutants.mutant import Mutant, with_extension
from caffe_conformance.spec.contract import Array


def _with_priors(mistake: str, wrong: Callable[[Array], Array]) -> Mutant:
    def top(call: LayerCall, _: Array) -> Array:
        settings = call.message.prior_box_param
        priors = wrong(dense_priors(settings))
        return prior_boxes(settings, call.x.shape, call.bottoms[-1].shape, priors)

    return gives("LAY-FACEBOXES", mistake, "PriorBox", top)


MUTANTS = with_extension(
    "faceboxes",
    nets.rules("NET-FACEBOXES", "has SSD's count", "PriorBox", lambda x, _: ssd.prior_box(x)),
    _with_priors("keeps the size of SSD's squares", lambda p: p + np.array([-1, -1, 1, 1]) / 2),
    _with_priors("repeats a square column by column", lambda p: p[:, [1, 0, 3, 2]]),
)
