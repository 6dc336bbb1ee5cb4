"""Making sure that an exported layer has weights, and not what Caffe would start it with."""

from dataclasses import replace

import numpy as np

from caffe_conformance.formats.caffemodel.decoding import StoredLayer
from caffe_conformance.inference.model import Model
from caffe_conformance.inference.seeding import seeded
from caffe_conformance.layers.layer_type import ParamRole
from caffe_conformance.net.model import Net, Slot
from caffe_conformance.net.weights.coverage import former_selves
from caffe_conformance.runtime.parameters import initial_values, placed_weights, stated_filler
from caffe_conformance.spec.contract import Array, Blobs, Unsupported
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.text import counted

_SEEDED = "--seeded-weights draws random ones"


def with_all_weights(model: Model, inputs: Blobs, seed: int | None) -> tuple[Model, list[str]]:
    """The model, and the layers whose weights were drawn. Without a seed, none may be missing."""
    net, file = model.net, model.check.weights
    placed = placed_weights(net, model.weights)
    unfilled = {
        index: slots
        for index, layer in enumerate(net.layers)
        if (slots := [slot for slot in _owners(net, index) if slot not in placed])
        and not layer.message.blobs
    }
    # Without a weight file, `compare` would draw weights of its own.
    named = replace(model, check=replace(model.check, weights=file or model.check.path))
    missing = [i for i, slots in unfilled.items() if not all(_is_stated(net, s[0]) for s in slots)]
    if seed is None:
        _require_no_trained_values(model, list(unfilled))
        if missing:
            others = f" and {counted(len(missing) - 1, 'other layer')}" if missing[1:] else ""
            message = f"no weights for {net.layers[missing[0]].label}{others}"
            if file is None:
                raise InputError(message, hint=f"give --weights; {_SEEDED}")
            hint = f"layers are matched by name; {_SEEDED}"
            raise InputError(f"has {message}", path=file, hint=hint)
        return named, []
    kept = {slot: _kept_values(net, slot) for index in missing for slot in unfilled[index]}
    to_draw = [i for i in missing if any(kept[slot] is None for slot in unfilled[i])]
    if not to_draw:
        return named, []
    untrained = replace(model.with_weights({}), check=replace(model.check, weights=None))
    drawn, weights = seeded(untrained, inputs, seed)[0].weights, {}
    for index in to_draw:
        name = net.layers[index].name
        fixed = (placed.get(slot, kept.get(slot)) for slot in _owners(net, index))
        weights[name] = [
            random if values is None else values.reshape(random.shape)
            for values, random in zip(fixed, drawn[name], strict=True)
        ]
    return named.with_weights({**weights, **model.weights}), list(weights)


def _require_no_trained_values(model: Model, unfilled: list[int]) -> None:
    """A filler is no substitute for other values that the file has under another name."""
    net, stored = model.net, model.caffemodel
    if stored is None:
        return
    former = former_selves(net, stored, [net.layers[index] for index in unfilled])
    namesakes = {each.name: each for each in stored.layers if each.blobs}
    for index in unfilled:
        layer = net.layers[index]
        match = former.get(layer) or namesakes.get(layer.name)
        if match is None or (_is_stated(net, index) and _has_values_of(net, index, match)):
            continue
        if match.name == layer.name:
            why, hint = "an earlier layer has the same name", "give each layer its own name"
        else:
            why = f"its layer `{match.name}` would fit"
            hint = f"layers are matched by name: call {layer.label} `{match.name}`; {_SEEDED}"
        raise InputError(
            f"has no weights for {layer.label}, and {why}", path=stored.path, hint=hint
        )


def _has_values_of(net: Net, index: int, stored: StoredLayer) -> bool:
    own = [initial_values(net, slot).ravel() for slot in _owners(net, index)]
    return len(own) == len(stored.blobs) and all(
        values.shape == blob.values.shape and np.allclose(values, blob.values, 1e-6, 0)
        for values, blob in zip(own, stored.blobs, strict=True)
    )


def _owners(net: Net, index: int) -> list[Slot]:
    return [net.owner_of((index, at)) for at in range(len(net.layers[index].shared_params))]


def _is_stated(net: Net, index: int) -> bool:
    """Whether the prototxt holds the layer's values, and not only where its training starts."""
    layer, slots = net.layers[index], _owners(net, index)
    if layer.message.blobs:
        return True
    types = {filler.type for slot in slots if (filler := stated_filler(net, slot)) is not None}
    if not types or not types <= {"constant", "bilinear"}:
        return False
    if "bilinear" in types:
        return True
    first = initial_values(net, slots[0])
    # Training starts a factor at 1 or 0, so any other was chosen for its own sake.
    is_factor = layer.known_kind.param_roles[:1] == (ParamRole.SCALE,) and (first != 1).all()
    return bool(first.any() and (is_factor or _is_frozen(net, slots[0])))


def _is_frozen(net: Net, slot: Slot) -> bool:
    settings = net.layers[slot[0]].message.param
    return slot[1] < len(settings) and settings[slot[1]].lr_mult == 0


def _kept_values(net: Net, slot: Slot) -> Array | None:
    """What a filler in the prototxt writes, unless that is random, or zeros that await training."""
    if stated_filler(net, slot) is None:
        return None
    try:
        values = initial_values(net, slot)
    except Unsupported:
        return None
    return values if values.any() or _is_frozen(net, slot) else None
