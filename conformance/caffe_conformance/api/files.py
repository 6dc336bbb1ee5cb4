"""The one way from a user's files and settings to a loaded net, for commands and for Python."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from os import PathLike
from pathlib import Path

from caffe_conformance.api.calls import File, path_of, several
from caffe_conformance.api.settings import NetSettings
from caffe_conformance.check import Check
from caffe_conformance.check.auto import is_auto
from caffe_conformance.check.lint import lint
from caffe_conformance.check.solver import is_solver, read_solver
from caffe_conformance.files.overwriting import note_inputs
from caffe_conformance.files.prototxt import is_caffemodel, read_prototxt
from caffe_conformance.inference.model import CannotRun, LoadedNet
from caffe_conformance.inference.named_values import value_names
from caffe_conformance.inference.params import with_params
from caffe_conformance.inference.starts import starting_at
from caffe_conformance.inference.stored_net import load_stored_net, require_one_meaning
from caffe_conformance.net.build import build_net
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes.solver import NET_NOT_FOUND
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.warning_log import LoggedWarning


class ModelFiles:
    """The dialect is chosen at once. The net and its weights are read when first needed."""

    def __init__(self, path: File, weights: File | None, settings: NetSettings) -> None:
        self.path, self.weights = Path(path), path_of(weights)
        self.options, choice = settings.chosen_for(self.path, self.weights)
        self.dialect_reason, self._fit = choice.reason, choice.fit
        self.is_solver = not is_caffemodel(self.path) and is_solver(read_prototxt(self.path))
        self.reported: set[LoggedWarning] = set()  # so that a loop of passes warns once
        own = (Path(each) for each in several(settings.layers) if not isinstance(each, type))
        params = Path(settings.params) if isinstance(settings.params, str | PathLike) else None
        # The working directory may change before an output is written.
        self._paths = [each.absolute() for each in (self.path, self.weights, params, *own) if each]
        self.settings = settings

    def protect(self) -> None:
        """No output of the current call may replace these files."""
        note_inputs(self._paths)

    @cached_property
    def net(self) -> LoadedNet:
        """A layer that Caffe refuses raises only when something needs that layer."""
        starts, options = self.settings.from_blobs, self.options
        if not starts:
            return self._loaded(options)
        whole = self._loaded(replace(options, input_shapes={}))
        return starting_at(whole, _names(whole, starts), options.input_shapes)

    def _loaded(self, options: NetOptions) -> LoadedNet:
        if self.weights or not is_caffemodel(self.path):
            model = LoadedNet.load(self.path, self.weights, options, partial=True, fit=self._fit)
            return self._assigned(model)
        model = load_stored_net(self.path, options)
        if is_auto(self.settings.dialect):
            require_one_meaning(model)
        return self._assigned(model)

    def _assigned(self, model: LoadedNet) -> LoadedNet:
        params = self.settings.params
        return model if params is None else with_params(model, params)

    @cached_property
    def ap_version(self) -> str | None:
        """The one that a solver of the SSD fork states."""
        if not self.is_solver:
            return None
        solver = read_solver(read_prototxt(self.path), self.path, self.options).parsed.message
        return getattr(solver, "ap_version", None)

    @cached_property
    def test_nets(self) -> Sequence[tuple[LoadedNet, int | None]]:
        """The net itself, or each that a solver tests with its `test_iter`."""
        if self.is_solver:
            nets = _solver_nets(self.path, self.options)
            load = partial(LoadedNet.from_check, weights=self.weights, partial=True)
            return [(_whole(self._assigned(load(check))), count) for check, count in nets]
        return [(self.whole_net, None)]

    @property
    def whole_net(self) -> LoadedNet:
        """Raises CannotRun if Caffe refuses any of it."""
        return _whole(self.net)

    def output_names(self, given: str | Sequence[str] | None) -> list[str]:
        return _names(self.net, given) if given else []


def _whole(model: LoadedNet) -> LoadedNet:
    if model.check.ok is False or (model.net.ok and not model.loaded.ok):
        raise CannotRun(model.check)
    return model


def _names(model: LoadedNet, given: str | Sequence[str]) -> list[str]:
    """A name is a list with commas, unless it is a blob's or a layer's as it stands."""
    known = set(value_names(model.net))
    lists = ([each] if each in known else each.split(",") for each in several(given))
    parts = (name for names in lists for name in names)
    return [name if name in known else name.strip() for name in parts if name.strip()]


def _solver_nets(path: Path, options: NetOptions) -> list[tuple[Check, int]]:
    """A solver's training settings do not matter."""
    solver = read_solver(read_prototxt(path), path, options)
    counts = solver.parsed.message.test_iter
    tested = [net for net in solver.nets if net.test_index is not None]
    faults = [*solver.parsed.findings]
    if len(tested) < len(counts) or not tested:
        faults += [found for found in solver.findings if found.code is NET_NOT_FOUND]
    if faults and (not solver.parsed.complete or len(tested) < max(len(counts), 1)):
        line = faults[0].span.line if faults[0].span else None
        raise InputError(faults[0].message, path=path, line=line, hint=faults[0].help)
    if not tested or len(counts) != len(tested) or min(counts) < 1:
        message = "Caffe needs a `test_iter` of at least 1 for each test net"
        hint = "add `test_iter`, or give the net's own prototxt"
        raise InputError(message, path=path, hint=hint)
    checks = []
    for each in tested:
        stages = (*each.options.stages, *options.stages)
        state = replace(each.options, stages=stages, level=options.level or each.options.level)
        net = lint(build_net(each.source, state), each.source)
        checks.append(Check(each.path, each.source, net, net.ok, net.findings))
    return list(zip(checks, counts, strict=True))
