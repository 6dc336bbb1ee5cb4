"""A solver file: the nets that it leads to, and the settings that Caffe would refuse."""

import math
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from caffe_conformance.check.named_files import starting_folder
from caffe_conformance.check.solver_rules import TRAIN_FIELDS, solver_faults
from caffe_conformance.files.prototxt import read_net
from caffe_conformance.files.prototxt.parser import Parsed, parse_text, top_level_names
from caffe_conformance.files.schema import table
from caffe_conformance.files.source import Message, NetSource
from caffe_conformance.files.upgrade.draft import drafts
from caffe_conformance.spec.contract import PHASES
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes import solver as codes
from caffe_conformance.spec.findings.finding import Code, Finding
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import counted

MOST_TEST_NETS = 32


@dataclass(frozen=True, eq=False)
class SolverNet:
    path: Path  # the solver's own, for a net that is written inside it
    source: NetSource
    options: NetOptions
    test_index: int | None  # None for the net that is trained


@dataclass(frozen=True, eq=False)
class Solver:
    parsed: Parsed
    nets: tuple[SolverNet, ...]
    findings: tuple[Finding, ...]


class _Reference(NamedTuple):
    key: str  # the field, as the outline names it
    value: str | Message  # a path, or a NetParameter


def is_solver(text: str) -> bool:
    """The first field that only a net or only a solver has decides."""
    net, solver = (
        {field.name for field in table().messages[name]}
        for name in ("NetParameter", "SolverParameter")
    )
    telling = (name for name in top_level_names(text) if (name in net) != (name in solver))
    return next(telling, None) in solver


def read_solver(text: str, path: Path, options: NetOptions) -> Solver:
    """The options' stages and level join the training state, as with `caffe train`."""
    parsed = parse_text(text, "SolverParameter", options.dialect)
    if not parsed.complete:
        return Solver(parsed, (), parsed.findings)
    solver = parsed.message
    trained = [_Reference(n, getattr(solver, n)) for n in TRAIN_FIELDS if solver.HasField(n)]
    tested = _test_references(solver)
    if len(tested) > MOST_TEST_NETS:
        raise InputError(f"has more than the limit of {MOST_TEST_NETS} test nets", path=path)
    findings = list(parsed.findings)
    # A fault might only follow from a setting that could not be read.
    if all("." in field for field in parsed.unparsed):
        faults = solver_faults(solver, len(tested), options.dialect)
        findings += [_at(parsed, *fault) for fault in faults]
    solver.train_state.stage.extend(options.stages)
    if options.level:
        solver.train_state.level = options.level
    sources = {
        key: _load(reference, parsed, path, text, options.dialect, findings)
        for key, reference in {ref.key: ref for ref in (*trained[:1], *tested)}.items()
    }
    uses: list[tuple[_Reference, int | None, list[Message]]]
    uses = [(ref, None, [solver.train_state]) for ref in trained[:1]]
    uses += [(ref, at, solver.test_state[at : at + 1]) for at, ref in enumerate(tested)]
    nets = [
        SolverNet(*found, _options(options, found[1], index is None, states), index)
        for reference, index, states in uses
        if (found := sources[reference.key])
    ]
    return Solver(parsed, tuple(nets), tuple(findings))


def sample_findings(
    solver: Solver, index: int, batch: int | None, samples: int
) -> Iterator[Finding]:
    """Whether `test_iter` batches of one test net read each of its samples equally often."""
    iterations = solver.parsed.message.test_iter[index : index + 1]
    if not iterations:
        return
    if batch is None or batch < 1:
        message = "the test net's batch size is unknown, so its samples cannot be counted"
        flag = option("--input-shape", {"BLOB": tuple("NCHW")})
        advice = f"give the whole shape of its first blob: `{flag}`"
        yield _at(solver.parsed, f"test_iter[{index}]", codes.SAMPLES_UNCOUNTED, message, advice)
        return
    read = max(iterations[0], 0) * batch
    if read == samples:
        return
    product = (
        f"`test_iter` {iterations[0]:,} x batch size {batch:,} reads {counted(read, 'sample')}"
    )
    size = _largest_divisor(samples, batch)
    advice = f"set `test_iter: {samples // size}`"
    if size != batch:
        advice += f" and the test net's `batch_size: {size}`, which divides {samples:,}"
    if read < samples:
        code, outcome = codes.SAMPLES_MISSED, f"misses {samples - read:,} of the {samples:,}"
    else:
        code, outcome = (
            codes.SAMPLES_REPEATED,
            f"repeats {read - samples:,}, as there are {samples:,}",
        )
    message = f"{product}, so each test {outcome}"
    yield _at(solver.parsed, f"test_iter[{index}]", code, message, advice)


def _largest_divisor(number: int, at_most: int) -> int:
    small = [size for size in range(1, math.isqrt(number) + 1) if number % size == 0]
    return max(size for size in (*small, *(number // s for s in small)) if size <= at_most)


def _test_references(solver: Message) -> list[_Reference]:
    named = [
        _Reference(f"{name}[{index}]", value)
        for name in ("test_net_param", "test_net")
        for index, value in enumerate(getattr(solver, name))
    ]
    generic = [
        _Reference(n, getattr(solver, n)) for n in ("net_param", "net") if solver.HasField(n)
    ]
    return named + generic[:1] * (len(solver.test_iter) - len(named))


def _load(
    reference: _Reference,
    parsed: Parsed,
    path: Path,
    text: str,
    dialect: Dialect,
    findings: list[Finding],
) -> tuple[Path, NetSource] | None:
    key, value = reference
    if isinstance(value, str):
        if found := _locate(value, path):
            return found, read_net(found, dialect)
        message = f"cannot find the net `{value}`, so it is not checked"
        advice = "run `check` from the folder where Caffe runs, or put the net beside the solver"
        findings.append(_at(parsed, key, codes.NET_NOT_FOUND, message, advice))
        return None
    for name in ("layers", "input"):
        if getattr(value, name):
            message = f"Caffe ignores `{name}` in a net that is written inside a solver"
            advice = "use `layer` blocks, or move the net to a file of its own"
            findings.append(_at(parsed, f"{key}.{name}[0]", codes.INLINE_OLD_FORM, message, advice))
    unread = [field.removeprefix(f"{key}.") for field in parsed.unparsed if field.startswith(key)]
    layers = drafts(value, "layer", parsed.outline.children[key], unread)
    return path, NetSource(value, tuple(layer.source() for layer in layers), parsed.findings, text)


def _locate(name: str, solver: Path) -> Path | None:
    written = Path(name.replace("\\", "/"))
    folder = starting_folder(str(written), solver) or Path()
    return next(filter(os.path.isfile, [folder / written, solver.parent / written.name]), None)


def _options(
    base: NetOptions, source: NetSource, trains: bool, states: list[Message]
) -> NetOptions:
    state = type(source.message.state)(phase="TRAIN" if trains else "TEST")
    for override in (source.message.state, *states):
        state.MergeFrom(override)
    return replace(base, phase=PHASES[state.phase], stages=tuple(state.stage), level=state.level)


def _at(parsed: Parsed, field: str, code: Code, message: str, advice: str) -> Finding:
    span = parsed.outline.get(field) or parsed.outline.get(f"{field}[0]")
    return Finding(code, message, advice, span=span)
