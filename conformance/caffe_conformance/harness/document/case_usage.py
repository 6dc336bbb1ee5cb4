"""Describes a case of the `layers` suite by the layers and settings that it uses."""

from collections.abc import Collection, Iterator, Mapping

import numpy as np
from msgspec.structs import replace

from caffe_conformance.check.against import traits
from caffe_conformance.check.against.records import LayerUse
from caffe_conformance.check.against.usage import layer_uses, net_use, with_input_layers
from caffe_conformance.harness.backends.input_layers import CLAUSE_ON_INPUTS
from caffe_conformance.harness.library.case import Case, Values
from caffe_conformance.harness.library.case_nets import case_net
from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.spec.contract import Array, ForwardRequest, Suite

# Inputs whose largest magnitude lies outside this range test arithmetic, not a setting.
_ORDINARY = (1e-2, 80)


def case_uses(case: Case) -> tuple[LayerUse, ...]:
    """Each distinct layer, and last the net as a whole."""
    return tuple(dict.fromkeys(uses_by_layer(case).values()))


def uses_as_sent(
    uses: tuple[LayerUse, ...], clauses: Collection[str], input_layers: bool
) -> tuple[LayerUse, ...]:
    """A case's uses, for a backend that may have asked for Input layers."""
    if uses and input_layers and CLAUSE_ON_INPUTS not in clauses:
        return (*uses[:-1], with_input_layers(uses[-1]))
    return uses


def uses_by_layer(case: Case) -> dict[int | None, LayerUse]:
    """By index in the net, and under None the net as a whole.

    Empty for a case that shows nothing about a layer's values, such as a required refusal.
    """
    if case.suite is not Suite.LAYERS or (built := case_net(case)) is None:
        return {}
    request, source, net = built
    if not net.ok or not isinstance(request, ForwardRequest):
        return {}
    expected = case.expectations[request.dialect].expected
    if not isinstance(expected, Values) or not isinstance(expected.answer, Mapping):
        return {}
    clauses = load_clauses()
    focus = {kind for name in case.clauses if name in clauses for kind in clauses[name].layers}
    values = list(_value_traits(request.inputs.values(), expected.answer.values()))
    uses: dict[int | None, LayerUse] = {}
    for index, use in layer_uses(net, source, request.outputs or ()).items():
        layer = net.layers[index]
        stored = layer.name in request.weights or layer.message.blobs or any(layer.shared_params)
        unfilled = [f"{traits.WEIGHTS}: a filler"] * bool(layer.param_shapes and not stored)
        replaced = f"{traits.WEIGHTS}: the prototxt" if layer.name in request.weights else None
        own = (trait for trait in use.traits if trait != replaced)
        uses[index] = LayerUse(use.type, (*own, *unfilled, *values), layer.type in focus)
    whole = net_use(net, source)
    if net.options.input_shapes and any(layer.type == "Input" for layer in net.layers):
        whole = replace(whole, traits=(*whole.traits, f"{traits.RESIZED}: {traits.YES}"))
    return {**uses, None: whole}


def _value_traits(inputs: Collection[Array], outputs: Collection[Array]) -> Iterator[str]:
    largest = [float(np.abs(blob).max(initial=0)) for blob in inputs]
    if np.isnan(largest).any():
        yield traits.NAN_VALUES
    if any(each and not _ORDINARY[0] <= each <= _ORDINARY[1] for each in largest):
        yield traits.EXTREME_VALUES
    elif any(np.isinf(blob).any() for blob in outputs):
        yield traits.INFINITE_RESULT
