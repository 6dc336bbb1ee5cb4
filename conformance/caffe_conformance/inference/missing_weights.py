"""Layers that a weight file leaves unfilled, which Caffe would silently run on start values."""

from collections.abc import Mapping, Sequence

import numpy as np

from caffe_conformance.files.caffemodel.decoding import StoredLayer
from caffe_conformance.inference.engine.parameters import (
    initial_values,
    placed_weights,
    stated_filler,
)
from caffe_conformance.inference.engine.plan import plan
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.layers.layer_type import ParamRole
from caffe_conformance.net.model import Net, Slot
from caffe_conformance.net.weights.coverage import former_selves
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.finding import Severity
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import counted


def unfilled_slots(model: LoadedNet) -> dict[int, list[Slot]]:
    """By layer, the parameters that neither the weights nor the layer's own blobs fill."""
    net, placed = model.net, placed_weights(model.net, model.weights)
    return {
        index: slots
        for index, layer in enumerate(net.layers)
        if (slots := [slot for slot in owners_of(net, index) if slot not in placed])
        and not layer.message.blobs
    }


def without_values(net: Net, unfilled: Mapping[int, list[Slot]]) -> list[int]:
    """Those of the unfilled layers whose values the prototxt does not state either."""
    return [i for i, slots in unfilled.items() if not all(_is_stated(net, s[0]) for s in slots)]


def require_values(model: LoadedNet, unfilled: Mapping[int, list[Slot]], remedy: str) -> None:
    """`remedy` is the way out that the caller offers, besides the right weights."""
    require_no_trained_values(model, list(unfilled), remedy)
    if missing := without_values(model.net, unfilled):
        others = f" and {counted(len(missing) - 1, 'other layer')}" if missing[1:] else ""
        message = f"no weights for {model.net.layers[missing[0]].label}{others}"
        assigned = f"{option('--params')} supplies those that an application assigns in code"
        remedy = f"{assigned}; {remedy}"
        if (file := model.check.weights) is None:
            raise InputError(message, hint=f"give {option('--weights')}; {remedy}")
        raise InputError(f"has {message}", path=file, hint=f"layers are matched by name; {remedy}")


def require_file_fills(model: LoadedNet, outputs: Sequence[str] | None = None) -> None:
    """A weight file that was given must fill every layer that `outputs` need, or else the net."""
    if all(found.code.severity is Severity.NOTE for found in model.loaded.findings):
        return  # each unfilled layer has a finding, and most calls have none
    needed = plan(model.net, outputs or (), every_layer=not outputs).steps
    unfilled = {index: slots for index, slots in unfilled_slots(model).items() if index in needed}
    require_values(model, unfilled, "Caffe would run it on untrained values")


def require_no_trained_values(model: LoadedNet, unfilled: list[int], remedy: str) -> None:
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
            hint = f"layers are matched by name: call {layer.label} `{match.name}`"
            hint += "" if _is_stated(net, index) else f"; {remedy}"
        raise InputError(
            f"has no weights for {layer.label}, and {why}", path=stored.path, hint=hint
        )


def _has_values_of(net: Net, index: int, stored: StoredLayer) -> bool:
    own = [initial_values(net, slot).ravel() for slot in owners_of(net, index)]
    return len(own) == len(stored.blobs) and all(
        values.shape == blob.values.shape and np.allclose(values, blob.values, 1e-6, 0)
        for values, blob in zip(own, stored.blobs, strict=True)
    )


def owners_of(net: Net, index: int) -> list[Slot]:
    return [net.owner_of((index, at)) for at in range(len(net.layers[index].shared_params))]


def _is_stated(net: Net, index: int) -> bool:
    """Whether the prototxt holds the layer's values, and not only where its training starts."""
    layer, slots = net.layers[index], owners_of(net, index)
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
    return bool(first.any() and (is_factor or is_frozen(net, slots[0])))


def is_frozen(net: Net, slot: Slot) -> bool:
    settings = net.layers[slot[0]].message.param
    return slot[1] < len(settings) and settings[slot[1]].lr_mult == 0
