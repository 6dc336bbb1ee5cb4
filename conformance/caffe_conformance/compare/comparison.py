"""Running a port beside the reference on one set of inputs after another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from caffe_conformance.compare.causes import find_cause
from caffe_conformance.compare.criteria import Criteria, Precision
from caffe_conformance.compare.detection_stage import Feeding
from caffe_conformance.compare.evidence import Evidence, Feedings
from caffe_conformance.compare.input_causes import input_cause
from caffe_conformance.compare.judging import Judgement, judge, judge_if_equal
from caffe_conformance.compare.narrowing import narrowed, port_values
from caffe_conformance.compare.pairing import Scope, Shown, first_writes
from caffe_conformance.compare.planning import ComparisonPlan, Effort, plan_for, require_names
from caffe_conformance.compare.ports.port import Port, PortFailed
from caffe_conformance.compare.result import Comparison
from caffe_conformance.compare.trials import Trial
from caffe_conformance.compare.verdicts import Row, Verdict, first_origin
from caffe_conformance.harness.backends.reply import ReplyStatus
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.dataflow import lineage_of
from caffe_conformance.spec.contract import Blobs

_MOST_CLIPPING_ERROR = 0.4  # relative RMS, in one layer
_FEW_SUSPECTS = 8
_STAGE_ALONE = "offsets and scores for the detection stage alone"


def compare(
    model: LoadedNet,
    port: Port,
    inputs: Blobs | None = None,
    criteria: Criteria = Criteria(),  # noqa: B008 (it is frozen)
    outputs: Sequence[str] = (),
    seed: int = 0,
) -> Comparison:
    """Without inputs, a dump's own are used, and any other port gets seeded ones of several sizes.

    `outputs` limits the comparison to the part of the net that computes these blobs.
    """
    return carry_out(plan_for(model, port, inputs, criteria, outputs, seed, Effort()), port, {})


def carry_out(plan: ComparisonPlan, port: Port, fed: Feedings) -> Comparison:
    """`fed` holds what came of feeding this net's detection stages so far, and is added to."""
    scope, seed = plan.scope, plan.seed
    owed = tuple(map(scope.lineage.blob, scope.owed))
    comparison = Comparison(plan.model, port.label, plan.criteria, owed, blocked_by=plan.blocked_by)
    evidence = Evidence(scope, port, fed)
    try:
        for batch in plan.batches():
            for trial, shown, judgement, criteria in _judgements(batch, plan, port):
                evidence.add(trial, judgement, criteria)
                comparison = _including(comparison, scope, trial, judgement)
                if judgement.differs:
                    comparison = replace(comparison, criteria=criteria)
                    comparison = _explained(comparison, evidence, trial, shown, seed)
                    return replace(comparison, may_be_clipped=_may_be_clipped(comparison, port))
            for feeding in evidence.feed_stages(shown, seed):
                comparison = _after_feeding(comparison, feeding)
                if feeding.fault:
                    return comparison
            is_enough = not plan.effort.tries_each_kind and not evidence.unexercised_outputs()
            if is_enough or evidence.is_complete():
                break
    except PortFailed as failed:
        return replace(comparison, failure=failed.reply)
    return replace(comparison, unexercised=evidence.unexercised_outputs())


def _judgements(
    batch: Sequence[Trial], plan: ComparisonPlan, port: Port
) -> Iterator[tuple[Trial, Shown, Judgement, Criteria]]:
    """First the trials that the port's outputs settle, and then the others in depth."""
    scope, waiting = plan.scope, list(batch)
    if telling := [each for each in batch if each.shown_first and each.recording.is_telling]:
        runs = [(trial.model, trial.inputs) for trial in telling]
        inner = {write for trial in telling for write in trial.recording.inner}
        answers = port.show_outputs(runs, inner)
        for trial, shown in zip(telling, answers, strict=True):
            if judgement := judge_if_equal(trial.recording, scope, shown, plan.criteria):
                waiting.remove(trial)
                yield trial, shown, judgement, plan.criteria
    for trial, shown in _run(waiting, port) if waiting else ():
        require_names("port", _mapped_tops(plan.model, port), list(shown.blobs))
        yield trial, shown, *_judged(trial, scope, shown, plan.criteria, plan.is_precision_given)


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
    searches = [
        partial(find_cause, trial.model, trial.inputs, origin, values, criteria),
        partial(input_cause, trial, origin, values, port, criteria),
    ]
    # A layer's own mistake says more, but among many hidden layers it takes long to find.
    if len(origin.suspects) > _FEW_SUSPECTS:
        searches.reverse()
    cause = next(filter(None, (search() for search in searches)), None)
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
