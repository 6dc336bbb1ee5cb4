"""The verdicts for one set of inputs."""

import math
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from caffe_conformance.compare.closeness import PlainRun
from caffe_conformance.compare.criteria import Criteria, Precision
from caffe_conformance.compare.diagnosis import Diagnosis, diagnose, diagnose_if_equal
from caffe_conformance.compare.exercise import Unexercised, Weakness, unexercised
from caffe_conformance.compare.pairing import Pair, Pairing, Scope, Shown, pair_up
from caffe_conformance.compare.recording import KeptRun
from caffe_conformance.compare.reordering import reordered
from caffe_conformance.compare.rounding import ReferenceRuns
from caffe_conformance.compare.verdicts import Row, Verdict, first_origin
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.dataflow import Lineage, Write, lineage_of
from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.spec.limits import GIB

# Two pairs of perturbed runs nearly always show what rounding can do. A near miss gets more.
_USUAL_PAIRS, _MOST_PAIRS = 2, 8
_MEMORY_FOR_RUNS = 2 * GIB
_NEAR_MISS_SHARE, _NEAR_MISS_COUNT, _NEAR_MISS_RMS = 0.02, 4, 0.01
# Over many values, more runs widen the spread by about half. These are twice what it may explain.
_MANY_VALUES, _FAR_SPREADS, _FAR_REDUCED_SPREADS = 1000, 20, 6
# While the outputs agree, an inner blob may have this share of values this many tolerances off.
_STRAY_SHARE, _STRAY_TOLERANCES = 1e-4, 10
# The share of an output's values that may fall on the other side of a near tie.
_NEAR_TIE_SHARE = 1e-3
# An error this large, relative to the values, proves nothing even if rounding explains it.
_UNPROVEN_RMS = 0.2


@dataclass(frozen=True, eq=False)
class Judgement:
    rows: tuple[Row, ...]
    pairing: Pairing
    unexercised: Mapping[Write, Unexercised]
    stage_bottoms: Mapping[Write, Array]  # Caffe's values that a detection stage reads
    disproved: tuple[str, ...] = ()

    @property
    def differs(self) -> bool:
        return any(row.verdict.differs for row in self.rows)


def judge(
    model: LoadedNet,
    inputs: Blobs,
    scope: Scope,
    shown: Shown,
    criteria: Criteria,
    only: Container[str] | None = None,
) -> Judgement:
    """`only` limits the verdicts to some of the port's blobs."""
    scope = replace(scope, lineage=lineage_of(model.net.layers))  # with this trial's shapes
    pairing = pair_up(scope, shown)
    pairs = [pair for pair in pairing.pairs if only is None or pair.port_name in only]
    for diagnosis in _diagnoses(model, inputs, scope, pairs, criteria):
        rows = _with_rounding_accepted(diagnosis.rows, scope, criteria)
        if not _is_near_miss(first_origin(rows), scope.lineage, criteria):
            break
    return _judgement(replace(diagnosis, rows=rows), scope, pairing)


def judge_if_equal(
    recording: KeptRun, scope: Scope, shown: Shown, criteria: Criteria
) -> Judgement | None:
    """The verdicts on the values that were kept, if the port's are plainly the same."""
    scope = replace(scope, lineage=lineage_of(recording.model.net.layers))
    pairing = pair_up(scope, shown)
    pairs = [
        replace(pair, candidates=tuple(each for each in pair.candidates if each in recording.kept))
        for pair in pairing.pairs
    ]
    if not (equal := diagnose_if_equal(recording, scope.lineage, pairs, criteria)):
        return None
    judgement = _judgement(replace(equal, weaknesses=recording.weaknesses), scope, pairing)
    hidden = (judgement.unexercised.get(write) for write in scope.owed)
    is_hidden = any(each and each.weakness is Weakness.SATURATED for each in hidden)
    return None if is_hidden else judgement


