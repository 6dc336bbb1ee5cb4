"""A net and its weights, loaded once and run on any number of batches."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from caffe_conformance.check import Check, check_net, findings_with_weights
from caffe_conformance.check.auto import with_dialect_advice
from caffe_conformance.check.lint import lint
from caffe_conformance.check.means import naming_mean_file
from caffe_conformance.files.caffemodel import Caffemodel, read_caffemodel
from caffe_conformance.files.editing import prototxt_of
from caffe_conformance.files.prototxt import is_caffemodel
from caffe_conformance.files.prototxt.leaving_out import without_inert_fields
from caffe_conformance.files.source import Message, NetSource
from caffe_conformance.inference.engine.call import LayerFunction
from caffe_conformance.inference.engine.inputs import (
    as_blobs,
    blob_names,
    feed,
    net_inputs,
    require_blobs,
)
from caffe_conformance.inference.engine.run import Engine, Trace, is_computed
from caffe_conformance.inference.missing_layers import require_python_code, with_way_around
from caffe_conformance.inference.parts import (
    LeftOut,
    cut,
    inner_blobs,
    reachable_blobs,
)
from caffe_conformance.net.auto import Fit
from caffe_conformance.net.build import build_net
from caffe_conformance.net.dataflow import Write
from caffe_conformance.net.layers.sizes import InferredShape
from caffe_conformance.net.model import Net
from caffe_conformance.net.weights import LoadedWeights, fit_weights
from caffe_conformance.spec.contract import (
    Array,
    Blobs,
    ForwardRequest,
    Rejected,
    Shape,
    Unsupported,
    Weights,
)
from caffe_conformance.spec.entry_points import registered
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes.unknown import DATA_SHAPE_NEEDED
from caffe_conformance.spec.findings.finding import errors_in
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.progress import step

# Enough for an image pyramid. Reshaped models share their weights, so each one is small.
_RESHAPES_KEPT = 16
_NOT_RUN = "which is not computed"


class CannotRun(Rejected):
    """Caffe would refuse these files, or they leave a shape open. `check` has the findings."""

    def __init__(self, check: Check) -> None:
        self.check = check = replace(check, findings=with_way_around(check.net, check.findings))
        open_shapes = (found for found in check.findings if found.code is DATA_SHAPE_NEEDED)
        first, *_ = *errors_in(check.findings), *open_shapes, check.findings[-1]
        advice = f" ({first.help})" if first.help else ""
        super().__init__(f"{check.path_of(first)}: {first.message}{advice}", reason=first.code.name)


def _runnable(check: Check) -> Check:
    """The check of the same net without the fields that Caffe refuses and that change nothing."""
    options = check.net.options
    if (source := without_inert_fields(check.source, options.dialect)) is check.source:
        return check
    net = with_dialect_advice(lint(build_net(source, options), source), source, None)
    return replace(check, source=source, net=net, ok=net.ok, findings=net.findings)


@dataclass(frozen=True, eq=False)
class LoadedNet:
    check: Check  # with the weights' findings
    loaded: LoadedWeights
    caffemodel: Caffemodel | None = None  # its blobs are the same memory as the weights
    seed: int | None = None
    seeded: tuple[str, ...] = ()  # "inputs", "weights", both or neither
    # For a part of a net: its own prototxt, and the whole net's blobs that it does not read.
    part_prototxt: str | None = None
    unused_inputs: frozenset[str] = frozenset()
    # By the inputs' shapes and the outputs. None stands for this model itself.
    _reshapes: dict[Hashable, "LoadedNet | None"] = field(default_factory=dict, init=False)

    @staticmethod
    def load(
        prototxt: Path,
        weights: Path | None,
        options: NetOptions,
        *,
        partial: bool = False,
        fit: Fit | None = None,
    ) -> "LoadedNet":
        """Raises CannotRun if Caffe would refuse the net or its weights.

        With `partial`, a refused layer raises only when something needs that layer.
        """
        if is_caffemodel(prototxt):
            hint = "give the prototxt, and this file as its weights"
            raise InputError("is a weight file, not a net", path=prototxt, hint=hint)
        check = check_net(prototxt, options, opens_data=False, fit=fit)
        if check.nets is not None:
            hint = "give the net that it names"
            raise InputError("is a solver, not a net", path=prototxt, hint=hint)
        return LoadedNet.from_check(check, weights, partial=partial)

    @staticmethod
    def from_check(check: Check, weights: Path | None, *, partial: bool = False) -> "LoadedNet":
        """For a net that has been checked without its weights, such as a solver's test net."""
        check = _runnable(check)
        if check.ok is False and not (partial and check.net.layers):
            raise CannotRun(check)
        dialect = check.net.options.dialect
        stored = None
        if weights:
            with step(f"loading {weights.name}"):
                stored = naming_mean_file(read_caffemodel(weights, dialect), dialect)
        model = LoadedNet(replace(check, weights=weights), LoadedWeights({}, (), True), stored)
        model = model._with_net(check.source, check.net, refit=True)
        return model if partial else model._loadable()

    @property
    def net(self) -> Net:
        return self.check.net

    @property
    def weights(self) -> Weights:
        return self.loaded.arrays

    @property
    def inputs(self) -> dict[str, InferredShape]:
        """The blobs that the caller supplies, with what is known of their shapes."""
        return net_inputs(self.net)

    def with_weights(self, weights: Weights) -> "LoadedNet":
        return replace(self, loaded=replace(self.loaded, arrays=weights), caffemodel=None)

    def with_source(self, source: NetSource) -> "LoadedNet":
        """An edited net with the same weights."""
        return replace(self.edited(source), part_prototxt=prototxt_of(source))._loadable()

    def edited(self, source: NetSource) -> "LoadedNet":
        """The same, for a net of which only a `part` is taken later, and has to load."""
        return self._with_net(source, lint(build_net(source, self.net.options), source))

    def with_options(self, options: NetOptions) -> "LoadedNet":
        """The same files with other given shapes. Neither file is read again."""
        source = self.check.source
        return self._with_net(source, self._built(source, options), refit=True)

    def for_inputs(
        self, inputs: Mapping[str, Any], outputs: Sequence[str] | None = None
    ) -> "LoadedNet":
        """The model reshaped to these inputs, with every shape known.

        It is cut down to what `outputs` need if inner blobs are given, or if the whole cannot run.
        """
        blobs = as_blobs(inputs)
        shapes = tuple((name, blob.shape) for name, blob in blobs.items())
        key = (shapes, None if outputs is None else tuple(outputs))
        if key not in self._reshapes:
            model = self._for_blobs(blobs, outputs)
            if len(self._reshapes) >= _RESHAPES_KEPT:
                self._reshapes.clear()
            self._reshapes[key] = None if model is self else model
            model._reshapes[key] = None
        return self._reshapes.get(key) or self

    def part(
        self,
        outputs: Sequence[str],
        given: Collection[str] = (),
        shapes: Mapping[str, Shape] | None = None,
    ) -> "LoadedNet":
        """Only the layers that `outputs` need, with the `given` inner blobs as inputs.

        `shapes` is for inputs whose shapes the files leave open.
        """
        given = inner_blobs(self.net, given)
        source, options = cut(self.check.source, self.net, outputs, given, shapes or {})
        is_whole = self.net.ok and source.layers == self.check.source.layers
        net = self.net if is_whole else self._built(source, options)
        names = {layer.name for layer in net.layers}
        stored = self.caffemodel
        if stored is not None:
            gone = {layer.name for layer in self.net.layers} - names
            stored = replace(stored, layers=tuple(s for s in stored.layers if s.name not in gone))
        unused = self.unused_inputs.union(blob_names(self.net)).difference(blob_names(net))
        part = replace(
            self, caffemodel=stored, part_prototxt=prototxt_of(source), unused_inputs=unused
        )
        part = part._with_net(source, net, refit=True)._loadable()
        return replace(part, loaded=replace(part.loaded, arrays=self._weights_of(part)))

    def reachable(self) -> tuple["LoadedNet", tuple[LeftOut, ...]]:
        """The part that no unknown or refused layer affects, and the layers that are left out."""
        errors = {found.layer: found.message for found in errors_in(self.check.findings)[::-1]}
        declared = [layer for layer in self.net.layers if layer.source]
        blockers = {
            layer: errors.get(layer.name) or f"{layer.label} is a {layer.type} layer, {_NOT_RUN}"
            for layer in declared
            if layer.name in errors or not is_computed(layer, self._functions)
        }
        if not blockers and self.check.ok is not False:
            return self, ()
        outputs, causes = reachable_blobs(self.net, blockers)
        if not outputs:
            raise CannotRun(self.check)
        part = self.part(outputs)
        kept = {layer.source for layer in part.net.layers}
        return part, tuple(
            LeftOut(layer, blockers[layer], blocks=True)
            if layer in blockers
            else LeftOut(layer, f"{layer.label} depends on {causes[layer].label}", blocks=False)
            for layer in declared
            if layer in blockers or (layer in causes and layer.source not in kept)
        )

    def forward(
        self, inputs: Mapping[str, Any], outputs: Sequence[str] | None = None
    ) -> dict[str, Array]:
        """The final value of every blob, or only of `outputs`. An input may be an inner blob."""
        blobs = as_blobs(inputs)
        return self.for_inputs(blobs, outputs)._engine.forward(blobs, outputs)

    def trace(self, inputs: Mapping[str, Any]) -> Trace:
        """Each layer's index and tops, as it finishes. Later layers read changes to the tops."""
        blobs = as_blobs(inputs)
        return self.for_inputs(blobs)._engine.trace(blobs)

    def written_values(self, inputs: Mapping[str, Any]) -> Iterator[tuple[Write, Array]]:
        """The trace, one top at a time."""
        for index, tops in self.trace(inputs):
            yield from ((Write(index, top), values) for top, values in enumerate(tops))

    def request(
        self, inputs: Mapping[str, Any], outputs: Sequence[str] | None = None
    ) -> ForwardRequest:
        """The same forward pass, to ask of any backend."""
        blobs = as_blobs(inputs)
        model, options = self.for_inputs(blobs, outputs), self.net.options
        require_blobs(model.net, outputs or ())
        return ForwardRequest(
            prototxt=model.part_prototxt or model.check.source.text,
            phase=options.phase,
            dialect=options.dialect.name,
            stages=options.stages,
            level=options.level,
            weights=model.weights,
            inputs=model._used(blobs),
            outputs=None if outputs is None else tuple(outputs),
        )

    def parameters(self, index: int) -> Sequence[Array]:
        """A layer's parameter blobs. Raises Unsupported if a blob is left to a random filler."""
        return self._engine.parameters(index)

    def run_layer(
        self, index: int, bottoms: Sequence[Array], *, message: Message | None = None
    ) -> Sequence[Array]:
        """One layer's tops for these bottoms, optionally with other settings."""
        return self._engine.run_layer(index, bottoms, message)

    @cached_property
    def _functions(self) -> Mapping[str, LayerFunction]:
        reference: Any = registered()["reference"].load()()
        functions: Mapping[str, LayerFunction] = reference.layers_for(self.net.options.dialect)
        return functions

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self.net, self.weights, self._functions)

    def _used(self, inputs: Blobs) -> Blobs:
        return {name: blob for name, blob in inputs.items() if name not in self.unused_inputs}

    def _for_blobs(self, blobs: Blobs, outputs: Sequence[str] | None) -> "LoadedNet":
        given = inner_blobs(self.net, blobs)
        if not given:
            if outputs is None:
                return self._reshaped(blobs)
            # Whatever stops the whole net is raised again below, if the outputs depend on it.
            with suppress(Rejected, Unsupported, InputError):
                return self._reshaped(blobs)
        shapes = {name: blob.shape for name, blob in blobs.items()}
        part = self.part(self.net.outputs if outputs is None else outputs, given, shapes)
        return part._reshaped(blobs)

    def _reshaped(self, blobs: Blobs) -> "LoadedNet":
        source = self._loadable().check.source
        try:
            net = feed(source, self.net, self._used(blobs))
        except Unsupported:
            require_python_code(self.net)
            raise
        return self if net is self.net else self._with_net(source, lint(net, source))._loadable()

    def _built(self, source: NetSource, options: NetOptions) -> Net:
        net = lint(build_net(source, options), source)
        return with_dialect_advice(net, source, self.check.weights)

    def _with_net(self, source: NetSource, net: Net, *, refit: bool = False) -> "LoadedNet":
        """The weights are fitted again only if some parameter's shape was still unknown."""
        loaded = self.loaded
        if self.caffemodel is not None and (refit or not loaded.ok):
            loaded = fit_weights(net, self.caffemodel)
        ok = False if loaded.ok is False else net.ok and loaded.ok
        findings = findings_with_weights(net.findings, loaded) if self.caffemodel else net.findings
        check = replace(self.check, source=source, net=net, ok=ok, findings=findings)
        return replace(self, check=check, loaded=loaded)

    def _loadable(self) -> "LoadedNet":
        if self.check.ok is False or (self.net.ok and not self.loaded.ok):
            raise CannotRun(self.check)
        return self

    def _weights_of(self, part: "LoadedNet") -> Weights:
        """A parameter that is shared with a layer outside the part keeps the whole net's value."""
        names = {layer.name for layer in part.net.layers}
        weights = {name: arrays for name, arrays in part.weights.items() if name in names}
        for layer in self.net.layers:
            owners = {self.net.layers[slot[0]].name for slot in layer.shared_params if slot}
            if layer.name not in names or not any(spec.name for spec in layer.message.param):
                continue
            if layer.name in self.weights:
                weights[layer.name] = self.weights[layer.name]
            elif not owners <= names:
                raise Unsupported(
                    f"{layer.label} has no weights, and shares parameters outside this part"
                )
        return weights
