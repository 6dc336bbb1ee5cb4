"""Running a port beside the reference on one set of inputs after another."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.compare.causes import find_cause
from caffe_conformance.compare.criteria import Criteria, Precision
from caffe_conformance.compare.detection_stage import Feeding
from caffe_conformance.compare.evidence import Evidence
from caffe_conformance.compare.judging import Judgement, judge
from caffe_conformance.compare.narrowing import narrowed, port_values
from caffe_conformance.compare.outputs import owed_writes
from caffe_conformance.compare.pairing import Scope, Shown, first_writes
from caffe_conformance.compare.ports.port import Port, PortFailed
from caffe_conformance.compare.result import Comparison
from caffe_conformance.compare.trials import Trial, Trials, with_small_variances
from caffe_conformance.compare.verdicts import Row, Verdict, first_origin
from caffe_conformance.harness.backends.reply import ReplyStatus
from caffe_conformance.inference.model import CannotRun, LoadedNet
from caffe_conformance.inference.parts import inner_blobs
from caffe_conformance.inference.seeding import seeded
from caffe_conformance.net.dataflow import lineage_of
from caffe_conformance.net.model import Net
from caffe_conformance.spec.contract import Blobs
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.finding import errors_in
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import suggest

_MOST_CLIPPING_ERROR = 0.4  # relative RMS, in one layer
_STAGE_ALONE = "offsets and scores for the detection stage alone"


def compare(
    model: LoadedNet,
    port: Port,
    inputs: Blobs | None = None,
    criteria: Criteria = Criteria(),  # noqa: B008 (it is frozen)
    outputs: Sequence[str] = (),
    seed: int = 0,
    *,
    vary_batch: bool = True,
) -> Comparison:
    """Without inputs, a dump's own are used, and any other port gets seeded ones of several sizes.

    `outputs` limits the comparison to the part of the net that computes these blobs.
    """
    is_precision_given = criteria.precision is not None
    criteria = replace(criteria, precision=criteria.precision or port.precision)
    _require_names("net", port.naming.port_names, sorted(_names(model.net)))
    part, left_out, blocked_by = _part_to_compare(model, outputs, inputs or {})
    port.check_model(part)
    origin = "the given inputs" if inputs else "the dump's inputs"
    used = {name: blob for name, blob in (inputs or {}).items() if name not in part.unused_inputs}
    part, given = seeded(part, used or port.recorded_inputs(part), seed)
    lineage = lineage_of(part.net.layers)
    scope = Scope(
        lineage,
        owed_writes(part.net, lineage, outputs),
        port.naming.port_names,
        left_out,
        bool(blocked_by),
    )
    owed = tuple(map(lineage.blob, scope.owed))
    comparison = Comparison(part, port.label, criteria, owed, blocked_by=blocked_by)
    evidence = Evidence(scope, port)
    try:
        for batch in _batches(Trial(origin, part, given), port, criteria, seed, vary_batch):
            for trial, shown in _run(batch, port):
                _require_names("port", _mapped_tops(part, port), list(shown.blobs))
                judgement, used_criteria = _judged(
                    trial, scope, shown, criteria, is_precision_given
                )
                evidence.add(trial, judgement, used_criteria)
                comparison = _including(comparison, scope, trial, judgement)
                if judgement.differs:
                    comparison = replace(comparison, criteria=used_criteria)
                    comparison = _explained(comparison, evidence, trial, shown, seed)
                    return replace(comparison, may_be_clipped=_may_be_clipped(comparison, port))
            for feeding in evidence.feed_stages(shown, seed):
                comparison = _after_feeding(comparison, feeding)
                if feeding.fault:
                    return comparison
            if evidence.is_complete():
                break
    except PortFailed as failed:
        return replace(comparison, failure=failed.reply)
    return replace(comparison, unexercised=evidence.unexercised_outputs())


def _judged(
    trial: Trial, scope: Scope, shown: Shown, criteria: Criteria, is_precision_given: bool
) -> tuple[Judgement, Criteria]:
    """One quantised node excuses nothing that is computed before it, or beside it."""
    judgement = judge(trial.model, trial.inputs, scope, shown, criteria)
    if criteria.is_reduced and shown.float32 and not is_precision_given:
        exact = replace(criteria, precision=Precision.FLOAT32)
        only = shown.float32.difference(judgement.disproved)
        strict = judge(trial.model, trial.inputs, scope, shown, exact, only)
        if strict.differs:
            return strict, exact
    return judgement, criteria


def _part_to_compare(
    model: LoadedNet, outputs: Sequence[str], inputs: Blobs
) -> tuple[LoadedNet, set[str], tuple[str, ...]]:
    """The part, the names that belong to the rest, and why the rest cannot be computed."""
    if outputs or inner_blobs(model.net, inputs):
        shapes = {name: blob.shape for name, blob in inputs.items()}
        part = model.part(outputs or model.net.outputs, inputs, shapes)
        return part, _names(model.net) - _names(part.net), ()
    refused = {finding.layer for finding in errors_in(model.check.findings)}
    if model.loaded.ok is False or any(x.kind and x.name in refused for x in model.net.layers):
        raise CannotRun(model.check)  # a fault in the files, and not a gap in the reference
    part, left_out = model.reachable()
    # A blob that a later layer overwrites in place is no longer the part's in the port.
    names = {name for each in left_out for name in each.layer.tops}
    names |= _names(model.net) - _names(part.net)
    return part, names, tuple(each.reason for each in left_out if each.blocks)


def _names(net: Net) -> set[str]:
    return {name for layer in net.layers if layer.source for name in (layer.name, *layer.tops)}


def _batches(
    given: Trial, port: Port, criteria: Criteria, seed: int, vary_batch: bool
) -> Iterator[list[Trial]]:
    """The trials that every port gets, and then single ones for a net that is not yet exercised."""
    model, usual = given.model, [given]
    further: Iterable[Trial] = ()
    if "inputs" in model.seeded:
        precision = criteria.precision or Precision.FLOAT32
        trials = Trials(
            model,
            seed,
            precision,
            port.input_ranges(model),
            is_calibrated=precision is Precision.INT8 and port.is_calibrated,
            has_free_batch=vary_batch and port.batch_size is None,
        )
        usual, further = trials.usual(), trials.further()
    elif not given.inputs:
        usual = [replace(given, description="the net's own constant inputs")]
    if "weights" in model.seeded and port.runs_any_net:
        usual += with_small_variances(usual[0], seed)
    yield usual
    yield from ([trial] for trial in further)


def _run(trials: Sequence[Trial], port: Port) -> Iterator[tuple[Trial, Shown]]:
    """The port owes only the batch that the net declares, so it may refuse a larger one."""
    waiting = list(trials)
    try:
        for shown in port.show([(trial.model, trial.inputs) for trial in trials]):
            yield waiting.pop(0), shown
    except PortFailed as failed:
        if failed.reply.status is ReplyStatus.TIMEOUT or not any(t.fallback for t in waiting):
            raise
        yield from _run([trial.fallback or trial for trial in waiting], port)


def _including(comparison: Comparison, scope: Scope, trial: Trial, latest: Judgement) -> Comparison:
    """The comparison after one more trial. It shows a failed trial, or else each top's worst."""
    rows, blob = latest.rows, scope.lineage.blob
    if comparison.rows and not latest.differs:
        rows = tuple(max(both, key=_badness) for both in zip(comparison.rows, rows, strict=True))
    missing = (*comparison.missing_outputs, *map(blob, latest.pairing.missing))
    unpaired = (*comparison.unpaired_outputs, *latest.pairing.unpaired_outputs)
    return replace(
        comparison,
        tried=(*comparison.tried, trial.description),
        rows=rows,
        missing_outputs=tuple(dict.fromkeys(missing)),
        unpaired_outputs=tuple(dict.fromkeys(unpaired)),
        unmatched=latest.pairing.unmatched,
        disproved=latest.disproved,
        guessed={blob(write): name for name, write in latest.pairing.guessed},
    )


