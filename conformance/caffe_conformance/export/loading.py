"""Loading a net to export, with its inputs' shapes from wherever they can be had."""

from dataclasses import replace
from pathlib import Path
from typing import cast

from caffe_conformance.check import check_net
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.layers.sizes import is_known, replaced
from caffe_conformance.spec.contract import Shape
from caffe_conformance.spec.options import NetOptions

_IMAGE_CHANNELS = (3, 1)


def load_model(net: Path, weights: Path | None, options: NetOptions) -> LoadedNet:
    """A data layer's shape comes from its data if that is present, or else from its crop size."""
    model = LoadedNet.load(net, weights, options, partial=True)
    if all(map(is_known, model.inputs.values())):
        return model
    options = check_net(net, options).net.options
    model = LoadedNet.load(net, weights, options, partial=True)
    # A crop fixes all but the channels, and the weights fit only one number of those.
    crops = {
        name: shape
        for name, shape in model.inputs.items()
        if shape and len(shape) == 4 and shape[1] is None and shape.count(None) == 1
    }
    for channels in _IMAGE_CHANNELS if crops and weights else ():
        shapes = {
            name: cast("Shape", replaced(shape, 1, channels)) for name, shape in crops.items()
        }
        guess = replace(options, input_shapes={**options.input_shapes, **shapes})
        if (fitted := LoadedNet.load(net, weights, guess, partial=True)).check.ok:
            return fitted
    return model
