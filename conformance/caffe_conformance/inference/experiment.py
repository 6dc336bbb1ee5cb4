"""From a user's files to one forward pass that can be asked of any backend."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from caffe_conformance.check import Check, check_net
from caffe_conformance.check.lint import lint
from caffe_conformance.findings.finding import errors_in
from caffe_conformance.formats.prototxt import is_caffemodel
from caffe_conformance.inference.seeding import seeded_inputs, seeded_weights
from caffe_conformance.net.dataflow import lineage_of
from caffe_conformance.net.model import Net
from caffe_conformance.net.weights import load_weights
from caffe_conformance.runtime import feeding
from caffe_conformance.spec.contract import Array, Blobs, ForwardRequest, Rejected, Weights
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.support.errors import InputError


class CannotRun(Rejected):
    """Caffe would refuse these files, or they leave a shape open. `check` has the findings."""

    def __init__(self, check: Check) -> None:
        errors = errors_in(check.findings)
        first = errors[0] if errors else check.findings[-1]
        super().__init__(f"{check.path_of(first)}: {first.message}", reason=first.code.name)
        self.check = check


@dataclass(frozen=True, eq=False)
class Experiment:
    check: Check  # of the net reshaped to its inputs, with the weights' findings
    request: ForwardRequest
    seed: int | None = None
    seeded: tuple[str, ...] = ()  # "inputs", "weights", both or neither

    @property
    def net(self) -> Net:
        return self.check.net


def declared_net(path: Path, options: NetOptions) -> Check:
    """The prototxt as it stands, which tells what inputs to look for."""
    if is_caffemodel(path):
        hint = "give the prototxt, and this file as its weights"
        raise InputError("is a weight file, not a net", path=path, hint=hint)
    check = check_net(path, options)
    if check.nets is not None:
        raise InputError("is a solver, not a net", path=path, hint="give the net that it names")
    if check.ok is False:
        raise CannotRun(check)
    return check


def prepare(
    declared: Check, weights: Path | None, inputs: Mapping[str, Array], seed: int | None = None
) -> Experiment:
    """With a seed, inputs are drawn if none is given, and so are weights."""
    inputs = feeding.as_blobs(inputs)
    check = _fed(declared, inputs)
    seeded = []
    if seed is not None and not inputs and feeding.net_inputs(check.net):
        if not check.ok:
            raise CannotRun(check)
        feeding.require_memory(check.net)
        inputs = seeded_inputs(lineage_of(check.net.layers), feeding.net_inputs(check.net), seed)
        seeded.append("inputs")
    options = check.net.options
    request = ForwardRequest(
        prototxt=check.source.text,
        phase=options.phase,
        dialect=options.dialect.name,
        stages=options.stages,
        level=options.level,
        inputs=inputs,
    )
    feeding.request_net(request)  # refuses here what a backend would refuse less clearly
    if weights is not None:
        check, stored = _weighted(check, weights)
        request = replace(request, weights=stored)
    elif seed is not None and (drawn := seeded_weights(check.net, request, seed)):
        request = replace(request, weights=drawn)
        seeded.append("weights")
    return Experiment(check, request, seed if seeded else None, tuple(seeded))


def _fed(declared: Check, inputs: Blobs) -> Check:
    if not inputs:
        return declared
    net = feeding.feed(declared.source, declared.net, inputs)
    if net is not declared.net:
        net = lint(net, declared.source)
    return replace(declared, net=net, ok=net.ok, findings=net.findings)


def _weighted(check: Check, path: Path) -> tuple[Check, Weights]:
    loaded = load_weights(check.net, path)
    weighted = replace(check, ok=loaded.ok, findings=check.findings + loaded.findings, weights=path)
    if not loaded.ok:
        raise CannotRun(weighted)
    return weighted, loaded.arrays
