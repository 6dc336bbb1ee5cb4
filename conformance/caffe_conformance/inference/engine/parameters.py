"""Where each parameter's values come from: the weights, the layer's own `blobs`, or a filler."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from caffe_conformance.files.caffemodel.blobs import blob_array
from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.limits import stored_shapes
from caffe_conformance.net.layers.shape_rule import Param, Refusal, ShapeContext
from caffe_conformance.net.layers.sizes import Dims
from caffe_conformance.net.model import Net, NetLayer, Slot
from caffe_conformance.spec.contract import Array, Rejected, Shape, Unsupported, Weights
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import shape_text


def placed_weights(net: Net, weights: Weights) -> dict[Slot, Array]:
    """The weights by the blob that owns their memory. As in Caffe, the last blob copied wins."""
    first_named = net.first_named()
    placed = {}
    for name in filter(first_named.__contains__, weights):
        layer = net.layers[first_named[name]]
        arrays = [np.asarray(array, np.float32) for array in weights[name]]
        given, needed = [array.shape for array in arrays], list(_shapes(layer))
        if given != needed:
            raise Rejected(
                f"the weights of {layer.label} are [{', '.join(map(shape_text, given))}], "
                f"but it needs [{', '.join(map(shape_text, needed))}]",
                reason="weights",
            )
        for position, array in enumerate(arrays):
            placed[net.owner_of((first_named[name], position))] = array
    return placed


def parameters(net: Net, index: int, placed: Mapping[Slot, Array]) -> list[Array]:
    """A layer's parameter blobs. Raises Unsupported if a blob is left to a random filler."""
    arrays = []
    for position, shape in enumerate(_shapes(net.layers[index])):
        owner = net.owner_of((index, position))
        values = placed[owner] if owner in placed else initial_values(net, owner)
        arrays.append(values.reshape(shape))
    layer = net.layers[index]
    # Scale and Bias take their axes from inline blobs. Other types ignore the blobs' shapes.
    if layer.message.blobs and layer.type not in ("Scale", "Bias"):
        return _in_expected_shapes(arrays, layer, net.options)
    return arrays


def _in_expected_shapes(
    arrays: Sequence[Array], layer: NetLayer, options: NetOptions
) -> list[Array]:
    """Caffe checks neither the count nor the shapes of most blobs written inside a layer."""
    try:
        own = _created(layer, options, stored=())
    except Refusal as refusal:
        why = "without the `blobs` written in the layer, Caffe would refuse it, because it"
        raise Unsupported(f"cannot be computed: {why} {refusal.says}") from None
    shapes = cast("list[Shape]", [param.shape for param in own])
    pairs = list(zip(arrays, shapes, strict=False))
    if len(arrays) < len(shapes) or any(array.size < math.prod(shape) for array, shape in pairs):
        raise Unsupported("Caffe reads past the end of the `blobs` that are written in the layer")
    return [array.reshape(-1)[: math.prod(shape)].reshape(shape) for array, shape in pairs]


def _created(layer: NetLayer, options: NetOptions, stored: tuple[Dims, ...]) -> tuple[Param, ...]:
    setup = ShapeContext(
        layer.message, layer.bottom_shapes, len(layer.tops), options, stored=stored
    )
    return layer.known_kind.rule(setup).params


def parameters_fit(layer: NetLayer, bottom_shapes: tuple[Shape, ...], options: NetOptions) -> bool:
    """Whether bottoms of these shapes need the same parameters that set-up made."""
    if not layer.param_shapes:
        return True
    reshaped = replace(layer, bottom_shapes=bottom_shapes)
    needed = _created(reshaped, options, stored_shapes(layer.message))
    return all(param.shape == shape for param, shape in zip(needed, _shapes(layer), strict=False))


def filled(filler: Message | None, shape: Shape, dialect: Dialect) -> Array | None:
    """What a filler writes, or None if that is random."""
    if filler is None or filler.type == "constant":
        return np.full(shape, 0 if filler is None else filler.value, np.float32)
    if filler.type != "bilinear" or len(shape) != 4 or shape[2] != shape[3]:
        return None
    size = shape[3]
    half = math.ceil(size / 2)
    peak = size - 1 if dialect.bilinear_filler_is_centred else 2 * half - 1 - half % 2
    ramp = 1 - np.abs(np.arange(size) / half - peak / (2 * half))
    return np.broadcast_to(np.outer(ramp, ramp), shape).astype(np.float32, order="C")


def _shapes(layer: NetLayer) -> tuple[Shape, ...]:
    return cast("tuple[Shape, ...]", layer.param_shapes)


def stated_filler(net: Net, slot: Slot) -> Message | None:
    """The filler that the prototxt gives a parameter blob, if it gives one."""
    layer = net.layers[slot[0]]
    made = _created(layer, net.options, stored_shapes(layer.message))
    block, _, field = ((made and made[slot[1]].filler) or "").partition(".")
    settings = getattr(layer.message, block) if block else None
    return getattr(settings, field) if settings is not None and settings.HasField(field) else None


def initial_values(net: Net, slot: Slot) -> Array:
    """A parameter as set-up leaves it."""
    layer, position = net.layers[slot[0]], slot[1]
    message, shape = layer.message, _shapes(layer)[position]
    made = _created(layer, net.options, stored_shapes(message))
    if made and made[position].initial is not None:
        return np.asarray(made[position].initial, np.float32)
    path = made[position].filler if made else None
    if path is None and message.blobs:
        # A Scale that is short of a blob for its bias starts the bias from its first blob.
        return blob_array(message.blobs[position if position < len(message.blobs) else 0])
    if (filler := stated_filler(net, slot)) is None:
        return np.full(shape, made[position].default if made else 0, np.float32)
    values = filled(filler, shape, net.options.dialect)
    if values is None:
        raise Unsupported(f"it is given no weights, and its `{filler.type}` filler is random")
    return values