def _judgement(diagnosis: Diagnosis, scope: Scope, pairing: Pairing) -> Judgement:
    rows = diagnosis.rows
    compared = {row.write for row in rows if row.difference or row.verdict is Verdict.INPUT}
    reasons = unexercised(scope.lineage, diagnosis.weaknesses, compared)
    shown_right = reordered(rows, scope.lineage)
    for row in rows:
        errors = row.write not in shown_right and row.difference and row.difference.errors
        if row.verdict is Verdict.ROUNDING and errors and errors.rms > _UNPROVEN_RMS:
            reasons[row.write] = Unexercised(
                scope.lineage.blob(row.write), Weakness.LOST_IN_ROUNDING
            )
    return Judgement(rows, pairing, reasons, diagnosis.stage_bottoms, diagnosis.disproved)


def _diagnoses(
    model: LoadedNet, inputs: Blobs, scope: Scope, pairs: Sequence[Pair], criteria: Criteria
) -> Iterator[Diagnosis]:
    """With ever more perturbed runs. Most right float32 ports need none."""
    precision = criteria.precision or Precision.FLOAT32
    if not criteria.is_reduced:
        plain = PlainRun(model, inputs, precision, 0, [p.home for p in pairs if p.is_output])
        if equal := diagnose_if_equal(plain, scope.lineage, pairs, criteria):
            yield equal
    for count in sorted({_USUAL_PAIRS, _affordable_pairs(model)}):
        runs = ReferenceRuns(model, inputs, precision, count)
        yield diagnose(runs, scope.lineage, pairs, criteria)


def _affordable_pairs(model: LoadedNet) -> int:
    shapes = (shape or () for layer in model.net.layers for shape in layer.top_shapes)
    largest = max((math.prod(size or 1 for size in shape) for shape in shapes), default=1)
    pair_bytes = 2 * 3 * 4 * largest  # two runs, each with about three float32 blobs alive
    return max(_USUAL_PAIRS, min(_MOST_PAIRS, _MEMORY_FOR_RUNS // pair_bytes))


def _is_near_miss(origin: Row | None, lineage: Lineage, criteria: Criteria) -> bool:
    errors = origin and origin.difference and origin.difference.errors
    if origin is None or not errors or origin.verdict is Verdict.WRONG_SHAPE:
        return False
    if errors.mismatches <= max(_NEAR_MISS_COUNT, _NEAR_MISS_SHARE * errors.count):
        return True
    # A hidden layer may have met a near tie that these runs did not.
    hidden = (lineage.layers[index].known_kind for index in origin.suspects)
    is_smooth = all(kind.is_linear or kind.fusable or kind.copies_values for kind in hidden)
    limit = _FAR_REDUCED_SPREADS if criteria.is_reduced else _FAR_SPREADS
    is_far = errors.count >= _MANY_VALUES and errors.spreads > limit
    if is_smooth and is_far and origin.verdict is Verdict.WRONG_VALUES:
        return False
    return errors.rms < (_UNPROVEN_RMS if criteria.is_reduced else _NEAR_MISS_RMS)


def _with_rounding_accepted(
    rows: tuple[Row, ...], scope: Scope, criteria: Criteria
) -> tuple[Row, ...]:
    """If rounding is a fair account of every difference, none is a failure."""
    excused = reordered(rows, scope.lineage)
    differing = [row for row in rows if row.verdict.differs and row.write not in excused]
    if criteria.strictness < 1 or not all(_is_rounding(row, scope, criteria) for row in differing):
        return rows
    return tuple(
        replace(r, verdict=Verdict.ROUNDING, suspects=()) if r.verdict.differs else r for r in rows
    )


def _is_rounding(row: Row, scope: Scope, criteria: Criteria) -> bool:
    errors = row.difference and row.difference.same_shape and row.difference.errors
    if not errors or not scope.lineage.reads[row.write.layer]:
        return False
    # Drift is a layer that is right for the port's own bottoms, which all match Caffe's.
    is_drift = row.verdict is Verdict.DRIFT
    if row.write in scope.owed or row.write not in scope.lineage.readers:
        is_few = errors.mismatches <= _NEAR_TIE_SHARE * errors.count
        return is_drift and (is_few or bool(errors.summary))
    if criteria.precision is Precision.INT8:  # a calibrated range may clip an inner blob
        return errors.rms < _UNPROVEN_RMS
    is_slight = errors.largest_relative <= _STRAY_TOLERANCES * criteria.relative
    return is_drift or (is_slight and errors.mismatches <= _STRAY_SHARE * errors.count)
