"""Exercising a detection stage: finding which of its limits have decided, and feeding it directly.

Only the stage itself is run here, so none of this costs a pass through the net.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from caffe_conformance.compare.cause import Cause
from caffe_conformance.compare.causes import find_cause
from caffe_conformance.compare.criteria import Criteria, Precision
from caffe_conformance.compare.detections import detections_in, measure_detections
from caffe_conformance.compare.difference import measure
from caffe_conformance.compare.judging import Judgement, judge
from caffe_conformance.compare.limits import Limit, Neighbour
from caffe_conformance.compare.pairing import Scope, Shown
from caffe_conformance.compare.ports.port import Boundary, Port, PortFailed
from caffe_conformance.compare.rounding import ReferenceRuns
from caffe_conformance.compare.stage_inputs import (
    StageInputs,
    has_priors,
    prediction_bottoms,
    stage_inputs,
)
from caffe_conformance.compare.trials import Trial
from caffe_conformance.compare.verdicts import Row, Verdict
from caffe_conformance.files.editing import up_to
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.dataflow import Lineage, Write, lineage_of
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array, Blobs


@dataclass(frozen=True, eq=False)
class Feeding:
    """What came of giving a port's stage its offsets and scores."""

    undecided: frozenset[Limit] = frozenset()
    fault: Row | None = None  # as a row of the whole net
    cause: Cause | None = None


