"""Telling the layers that make an error from those that only pass an error on.

The reference runs the net once as Caffe would. If anything differs it runs again, and this time
each blob is replaced by the port's as soon as it is made. A layer that still differs, although
it read the port's own bottoms, is at fault.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import cast

import numpy as np

from caffe_conformance.compare.closeness import measure_if_close
from caffe_conformance.compare.criteria import Criteria
from caffe_conformance.compare.detections import (
    has_limits,
    holds_detections,
    measure_detections,
)
from caffe_conformance.compare.difference import BlobDifference, measure
from caffe_conformance.compare.exercise import Weakness, weakness_of
from caffe_conformance.compare.pairing import Pair
from caffe_conformance.compare.rounding import Expected, ReferenceRuns
from caffe_conformance.compare.verdicts import Row, Verdict, first_origin, verdict_on
from caffe_conformance.inference.engine.plan import memory_owners
from caffe_conformance.net.dataflow import Lineage, Write
from caffe_conformance.spec.contract import Array, Blobs, Rejected, Unsupported

# If rounding has to explain more of a blob than this, the layer is checked on its own as well.
_FEW_ROUNDED = 1e-3


@dataclass(frozen=True, eq=False)
class Diagnosis:
    rows: tuple[Row, ...]
    weaknesses: Mapping[Write, Weakness]  # of Caffe's own values
    stage_bottoms: Mapping[Write, Array]  # Caffe's values that a detection stage reads
    disproved: tuple[str, ...] = ()  # tensors that have a blob's name and are another value


@dataclass(frozen=True, eq=False)
class _Survey:
    """The first run."""

    differences: Mapping[tuple[str, Write], BlobDifference]  # by the port's name and the candidate
    # Blobs that a later layer changes through shared memory, whose last value counts.
    changed_later: frozenset[str]
    weaknesses: Mapping[Write, Weakness]
    stage_bottoms: Mapping[Write, Array]

    def of(self, pair: Pair, write: Write) -> BlobDifference:
        return self.differences[pair.port_name, write]

    def match(self, pair: Pair) -> Write | None:
        """The candidate that the port's blob holds. Equal values come first, and then its home."""
        matching = [write for write in pair.candidates if self.of(pair, write).matches]
        return max(
            matching, key=lambda w: (self.of(pair, w).is_equal, w == pair.home, w), default=None
        )


def diagnose_if_equal(
    runs: ReferenceRuns, lineage: Lineage, pairs: Sequence[Pair], criteria: Criteria
) -> Diagnosis | None:
    """The diagnosis, if one run shows every blob so close that rounding need not be measured."""

    def measured(pair: Pair, _: Write, expected: Expected) -> BlobDifference:
        if holds_detections(expected):
            return measure_detections(expected, pair.values, criteria)
        return measure_if_close(expected, pair.values, criteria, is_output=pair.is_output)

    survey = _survey(runs, lineage, pairs, measured)
    if not all(any(survey.of(p, write).is_equal for write in p.candidates) for p in pairs):
        return None
    rows = _replay(runs, lineage, pairs, criteria, survey).rows()
    return Diagnosis(tuple(rows), survey.weaknesses, survey.stage_bottoms)


def diagnose(
    runs: ReferenceRuns, lineage: Lineage, pairs: Sequence[Pair], criteria: Criteria
) -> Diagnosis:
    """A blob is measured in full only at its home, unless the result shows another candidate."""

    def measured(stop_early: bool, pair: Pair, write: Write, expected: Expected) -> BlobDifference:
        return _measure(expected, pair.values, criteria, stop_early and write != pair.home)

    for stop_early in (True, False):
        survey = _survey(runs, lineage, pairs, partial(measured, stop_early))
        diagnosis = _diagnosis(runs, lineage, pairs, criteria, survey)
        shown = (row.difference.errors for row in diagnosis.rows if row.difference)
        if not any(errors.is_partial for errors in shown if errors):
            break
    return diagnosis


