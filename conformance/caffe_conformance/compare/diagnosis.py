"""Telling the layers that make an error from those that only pass one on.

The reference runs the net once as Caffe would. If anything differs it runs again, and this time
each blob is replaced by the port's as soon as it is made. A layer that still differs, although
it read the port's own bottoms, is at fault.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from caffe_conformance.compare.difference import Criteria, Difference, measure
from caffe_conformance.compare.pairing import Pair
from caffe_conformance.compare.verdicts import Row, Verdict, blame, first_origin
from caffe_conformance.inference.model import Model
from caffe_conformance.net.dataflow import Lineage, Write
from caffe_conformance.spec.contract import Array, Blobs, Rejected, Unsupported


@dataclass(frozen=True, eq=False)
class _Survey:
    """The first run."""

    differences: Mapping[tuple[Pair, Write], Difference]
    matched: Mapping[Pair, Write]
    # Blobs that a later layer changes through shared memory, whose last value counts.
    changed_later: frozenset[Pair]


def diagnose(
    model: Model, inputs: Blobs, lineage: Lineage, pairs: Sequence[Pair], criteria: Criteria
) -> tuple[Row, ...]:
    survey = _survey(model, inputs, lineage, pairs, criteria)
    rows = _judge(model, inputs, lineage, pairs, criteria, survey)
    origin = first_origin(rows)
    if origin is None:
        return rows
    # A blob that matched part-way through its in-place chain is innocent only if the port ran
    # the rest of the chain. If what follows is right for the blob as it stands, it did not.
    cut_short = {
        pair
        for pair, write in survey.matched.items()
        if write < pair.home and pair.home.layer in origin.suspects
    }
    if not cut_short:
        return rows
    strict = [replace(p, candidates=(p.home,)) if p in cut_short else p for p in pairs]
    retried = _judge(
        model, inputs, lineage, strict, criteria, _survey(model, inputs, lineage, strict, criteria)
    )
    explained = any(row.write == origin.write and not row.verdict.is_origin for row in retried)
    return retried if explained else rows


def _survey(
    model: Model, inputs: Blobs, lineage: Lineage, pairs: Sequence[Pair], criteria: Criteria
) -> _Survey:
    final = model.forward(inputs, sorted({lineage.blob(pair.home) for pair in pairs}))
    by_write = _by_candidate(pairs)
    last_writes = {lineage.blob(write): write for write in lineage.declared_writes()}
    differences, changed_later = {}, set()
    for write, values in model.written_values(inputs):
        for pair in by_write[write]:
            difference = measure(values, pair.values, criteria)
            name = lineage.blob(write)
            is_last = write == pair.home == last_writes[name]
            if is_last and not np.array_equal(values, final[name], equal_nan=True):
                at_end = measure(final[name], pair.values, criteria)
                if at_end.matches or write not in lineage.readers:
                    difference = at_end
                    changed_later.add(pair)
            differences[pair, write] = difference
    matched = {
        pair: pair.home if pair.home in matching else matching[-1]
        for pair in pairs
        if (matching := [w for w in pair.candidates if differences[pair, w].matches])
    }
    return _Survey(differences, matched, frozenset(changed_later))


def _judge(
    model: Model,
    inputs: Blobs,
    lineage: Lineage,
    pairs: Sequence[Pair],
    criteria: Criteria,
    survey: _Survey,
) -> tuple[Row, ...]:
    found = {pair: (write, Verdict.EQUAL) for pair, write in survey.matched.items()}
    if len(found) < len(pairs):
        replay = _Replay(lineage, criteria, survey, found)
        by_write = _by_candidate(pairs)
        # The port's values may be ones that a layer refuses, such as an index out of range.
        with suppress(Rejected, Unsupported):
            for write, values in model.written_values(inputs):
                replay.visit(write, values, by_write[write])
        for pair in pairs:
            found.setdefault(pair, (pair.home, Verdict.INHERITED))
    return tuple(_rows(lineage, survey, found))


@dataclass
class _Replay:
    """The second run, which adds a place and a verdict to `found` for each blob that differs."""

    lineage: Lineage
    criteria: Criteria
    survey: _Survey
    found: dict[Pair, tuple[Write, Verdict]]
    # Values computed from one that differs, and values that may not be the port's own.
    after_error: set[Write] = field(default_factory=set)
    uncertain: set[Write] = field(default_factory=set)

    def visit(self, write: Write, values: Array, pairs: Sequence[Pair]) -> None:
        for marked in (self.after_error, self.uncertain):
            if not marked.isdisjoint(self.lineage.reads[write.layer]):
                marked.add(write)
        for pair in pairs:
            if pair not in self.found and (verdict := self._verdict(pair, write, values)):
                self.found[pair] = (write, verdict)
        for pair in pairs:
            if pair in self.found and self.found[pair][0] == write:
                self._substitute(pair, write, values)

    def _verdict(self, pair: Pair, write: Write, values: Array) -> Verdict | None:
        after_error = write in self.after_error
        if measure(values, pair.values, self.criteria).matches:
            if after_error:
                return Verdict.INHERITED
            if pair not in self.survey.changed_later:
                return Verdict.DRIFT
        if write != pair.home:
            return None
        may_be_fused = write != pair.candidates[-1]
        if write in self.uncertain or (after_error and may_be_fused):
            return Verdict.INHERITED
        return blame(self.survey.differences[pair, write])

    def _substitute(self, pair: Pair, write: Write, values: Array) -> None:
        if self.found[pair][1].differs:
            self.after_error.add(write)
        if pair in self.survey.changed_later:
            return
        local = measure(values, pair.values, self.criteria)
        if local.same_shape:
            with np.errstate(over="ignore"):
                values[...] = pair.values.reshape(values.shape)
        # A blob that matches none of several candidates may have been put in at the wrong one.
        if local.matches or (local.same_shape and len(pair.candidates) == 1):
            self.uncertain.discard(write)
        else:
            self.uncertain.add(write)


def _rows(
    lineage: Lineage, survey: _Survey, found: Mapping[Pair, tuple[Write, Verdict]]
) -> Iterator[Row]:
    # Where two of the port's names stand for one value, the worse verdict comes last and stays.
    ranked = sorted(found.items(), key=lambda item: list(Verdict).index(item[1][1]))
    seen = {write: (pair, verdict) for pair, (write, verdict) in ranked}
    for write in lineage.declared_writes():
        pair, verdict = seen.get(write, (None, Verdict.NOT_COMPARED))
        if not lineage.reads[write.layer] and not verdict.differs:
            yield Row(write, Verdict.INPUT)
        elif pair is None:
            yield Row(write, verdict)
        else:
            suspects = lineage.unseen_before(write.layer, seen) if verdict.is_origin else ()
            yield Row(write, verdict, pair.port_name, survey.differences[pair, write], suspects)


def _by_candidate(pairs: Sequence[Pair]) -> Mapping[Write, Sequence[Pair]]:
    by_write = defaultdict(list)
    for pair in pairs:
        for write in pair.candidates:
            by_write[write].append(pair)
    return by_write
