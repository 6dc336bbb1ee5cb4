"""Applies what a run shows about a runtime to a user's net."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import msgspec

from caffe_conformance.check.against import traits
from caffe_conformance.check.against.records import Fault, LayerUse, Runtime, Support
from caffe_conformance.check.against.rewrites import LayerRewrite, rewrite_of
from caffe_conformance.check.against.usage import layer_uses, net_use
from caffe_conformance.files.editing import spliced
from caffe_conformance.files.source import LayerSource, NetSource
from caffe_conformance.net.build import build_net
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.findings.codes.hazards import OUTPUT_NAMED_LIKE_LAYER

# A net has many pairs of neighbours that no case has, and listing them would hide the settings.
_NOT_REPORTED = (
    *(traits.PREVIOUS, traits.NEXT, traits.READS_INPUT, traits.WRITES_OUTPUT),
    *(traits.BATCH, traits.INNER_VALUES),
)
# No case can show this, since the backend fetches each blob from the layer that wrote it last.
_ASKED_BY_LAYER_NAME = ("opencv",)


@dataclass(frozen=True)
class Affected:
    layer: NetLayer | None  # None for the net as a whole
    fault: Fault
    rewrite: LayerRewrite | None = None

    @property
    def is_failure(self) -> bool:
        return _is_failure(self.fault)

    @property
    def layout(self) -> str | None:
        """How the rows differ, if the layer gives Caffe's detections."""
        return next((traits.value_of(t) for t in self.fault.when if t in traits.ROW_TRAITS), None)


@dataclass(frozen=True)
class Uncovered:
    layer: NetLayer | None  # None for the net as a whole
    type: str
    settings: tuple[str, ...]  # traits; empty if no case covers the layer's type


@dataclass(frozen=True)
class Prediction:
    runtime: Runtime
    affected: tuple[Affected, ...]
    uncovered: tuple[Uncovered, ...]

    @property
    def failures(self) -> list[Support]:
        """What the user meets first comes first: a net that does not load gives no values."""
        found = (each.fault.support for each in self.affected if each.is_failure)
        return sorted(found, key=lambda each: (each is Support.WRONG_RANK, each is Support.WRONG))

    @property
    def may_refuse(self) -> bool:
        """Whether the failures are all silent, but one of them stops the runtime in some nets."""
        is_silent = set(self.failures) <= {Support.WRONG, Support.WRONG_RANK}
        return is_silent and any(e.fault.may_refuse for e in self.affected if e.is_failure)

    @property
    def ok(self) -> bool | None:
        """False if the runtime fails on this net, and None if no case covers some part of it."""
        if self.failures:
            return False
        return None if self.uncovered else True


def predict(net: Net, source: NetSource, runtime: Runtime) -> Prediction:
    uses = layer_uses(net, source)
    faults = {index: _faults(use, runtime) for index, use in uses.items()}
    failing = [index for index, found in faults.items() if any(map(_is_failure, found))]
    rewrites = _working_rewrites(net, source, runtime, failing)
    whole = net_use(net, source)
    affected = [Affected(None, fault) for fault in _faults(whole, runtime)]
    affected += (Affected(None, fault) for fault in _filtered_refusals(net, source, runtime))
    affected += (
        Affected(net.layers[index], fault, rewrites.get(index) if _is_failure(fault) else None)
        for index, found in faults.items()
        for fault in found
    )
    affected += _hidden_outputs(net, runtime)
    parts = [(None, whole), *((net.layers[index], use) for index, use in uses.items())]
    uncovered = [_uncovered(layer, use, runtime) for layer, use in parts]
    if _ignores_phases(runtime) and not any(e.layer is None and e.is_failure for e in affected):
        # It runs these layers too, and Caffe gives them no shapes by which to judge them.
        left_out = tuple(map(_filtered_trait, _types_left_out(net, source)))
        uncovered.append(Uncovered(None, whole.type, left_out) if left_out else None)
    return Prediction(runtime, tuple(affected), tuple(filter(None, uncovered)))


