"""Making sure that an exported layer has weights, and not what Caffe would start it with."""

from collections.abc import Collection
from dataclasses import replace

from caffe_conformance.inference.engine.parameters import (
    initial_values,
    placed_weights,
    stated_filler,
)
from caffe_conformance.inference.missing_weights import (
    is_frozen,
    owners_of,
    require_no_trained_values,
    require_values,
    unfilled_slots,
    without_values,
)
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.seeding import seeded
from caffe_conformance.net.model import Net, Slot
from caffe_conformance.spec.contract import Array, Blobs, Unsupported
from caffe_conformance.spec.findings.codes.weights import LAYER_UNFILLED
from caffe_conformance.spec.option_names import option


def with_all_weights(
    model: LoadedNet, inputs: Blobs, seed: int | None
) -> tuple[LoadedNet, list[str]]:
    """The model, and the layers whose weights were drawn. Without a seed, none may be missing."""
    net, file = model.net, model.check.weights
    placed = placed_weights(net, model.weights)
    unfilled = unfilled_slots(model)
    # Without a weight file, `compare` would draw weights of its own.
    named = replace(model, check=replace(model.check, weights=file or model.check.path))
    if seed is None:
        require_values(model, unfilled, f"{option('--seeded-weights', True)} draws random ones")
        return named, []
    missing = without_values(net, unfilled)
    kept = {slot: _kept_values(net, slot) for index in missing for slot in unfilled[index]}
    to_draw = [i for i in missing if any(kept[slot] is None for slot in unfilled[i])]
    left = [index for index in unfilled if index not in to_draw]
    require_no_trained_values(model, left, "values that the prototxt states are never drawn")
    if not to_draw:
        return named, []
    untrained = replace(model.with_weights({}), check=replace(model.check, weights=None))
    drawn, weights = seeded(untrained, inputs, seed)[0].weights, {}
    for index in to_draw:
        name = net.layers[index].name
        fixed = (placed.get(slot, kept.get(slot)) for slot in owners_of(net, index))
        weights[name] = [
            random if values is None else values.reshape(random.shape)
            for values, random in zip(fixed, drawn[name], strict=True)
        ]
    return named.with_weights({**weights, **model.weights}), list(weights)


def after_drawing(model: LoadedNet, drawn: Collection[str]) -> LoadedNet:
    """The model without the warning that a layer keeps its filler's values, where it does not."""
    findings = (
        found
        for found in model.check.findings
        if found.code is not LAYER_UNFILLED or found.layer not in drawn
    )
    return replace(model, check=replace(model.check, findings=tuple(findings)))


def _kept_values(net: Net, slot: Slot) -> Array | None:
    """What a filler in the prototxt writes, unless that is random, or zeros that await training."""
    if stated_filler(net, slot) is None:
        return None
    try:
        values = initial_values(net, slot)
    except Unsupported:
        return None
    return values if values.any() or is_frozen(net, slot) else None
