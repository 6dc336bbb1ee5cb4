"""Guesses in which a parameter for each channel is applied along another axis of that size.

ONNX and NumPy align shapes at their last axes, so slopes of shape [C] run along a map's width.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from caffe_conformance.compare.cause import Cause, CauseKind
from caffe_conformance.compare.excerpt import Excerpt
from caffe_conformance.net.layers.affine import AffineCall
from caffe_conformance.net.layers.layer_type import ParamRole
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array, Blobs

# Gives a layer's only top, from the blobs before it.
_StandIn: TypeAlias = Callable[[Blobs], Array]

# A layer's result is a straight line in each of these, so runs with 0 and 1 give it for any value.
_LINEAR_ROLES = (ParamRole.SLOPE, ParamRole.SCALE, ParamRole.BIAS, ParamRole.MEAN)


def other_axes(excerpt: Excerpt) -> Iterator[tuple[Cause, Callable[[], Array]]]:
    guess = partial(Cause, CauseKind.OTHER_AXIS, is_among_layers=len(excerpt.layers) > 1)
    for layer in reversed(excerpt.layers):
        for axis in _possible_axes(layer):
            for role, stand_in in _stand_ins(excerpt, layer, axis):
                cause = guess(layer, role=role, value=axis)
                yield cause, partial(_run, excerpt, [(layer, stand_in)])
    # Converters merge a BatchNorm and its Scale into one factor and one offset.
    for pair in pairwise(excerpt.layers):
        if all(layer.known_kind.channel_affine for layer in pair):
            for axis in (x for x in _possible_axes(pair[0]) if x in _possible_axes(pair[1])):
                both = [(layer, partial(_affine_along, excerpt, layer, axis)) for layer in pair]
                yield guess(pair[0], value=axis, merged=pair[1]), partial(_run, excerpt, both)


def _possible_axes(layer: NetLayer) -> list[int]:
    """The axes that are as long as a parameter, if there are several. One is the layer's own."""
    shape = (layer.top_shapes[0] or ()) if len(layer.tops) == 1 else ()
    sizes = {size for each in layer.param_shapes or () for size in each or () if size != 1}
    return [axis for axis, size in enumerate(shape) if size in sizes and shape.count(size) > 1]


def _stand_ins(
    excerpt: Excerpt, layer: NetLayer, axis: int
) -> Iterator[tuple[ParamRole | None, _StandIn]]:
    """Each parameter alone, and then all of them, for which the role is None."""
    params, size = excerpt.whole.weights[layer.name], (layer.top_shapes[0] or ())[axis]
    for at, (role, values) in enumerate(zip(layer.known_kind.param_roles, params, strict=False)):
        if role in _LINEAR_ROLES and values.squeeze().shape == (size,):
            yield role, partial(_parameter_along, excerpt, layer, axis, at)
    if layer.known_kind.channel_affine and len(params) > 1:
        yield None, partial(_affine_along, excerpt, layer, axis)


def _parameter_along(excerpt: Excerpt, layer: NetLayer, axis: int, at: int, blobs: Blobs) -> Array:
    params = excerpt.whole.weights[layer.name]

    def filled_with(value: float) -> Array:
        changed = [np.full_like(x, value) if i == at else x for i, x in enumerate(params)]
        return excerpt.run_layer(layer, blobs, {layer.name: changed})[layer.tops[0]]

    base = filled_with(0)
    return np.asarray(base + (filled_with(1) - base) * _along(params[at], axis, base.ndim))


def _affine_along(excerpt: Excerpt, layer: NetLayer, axis: int, blobs: Blobs) -> Array:
    bottom, rule = blobs[layer.message.bottom[0]], layer.known_kind.channel_affine
    call = AffineCall(layer.message, layer.phase, bottom.ndim, excerpt.whole.weights[layer.name])
    if not (affine := rule and rule(call)):
        raise ValueError("with these settings, the layer has no factor for each channel")
    factor, offset = (_along(values, axis, bottom.ndim) for values in affine)
    return np.asarray(bottom * factor + offset, np.float32)


def _along(values: Array, axis: int, rank: int) -> Array:
    return np.reshape(values, [-1 if each == axis else 1 for each in range(rank)])


def _run(excerpt: Excerpt, stand_ins: Sequence[tuple[NetLayer, _StandIn]]) -> Array:
    blobs = excerpt.whole.inputs
    for layer in excerpt.layers:
        if stand_in := next((each for own, each in stand_ins if own is layer), None):
            blobs = {**blobs, layer.tops[0]: stand_in(blobs)}
        else:
            blobs = {**blobs, **excerpt.run_layer(layer, blobs, excerpt.whole.weights)}
    return blobs[excerpt.blob]