def _hidden_outputs(net: Net, runtime: Runtime) -> Iterator[Affected]:
    """The outputs in whose place the runtime returns the result of an earlier layer."""
    if runtime.name not in _ASKED_BY_LAYER_NAME:
        return
    for finding in (each for each in net.findings if each.code is OUTPUT_NAMED_LIKE_LAYER):
        layer = next(each for each in reversed(net.layers) if each.name == finding.layer)
        if not _only_dropout_follows(net, layer):
            when = (f"{traits.NAMESAKE}: {traits.YES}",)
            detail = "Asked for the output by its name, it returns that layer's result"
            fault = Fault(layer.type, when, Support.WRONG, (), detail)
            yield Affected(layer, fault, LayerRewrite(finding.help or "", ()))


def _only_dropout_follows(net: Net, last: NetLayer) -> bool:
    """Whether the layer that has the output's name gives the output's values after all."""
    writers = [each for each in net.layers if each.source and each.tops == last.tops]
    changing = [each for each in writers if each.type != "Dropout" or _scales(each)]
    return bool(changing) and (changing[-1].name,) == tuple(last.tops)


def _scales(dropout: NetLayer) -> bool:
    return dropout.phase != "TEST" or not getattr(dropout.message.dropout_param, "scale_train", 1)


def _filtered_refusals(net: Net, source: NetSource, runtime: Runtime) -> Iterator[Fault]:
    """A runtime that ignores phase rules also has to load the layers that Caffe leaves out."""
    types = _types_left_out(net, source) if _ignores_phases(runtime) else []
    for fault in runtime.faults:
        if fault.type in types and not fault.when and fault.support is Support.REFUSED:
            yield msgspec.structs.replace(fault, when=(_filtered_trait(fault.type),))


def _ignores_phases(runtime: Runtime) -> bool:
    return any(traits.FILTERED in map(traits.setting_of, each.when) for each in runtime.faults)


def _types_left_out(net: Net, source: NetSource) -> list[str]:
    kept = {layer.source for layer in net.layers}
    return sorted({layer.message.type for layer in source.layers if layer not in kept})


def _filtered_trait(layer_type: str) -> str:
    return f"{traits.FILTERED}: of type {layer_type}"


def _is_failure(fault: Fault) -> bool:
    """False for a fault that needs particular input values, which a net's file cannot show.

    Caffe's detections in other rows are no failure either, here as in `compare`.
    """
    return {traits.VALUES, traits.ROWS}.isdisjoint(map(traits.setting_of, fault.when))


def _faults(use: LayerUse, runtime: Runtime) -> list[Fault]:
    possible = (*use.traits, *traits.VALUE_TRAITS, *traits.ROW_TRAITS)
    return [
        fault
        for fault in runtime.faults
        if fault.type == use.type and traits.has_all(possible, fault.when)
    ]


def _uncovered(layer: NetLayer | None, use: LayerUse, runtime: Runtime) -> Uncovered | None:
    faults = _faults(use, runtime)
    if any(map(_is_failure, faults)):
        return None
    if use.type not in runtime.passed:
        return Uncovered(layer, layer.type, ()) if layer else None
    known = {*runtime.passed[use.type], *(trait for fault in faults for trait in fault.when)}
    settings = tuple(
        trait
        for trait in use.traits
        if trait not in known
        and not traits.is_default(trait)
        and traits.setting_of(trait) not in _NOT_REPORTED
    )
    return Uncovered(layer, layer.type if layer else use.type, settings) if settings else None


def _working_rewrites(
    net: Net, source: NetSource, runtime: Runtime, failing: list[int]
) -> dict[int, LayerRewrite]:
    """Only rewrites whose every layer is of a type that passed, and matches no failure."""
    rewrites = {index: found for index in failing if (found := rewrite_of(net.layers[index]))}
    if not rewrites:
        return {}
    rebuilt = build_net(rewritten(net, source, rewrites), net.options)
    if rebuilt.ok is False:
        return {}
    sound = {
        id(rebuilt.layers[index].message)
        for index, use in layer_uses(rebuilt, source).items()
        if use.type in runtime.passed and not any(map(_is_failure, _faults(use, runtime)))
    }
    return {i: each for i, each in rewrites.items() if sound.issuperset(map(id, each.layers))}


def rewritten(net: Net, source: NetSource, rewrites: Mapping[int, LayerRewrite]) -> NetSource:
    by_source = {net.layers[index].source: each.layers for index, each in rewrites.items()}
    return spliced(source, {old: map(LayerSource, new) for old, new in by_source.items() if old})