def _after_feeding(comparison: Comparison, feeding: Feeding) -> Comparison:
    fault = feeding.fault
    return replace(
        comparison,
        tried=tuple(dict.fromkeys((*comparison.tried, _STAGE_ALONE))),
        rows=tuple(fault if fault and r.write == fault.write else r for r in comparison.rows),
        cause=feeding.cause,
    )


def _badness(row: Row) -> tuple[int, float]:
    errors = row.difference and row.difference.errors
    return row.verdict.rank, errors.largest_relative if errors else 0


def _explained(
    comparison: Comparison, evidence: Evidence, trial: Trial, shown: Shown, seed: int
) -> Comparison:
    rows, criteria = comparison.rows, comparison.criteria
    scope, port = evidence.scope, evidence.port
    if any(not np.array_equal(blob, shown.blobs[name]) for name, blob in shown.rerun.items()):
        rerun = replace(shown, blobs={**shown.blobs, **shown.rerun}, rerun={})
        origin = first_origin(rows)
        is_output = origin is not None and origin.port_name in shown.rerun
        if is_output and not judge(trial.model, trial.inputs, scope, rerun, criteria).differs:
            return replace(comparison, cause=shown.rerun_cause)
    values = port_values(rows, shown)
    if port.runs_any_net:
        rows, values = narrowed(rows, shown, trial, port, criteria)
    origin = first_origin(rows)
    if origin is None:
        return replace(comparison, rows=rows)
    # Many mistakes lose the same detection in one picture, and the stage alone tells them apart.
    feeding = evidence.feed_stage(origin.write.layer, shown, seed)
    if feeding and feeding.fault:
        return replace(comparison, rows=rows, cause=feeding.cause)
    cause = find_cause(trial.model, trial.inputs, origin, values, criteria)
    return replace(comparison, rows=rows, cause=cause)


def _may_be_clipped(comparison: Comparison, port: Port) -> bool:
    is_seeded = "inputs" in comparison.model.seeded and not port.runs_any_net
    if comparison.criteria.precision is not Precision.INT8 or not (
        is_seeded and port.is_calibrated
    ):
        return False
    origins = [row for row in comparison.rows if row.verdict.is_origin]
    errors = [row.own_error if row.verdict is not Verdict.WRONG_SHAPE else None for row in origins]
    is_slight = all(error is not None and error < _MOST_CLIPPING_ERROR for error in errors)
    return is_slight and (comparison.cause is None or comparison.cause.is_clipping)


def _mapped_tops(model: LoadedNet, port: Port) -> list[str]:
    """The names that the user says the port computes."""
    known, names = first_writes(lineage_of(model.net.layers)), port.naming.port_names
    return [new for old, new in names.items() if old in known and old not in model.inputs]


def _require_names(
    side: str, names: Sequence[str] | Mapping[str, str], known: Sequence[str]
) -> None:
    for name in names:
        if name not in known:
            message = f"{option('--map')}: the {side} has no blob `{name}`"
            raise InputError(message, hint=suggest(name, known))