def _diagnosis(
    runs: ReferenceRuns,
    lineage: Lineage,
    pairs: Sequence[Pair],
    criteria: Criteria,
    survey: _Survey,
) -> Diagnosis:
    replay = _replay(runs, lineage, pairs, criteria, survey)
    disproved = tuple(pair.port_name for pair in pairs if pair in replay.disproved)
    if disproved:
        pairs = [pair for pair in pairs if pair not in replay.disproved]
        replay = _replay(runs, lineage, pairs, criteria, survey)
    rows = tuple(replay.rows())
    if origin := first_origin(rows):
        # The port's `conv1` may match the value from before an in-place ReLU. If the next layer's
        # output also follows from that value, the port skipped the ReLU.
        strict = [
            replace(pair, candidates=(pair.home,))
            if (survey.match(pair) or pair.home) < pair.home and pair.home.layer in origin.suspects
            else pair
            for pair in pairs
        ]
        if strict != list(pairs):
            retried = tuple(_replay(runs, lineage, strict, criteria, survey).rows())
            if any(row.write == origin.write and not row.verdict.is_origin for row in retried):
                rows = retried
    return Diagnosis(rows, survey.weaknesses, survey.stage_bottoms, disproved)


def _measure(
    expected: Expected, actual: Array, criteria: Criteria, stop_early: bool = False
) -> BlobDifference:
    if holds_detections(expected):
        return measure_detections(expected, actual, criteria)
    return measure(expected, actual, criteria, stop_early=stop_early)


def _survey(
    runs: ReferenceRuns,
    lineage: Lineage,
    pairs: Sequence[Pair],
    measured: Callable[[Pair, Write, Expected], BlobDifference],
) -> _Survey:
    final = _final_shared_values(runs, {lineage.blob(pair.home) for pair in pairs})
    by_write = _by_candidate(pairs)
    last_writes = {lineage.blob(write): write for write in lineage.declared_writes()}
    differences, changed_later, weaknesses, stage_bottoms = {}, set(), {}, {}
    for write, expected in runs:
        name = lineage.blob(write)
        if found := weakness_of(lineage, write, expected, runs.inputs, runs.precision):
            weaknesses[write] = found
        if any(has_limits(lineage.layers[i]) for i in lineage.readers.get(write, ())):
            stage_bottoms[write] = expected.values.copy()
        for pair in by_write[write]:
            difference = measured(pair, write, expected)
            is_last = name in final and write == pair.home == last_writes[name]
            if is_last and not np.array_equal(expected.values, final[name], equal_nan=True):
                at_end = measured(pair, write, _moved_to(expected, final[name]))
                if at_end.matches or write not in lineage.readers:
                    difference = at_end
                    changed_later.add(pair.port_name)
            differences[pair.port_name, write] = difference
    return _Survey(differences, frozenset(changed_later), weaknesses, stage_bottoms)


def _final_shared_values(runs: ReferenceRuns, names: set[str]) -> Blobs:
    """The last values of those blobs that a layer may overwrite under another name."""
    net = runs.model.net
    owners, writers = memory_owners(net), defaultdict(set)
    for layer in net.layers:
        for top in set(layer.tops).intersection(layer.bottoms):
            writers[owners[top]].add(top)
    shared = [name for name in names if writers[owners[name]] - {name}]
    return runs.model.forward(runs.inputs, shared) if shared else {}


def _moved_to(expected: Expected, values: Array) -> Expected:
    """Other values with the same spread."""
    with np.errstate(all="ignore"):
        usable = (each for each in expected.perturbed if each.shape == values.shape)
        return Expected(values, [values + (each - expected.values) for each in usable])


