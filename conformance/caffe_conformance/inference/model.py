"""A net and its weights, loaded once and run on any number of batches."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from caffe_conformance.check import Check, check_net
from caffe_conformance.check.lint import lint
from caffe_conformance.findings.finding import errors_in
from caffe_conformance.formats.caffemodel import Caffemodel, read_caffemodel
from caffe_conformance.formats.prototxt import is_caffemodel
from caffe_conformance.formats.source import Message, NetSource
from caffe_conformance.harness.registry import load_backend
from caffe_conformance.layers.sizes import InferredShape
from caffe_conformance.net.build import build_net
from caffe_conformance.net.dataflow import Write
from caffe_conformance.net.model import Net
from caffe_conformance.net.weights import LoadedWeights, fit_weights
from caffe_conformance.runtime.engine import Engine, Trace
from caffe_conformance.runtime.inputs import as_blobs, feed, net_inputs, require_blobs
from caffe_conformance.spec.contract import Array, ForwardRequest, Rejected, Weights
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.support.errors import InputError

# Enough for an image pyramid. Reshaped models share their weights, so each one is small.
_RESHAPES_KEPT = 16


class CannotRun(Rejected):
    """Caffe would refuse these files, or they leave a shape open. `check` has the findings."""

    def __init__(self, check: Check) -> None:
        errors = errors_in(check.findings)
        first = errors[0] if errors else check.findings[-1]
        super().__init__(f"{check.path_of(first)}: {first.message}", reason=first.code.name)
        self.check = check


@dataclass(frozen=True, eq=False)
class Model:
    check: Check  # with the weights' findings
    loaded: LoadedWeights
    # Kept until the inputs fix every parameter's shape, to fit the weights again then.
    caffemodel: Caffemodel | None = None
    seed: int | None = None
    seeded: tuple[str, ...] = ()  # "inputs", "weights", both or neither
    # By the inputs' shapes. None stands for this model itself.
    _reshapes: dict[Hashable, "Model | None"] = field(default_factory=dict, init=False)

    @staticmethod
    def load(prototxt: Path, weights: Path | None, options: NetOptions) -> "Model":
        """Raises CannotRun if Caffe would refuse the net or its weights."""
        if is_caffemodel(prototxt):
            hint = "give the prototxt, and this file as its weights"
            raise InputError("is a weight file, not a net", path=prototxt, hint=hint)
        check = check_net(prototxt, options)
        if check.nets is not None:
            hint = "give the net that it names"
            raise InputError("is a solver, not a net", path=prototxt, hint=hint)
        if check.ok is False:
            raise CannotRun(check)
        caffemodel = None if weights is None else read_caffemodel(weights, options.dialect)
        model = Model(replace(check, weights=weights), LoadedWeights({}, (), True), caffemodel)
        return model._with_net(check.source, check.net)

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

    def with_weights(self, weights: Weights) -> "Model":
        return replace(self, loaded=replace(self.loaded, arrays=weights), caffemodel=None)

    def with_source(self, source: NetSource) -> "Model":
        """An edited net with the same weights."""
        return self._with_net(source, lint(build_net(source, self.net.options), source))

    def for_inputs(self, inputs: Mapping[str, Any]) -> "Model":
        """The model reshaped to these inputs, with every shape known."""
        blobs = as_blobs(inputs)
        key = tuple((name, blob.shape) for name, blob in blobs.items())
        if key not in self._reshapes:
            source, reshaped = self.check.source, None
            if (net := feed(source, self.net, blobs)) is not self.net:
                reshaped = self._with_net(source, lint(net, source))
                reshaped._reshapes[key] = None
            if len(self._reshapes) >= _RESHAPES_KEPT:
                self._reshapes.clear()
            self._reshapes[key] = reshaped
        return self._reshapes.get(key) or self

    def forward(
        self, inputs: Mapping[str, Any], outputs: Sequence[str] | None = None
    ) -> dict[str, Array]:
        """The final value of every blob, or only of `outputs`."""
        blobs = as_blobs(inputs)
        return self.for_inputs(blobs)._engine.forward(blobs, outputs)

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
        model, options = self.for_inputs(blobs), self.net.options
        require_blobs(model.net, outputs or ())
        return ForwardRequest(
            prototxt=model.check.source.text,
            phase=options.phase,
            dialect=options.dialect.name,
            stages=options.stages,
            level=options.level,
            weights=model.weights,
            inputs=blobs,
            outputs=None if outputs is None else tuple(outputs),
        )

    def parameters(self, index: int) -> Sequence[Array]:
        """A layer's parameter blobs. Raises Unsupported if a blob is left to a random filler."""
        return self._engine.parameters(index)

    def run_layer(
        self,
        index: int,
        bottoms: Sequence[Array],
        *,
        message: Message | None = None,
        params: Sequence[Array] | None = None,
    ) -> Sequence[Array]:
        """One layer's tops for these bottoms, optionally with other settings or parameters."""
        return self._engine.run_layer(index, bottoms, message, params)

    @cached_property
    def _engine(self) -> Engine:
        reference: Any = load_backend("reference")
        return Engine(self.net, self.weights, reference.layers_for(self.net.options.dialect))

    def _with_net(self, source: NetSource, net: Net) -> "Model":
        loaded = self.loaded if self.caffemodel is None else fit_weights(net, self.caffemodel)
        findings = net.findings + loaded.findings
        check = replace(self.check, source=source, net=net, findings=findings)
        check = replace(check, ok=False if loaded.ok is False else net.ok and loaded.ok)
        if check.ok is False or (net.ok and not loaded.ok):
            raise CannotRun(check)
        caffemodel = None if loaded.ok else self.caffemodel
        return replace(self, check=check, loaded=loaded, caffemodel=caffemodel)
