"""The nets to test: the one in a prototxt, or all that a solver tests."""

from dataclasses import dataclass, replace
from pathlib import Path

from caffe_conformance.check import Check
from caffe_conformance.check.lint import lint
from caffe_conformance.check.solver import is_solver, read_solver
from caffe_conformance.files.prototxt import is_caffemodel, read_prototxt
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.build import build_net
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes.solver import NET_NOT_FOUND
from caffe_conformance.spec.options import NetOptions


@dataclass(frozen=True, eq=False)
class NetUnderTest:
    model: LoadedNet
    iterations: int | None = None  # a solver's `test_iter`


def load_nets(path: Path, weights: Path | None, options: NetOptions) -> list[NetUnderTest]:
    """Raises CannotRun if Caffe would refuse a net. A solver's training settings do not matter."""
    if is_caffemodel(path) or not is_solver(text := read_prototxt(path)):
        return [NetUnderTest(LoadedNet.load(path, weights, options))]
    solver = read_solver(text, path, options)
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
    loaded = []
    for each, iterations in zip(tested, counts, strict=True):
        stages = (*each.options.stages, *options.stages)
        state = replace(each.options, stages=stages, level=options.level or each.options.level)
        net = lint(build_net(each.source, state), each.source)
        check = Check(each.path, each.source, net, net.ok, net.findings)
        loaded.append(NetUnderTest(LoadedNet.from_check(check, weights), iterations))
    return loaded