@dataclass
class _Replay:
    """The second run, which finds a place and a verdict for each of the port's blobs."""

    runs: ReferenceRuns
    lineage: Lineage
    criteria: Criteria
    survey: _Survey
    found: dict[Pair, tuple[Write, Verdict]]
    own_errors: dict[Pair, float] = field(default_factory=dict)
    disproved: set[Pair] = field(default_factory=set)
    # Values computed from one that differs, and values that may not be the port's own.
    after_error: set[Write] = field(default_factory=set)
    uncertain: set[Write] = field(default_factory=set)
    # By value: the tentative pairs that differ, since the last blob that did not.
    doubted: dict[Write, frozenset[Pair]] = field(default_factory=dict)

    def visit(self, write: Write, expected: Expected, pairs: Sequence[Pair]) -> None:
        reads = self.lineage.reads[write.layer]
        for marked in (self.after_error, self.uncertain):
            if not marked.isdisjoint(reads):
                marked.add(write)
        self.doubted[write] = frozenset().union(*(self.doubted[read] for read in reads))
        placed = []
        for pair in pairs:
            if pair not in self.found or self.found[pair][0] == write:
                # An output that matches is checked against the inner tensors of its own run.
                is_own_run = pair.rerun is None or pair not in self.found
                actual = pair.values if is_own_run else cast("Array", pair.rerun)
                needs_match = pair not in self.found and write != pair.home
                local = _measure(expected, actual, self.criteria, stop_early=needs_match)
                if verdict := self._verdict(pair, write, local):
                    self.found[pair] = (write, verdict)
                    placed.append((pair, local))
        for pair, local in placed:
            self._weigh(pair, write, local)
            self._substitute(pair, write, expected, local)

    def rows(self) -> Iterator[Row]:
        # Where two of the port's names stand for one value, the worse verdict comes last and stays.
        ranked = sorted(self.found.items(), key=lambda item: (item[1][1].rank, item[0].is_output))
        seen = {write: (pair, verdict) for pair, (write, verdict) in ranked}
        for write in self.lineage.declared_writes():
            pair, verdict = seen.get(write, (None, Verdict.NOT_COMPARED))
            is_given = not self.lineage.reads[write.layer] and not (pair and pair.is_output)
            if is_given and not verdict.differs:
                yield Row(write, Verdict.INPUT)
            elif pair is None:
                yield Row(write, verdict)
            else:
                suspects = (
                    self.lineage.unseen_before(write.layer, seen) if verdict.is_origin else ()
                )
                difference, own_error = self.survey.of(pair, write), self.own_errors.get(pair)
                yield Row(write, verdict, pair.port_name, difference, suspects, own_error)

    def _verdict(self, pair: Pair, write: Write, local: BlobDifference) -> Verdict | None:
        after_error, changed = (
            write in self.after_error,
            pair.port_name in self.survey.changed_later,
        )
        if pair in self.found:
            # The errors of earlier layers may have hidden this layer's own.
            verdict, is_clear = self.found[pair][1], not (after_error or changed)
            was_hidden = verdict is Verdict.ROUNDING and is_clear and write not in self.uncertain
            return verdict_on(local) if was_hidden and not local.matches else verdict
        if local.matches:
            if after_error:
                return Verdict.INHERITED
            if not changed:
                return Verdict.DRIFT
        if write != pair.home:
            return None
        may_be_fused = write != pair.candidates[-1]
        if write in self.uncertain or (after_error and may_be_fused):
            return Verdict.INHERITED
        return verdict_on(self.survey.of(pair, write))

    def _weigh(self, pair: Pair, write: Write, local: BlobDifference) -> None:
        """A later blob that is right, and does not follow from a doubted tensor, disproves it."""
        if local.errors:
            self.own_errors[pair] = local.errors.rms
        if self.survey.of(pair, write).matches:
            shapeless = {each for each in self.doubted[write] if not self._fits(each)}
            self.disproved |= shapeless if local.matches else self.doubted[write]
            self.doubted[write] = frozenset()
        elif pair.is_tentative:
            self.doubted[write] |= {pair}

    def _fits(self, pair: Pair) -> bool:
        return self.survey.of(pair, self.found[pair][0]).same_shape

    def _substitute(
        self, pair: Pair, write: Write, expected: Expected, local: BlobDifference
    ) -> None:
        if self.found[pair][1].differs:
            self.after_error.add(write)
        if pair.port_name in self.survey.changed_later:
            return
        is_replaced = local.same_shape and not holds_detections(expected)
        if is_replaced:
            self.runs.substitute(write, expected.values, pair.values)
        # A blob that matches none of several candidates may have been put in at the wrong place.
        if local.matches or (is_replaced and len(pair.candidates) == 1):
            self.uncertain.discard(write)
        else:
            self.uncertain.add(write)


def _replay(
    runs: ReferenceRuns,
    lineage: Lineage,
    pairs: Sequence[Pair],
    criteria: Criteria,
    survey: _Survey,
) -> _Replay:
    matched = {pair: write for pair in pairs if (write := survey.match(pair))}
    found = {pair: (write, verdict_on(survey.of(pair, write))) for pair, write in matched.items()}
    replay = _Replay(runs, lineage, criteria, survey, found)
    errors = (survey.of(pair, write).errors for pair, write in matched.items())
    if len(found) < len(pairs) or any(e and e.rounded > _FEW_ROUNDED * e.count for e in errors):
        by_write = _by_candidate(pairs)
        # The port's values may be ones that a layer refuses, such as an index out of range.
        with suppress(Rejected, Unsupported):
            for write, expected in runs:
                replay.visit(write, expected, by_write[write])
        for pair in pairs:
            found.setdefault(pair, (pair.home, Verdict.INHERITED))
    return replay


def _by_candidate(pairs: Sequence[Pair]) -> Mapping[Write, Sequence[Pair]]:
    by_write = defaultdict(list)
    for pair in pairs:
        for write in pair.candidates:
            by_write[write].append(pair)
    return by_write
