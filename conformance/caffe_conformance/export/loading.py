"""The shapes of the inputs of a net to export, from wherever they can be had."""

from dataclasses import replace
from typing import cast

from caffe_conformance.check.named_files import surveys_of, with_sample_shapes
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.layers.sizes import is_known, replaced
from caffe_conformance.spec.contract import Shape

_IMAGE_CHANNELS = (3, 1)


def with_data_shapes(model: LoadedNet) -> LoadedNet:
    """A data layer's shape comes from its data if that is present, or else from its crop size."""
    if all(map(is_known, model.inputs.values())):
        return model
    check, given = model.check, model.net.options
    options = with_sample_shapes(given, surveys_of(check.source, given, check.path))
    if options.data_shapes != given.data_shapes:
        model = model.with_options(options)
    # A crop fixes all but the channels, and the weights fit only one number of those.
    crops = {
        name: shape
        for name, shape in model.inputs.items()
        if shape and len(shape) == 4 and shape[1] is None and shape.count(None) == 1
    }
    for channels in _IMAGE_CHANNELS if crops and check.weights else ():
        shapes = {
            name: cast("Shape", replaced(shape, 1, channels)) for name, shape in crops.items()
        }
        guess = replace(options, input_shapes={**options.input_shapes, **shapes})
        # Labels may still have an open shape, and no model needs them.
        if (fitted := model.with_options(guess)).check.ok is not False:
            return fitted
    return model
