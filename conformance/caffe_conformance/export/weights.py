"""Making sure that an exported layer has weights, and not what Caffe would start it with."""

from dataclasses import replace

from caffe_conformance.inference.model import Model
from caffe_conformance.inference.seeding import seeded
from caffe_conformance.net.model import Layer, Net, Slot
from caffe_conformance.runtime.parameters import placed_weights
from caffe_conformance.spec.contract import Blobs
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.text import counted

_SEEDED = "--seeded-weights draws random ones"


def with_all_weights(model: Model, inputs: Blobs, seed: int | None) -> tuple[Model, list[str]]:
    """The model, and the layers whose weights were drawn. Without a seed, none may be missing."""
    net, file = model.net, model.check.weights
    placed = placed_weights(net, model.weights)
    missing = [
        layer
        for index, layer in enumerate(net.layers)
        if not all(slot in placed or _is_stated(net, slot) for slot in _owners(layer, index))
    ]
    # Without a weight file, `compare` would draw weights of its own.
    named = replace(model, check=replace(model.check, weights=file or model.check.path))
    if not missing:
        return named, []
    if seed is None:
        others = f" and {counted(len(missing) - 1, 'other layer')}" if missing[1:] else ""
        message = f"no weights for {missing[0].label}{others}"
        if file is None:
            raise InputError(message, hint=f"give --weights; {_SEEDED}")
        raise InputError(f"has {message}", path=file, hint=f"layers are matched by name; {_SEEDED}")
    untrained = replace(model.with_weights({}), check=replace(model.check, weights=None))
    drawn = seeded(untrained, inputs, seed)[0].weights
    names = [layer.name for layer in missing]
    return named.with_weights({**{name: drawn[name] for name in names}, **model.weights}), names


def _owners(layer: Layer, index: int) -> list[Slot]:
    return [shared or (index, position) for position, shared in enumerate(layer.shared_params)]


def _is_stated(net: Net, slot: Slot) -> bool:
    """Whether the prototxt itself holds the layer's values, as it does for bilinear upsampling."""
    message = net.layers[slot[0]].message
    fillers = [
        value.type
        for block in net.layers[slot[0]].known_kind.blocks
        for field, value in getattr(message, block).ListFields()
        if field.name.endswith("filler")
    ]
    is_frozen = bool(message.param) and all(each.lr_mult == 0 for each in message.param)
    is_fixed = {*fillers} <= {"constant", "bilinear"} and ("bilinear" in fillers or is_frozen)
    return bool(message.blobs or (fillers and is_fixed))