@dataclass(frozen=True, eq=False)
class Stage:
    """One layer that detects boxes or proposes regions, as it was in one trial."""

    trial: Trial
    index: int
    judgement: Judgement
    criteria: Criteria

    @property
    def top(self) -> Write:
        return Write(self.index, 0)

    @property
    def situation(self) -> Hashable:
        """Equal for two trials in which feeding the stage would try the same things."""
        limits = tuple((each.limit, each.value) for each in self._neighbours)
        return self.index, len(next(iter(self._bottoms.values()))), limits

    @cached_property
    def hidden_neighbours(self) -> frozenset[tuple[Limit, float]]:
        """The other values of its limits that the trial's own inputs would not expose."""
        exposed = self._exposed(self._bottoms, self._neighbours)
        return frozenset((n.limit, n.value) for n in self._neighbours if n not in exposed)

    @property
    def predictions(self) -> tuple[str, ...]:
        """The names of the bottoms that a feeding replaces."""
        return tuple(self._layer.message.bottom[at] for at in prediction_bottoms(self._layer))

    @cached_property
    def sources(self) -> dict[str, Write | None]:
        """For the predictions and the priors: the value that the port was given or has shown."""
        rows, names = self.judgement.rows, self._layer.message.bottom
        seen = {row.write for row in rows if row.difference or row.verdict is Verdict.INPUT}
        return {
            name: next((each for each in self._copies_of(read) if each in seen), None)
            for name, read in zip(names, self._lineage.reads[self.index], strict=True)
            if name in self.predictions or (has_priors(self._layer) and name == names[2])
        }

    def feed(
        self, port: Port, shown: Shown, seed: int, undecided: frozenset[Limit] | None = None
    ) -> Feeding | None:
        """None if this port's stage cannot be run alone. `undecided` is the same for all ports."""
        run = self.trial.model, self.trial.inputs
        if not self._neighbours or (alone := port.part(run, self._boundary(shown))) is None:
            return None
        is_narrow = self.criteria.is_reduced and port.precision is not Precision.FLOAT32
        if is_narrow and alone.precision is Precision.FLOAT32:
            # A narrower type before the stage excuses nothing in it.
            exact = replace(self, criteria=replace(self.criteria, precision=Precision.FLOAT32))
            return exact.feed(port, shown, seed, undecided)
        crowded = self._given(self._inputs.crowd(np.random.default_rng(seed)))
        scenes = {each: self._given(self._inputs.showing(each.scene)) for each in self._neighbours}
        fed = [crowded, *scenes.values()]
        try:
            answers = list(alone.show([(self._model, each) for each in fed], self._layer.tops))
        except PortFailed:
            return None
        scope = Scope(lineage_of(self._model.net.layers), (self._own_top,), alone.naming.port_names)
        rows = []
        for inputs, answer in zip(fed, answers, strict=True):
            judged = judge(self._model, inputs, scope, answer, self.criteria)
            rows.append(next(row for row in judged.rows if row.write == self._own_top))
        if not all(row.port_name for row in rows):
            return None
        if fault := next((row for row in rows if row.verdict.differs), None):
            found = [x.blobs[row.port_name or ""] for x, row in zip(answers, rows, strict=True)]
            fault = replace(fault, write=self.top, suspects=())
            return Feeding(fault=fault, cause=self._cause(fed, found))
        if undecided is None:
            undecided = frozenset(n.limit for n, x in scenes.items() if not self._exposed(x, [n]))
        return Feeding(undecided)

    @cached_property
    def _lineage(self) -> Lineage:
        return lineage_of(self.trial.model.net.layers)

    @property
    def _layer(self) -> NetLayer:
        return self._lineage.layers[self.index]

    @cached_property
    def _bottoms(self) -> Blobs:
        values = (self.judgement.stage_bottoms[read] for read in self._lineage.reads[self.index])
        return dict(zip(self._layer.message.bottom, values, strict=True))

    @cached_property
    def _inputs(self) -> StageInputs:
        return stage_inputs(self._layer, [self._bottoms[x] for x in self._layer.message.bottom])

    @cached_property
    def _neighbours(self) -> list[Neighbour]:
        return self._inputs.neighbours(self._precision)

    @property
    def _precision(self) -> Precision:
        return self.criteria.precision or Precision.FLOAT32

    @cached_property
    def _model(self) -> LoadedNet:
        shapes = {name: values.shape for name, values in self._bottoms.items()}
        part = self.trial.model.part(self._layer.tops, self._bottoms, shapes)
        # Later layers may overwrite the detections in place.
        source = part.check.source
        *_, last = (each for each in source.layers if each.message.name == self._layer.name)
        return part.with_source(up_to(source, last)).for_inputs(self._bottoms)

    @property
    def _own_top(self) -> Write:
        return Write(len(self._model.net.layers) - 1, 0)

    def _copies_of(self, write: Write) -> Iterator[Write]:
        """The value, then the earlier ones that layers only passed on. A port may skip those."""
        yield write
        layer, reads = self._lineage.layers[write.layer], self._lineage.reads[write.layer]
        passes_on = layer.known_kind.shares_memory
        if layer.known_kind.fusable and len(reads) == 1:
            shape = tuple(size or 1 for size in layer.bottom_shapes[0] or ())
            probe = 100 * np.random.default_rng(0).standard_normal(shape, np.float32)
            with np.errstate(all="ignore"):
                (result, *_) = self.trial.model.run_layer(write.layer, [probe.copy()])
            passes_on = np.array_equal(result, probe)
        if passes_on:
            yield from self._copies_of(reads[0])

    def _boundary(self, shown: Shown) -> Boundary:
        port_names = {row.write: row.port_name for row in self.judgement.rows}
        ends = self.sources.items()
        known = {name: write for name, write in ends if write} | {self._layer.tops[0]: self.top}
        reads = self._lineage.reads
        return Boundary(
            required=self.predictions,
            output=self._layer.tops[0],
            net_inputs={n: self._lineage.blob(w) for n, w in known.items() if not reads[w.layer]},
            port_names={n: found for n, w in known.items() if (found := port_names.get(w))},
            shown=shown.blobs,
        )

    def _given(self, predictions: Sequence[Array]) -> Blobs:
        """The stage's bottoms, with these predictions."""
        given = dict(self._bottoms)
        for name, values in zip(self.predictions, predictions, strict=True):
            given[name] = np.resize(np.array(values, np.float32), given[name].shape)
        return given

    def _exposed(self, bottoms: Blobs, others: Sequence[Neighbour]) -> list[Neighbour]:
        """The neighbours that a port with these bottoms could not have without failing."""
        runs = ReferenceRuns(self._model, bottoms, self._precision, 1 + self.criteria.is_reduced)
        expected = next(each for write, each in runs if write == self._own_top)
        values = [bottoms[name] for name in self._layer.message.bottom]

        def differs(other: Neighbour) -> bool:
            message = other.applied_to(self._layer)
            found, *_ = self._model.run_layer(self._own_top.layer, values, message=message)
            if self._layer.known_kind.proposes_regions:
                # More or fewer rows of padding do not show that a count was reached.
                ours, theirs = (rows[rows.any(axis=1)] for rows in (expected.values, found))
                is_same = np.array_equal(ours, theirs)
                return not (is_same or measure(expected, found, self.criteria).matches)
            return not measure_detections(expected, found, self.criteria).matches

        return list(filter(differs, others))

    def _cause(self, fed: Sequence[Blobs], found: Sequence[Array]) -> Cause | None:
        """The scenes become one batch, so that a cause has to fit them all."""
        # YOLO's stages mix the images of a batch.
        if not has_priors(self._layer) or any(blob.shape[-1:] != (7,) for blob in found):
            return None
        predictions, rows = self.predictions, list(map(detections_in, found))
        batch = {**fed[0], **{n: np.concatenate([each[n] for each in fed]) for n in predictions}}
        for place, each in enumerate(rows):
            each[:, 0] += place * len(fed[0][predictions[0]])
        model, origin = self._model.for_inputs(batch), Row(self._own_top, Verdict.WRONG_VALUES)
        values: Mapping[Write, Array] = {origin.write: np.concatenate(rows)[None, None]}
        return find_cause(model, batch, origin, values, self.criteria)
