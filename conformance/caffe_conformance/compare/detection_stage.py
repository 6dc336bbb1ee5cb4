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
from caffe_conformance.compare.judging import Judgement, judge
from caffe_conformance.compare.limits import Limit, Neighbour, Scene, neighbours
from caffe_conformance.compare.pairing import Scope, Shown
from caffe_conformance.compare.ports.port import Boundary, Port, PortFailed
from caffe_conformance.compare.rounding import ReferenceRuns
from caffe_conformance.compare.trials import Trial
from caffe_conformance.compare.verdicts import Row, Verdict
from caffe_conformance.files.editing import up_to
from caffe_conformance.files.source import Message
from caffe_conformance.inference.engine.call import enum_name
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.dataflow import Lineage, Write, lineage_of
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array, Blobs

# Enough boxes to overlap and to pass a usual `keep_top_k`, and few enough to suppress quickly.
_CROWD = 600
_NEGLIGIBLE_SCORE = 1e-5


@dataclass(frozen=True, eq=False)
class Feeding:
    """What came of giving a port's stage its offsets and scores."""

    undecided: frozenset[Limit] = frozenset()
    fault: Row | None = None  # as a row of the whole net
    cause: Cause | None = None


@dataclass(frozen=True, eq=False)
class Stage:
    """One DetectionOutput layer, as it was in one trial."""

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

    @cached_property
    def sources(self) -> list[Write | None]:
        """For the offsets, scores and priors: the value that the port was given or has shown."""
        rows = self.judgement.rows
        seen = {row.write for row in rows if row.difference or row.verdict is Verdict.INPUT}
        return [
            next((each for each in self._copies_of(read) if each in seen), None)
            for read in self._lineage.reads[self.index][:3]
        ]

    def feed(
        self, port: Port, shown: Shown, seed: int, undecided: frozenset[Limit] | None = None
    ) -> Feeding | None:
        """None if this port's stage cannot be run alone. `undecided` is the same for all ports."""
        run = self.trial.model, self.trial.inputs
        if not self._neighbours or (alone := port.part(run, self._boundary(shown))) is None:
            return None
        settings, random = self._layer.message.detection_output_param, np.random.default_rng(seed)
        images = range(len(next(iter(self._bottoms.values()))))
        crowded = self._given([crowd(settings, self._priors.shape[1], random) for _ in images])
        scenes = {
            each: self._given([predicting(settings, self._priors, each.scene)] * len(images))
            for each in self._neighbours
        }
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
    def _priors(self) -> Array:
        """The boxes, and then their variances if the blob has them."""
        blob = self._bottoms[self._layer.message.bottom[2]]
        count = (*blob.shape, 1, 1, 1)[2] // 4
        parts = 2 if blob.size >= 8 * count else 1
        return blob.reshape(-1)[: parts * count * 4].reshape(parts, count, 4)

    @cached_property
    def _neighbours(self) -> list[Neighbour]:
        settings = self._layer.message.detection_output_param
        return neighbours(settings, self._priors.shape[1], self._precision)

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
        ends = zip(self._layer.message.bottom, self.sources, strict=False)
        known = {name: write for name, write in ends if write} | {self._layer.tops[0]: self.top}
        reads = self._lineage.reads
        return Boundary(
            required=tuple(self._layer.message.bottom[:2]),
            output=self._layer.tops[0],
            net_inputs={n: self._lineage.blob(w) for n, w in known.items() if not reads[w.layer]},
            port_names={n: found for n, w in known.items() if (found := port_names.get(w))},
            shown=shown.blobs,
        )

    def _given(self, pictures: Sequence[tuple[Array, Array]]) -> Blobs:
        """The stage's bottoms, with these offsets and scores."""
        given = dict(self._bottoms)
        predictions = zip(*pictures, strict=True)
        for name, values in zip(self._layer.message.bottom[:2], predictions, strict=True):
            given[name] = np.resize(np.array(values, np.float32), given[name].shape)
        return given

    def _exposed(self, bottoms: Blobs, others: Sequence[Neighbour]) -> list[Neighbour]:
        """The neighbours that a port with these bottoms could not have without failing."""
        runs = ReferenceRuns(self._model, bottoms, self._precision, 1 + self.criteria.is_reduced)
        expected = next(each for write, each in runs if write == self._own_top)
        values = [bottoms[name] for name in self._layer.message.bottom]

        def differs(other: Neighbour) -> bool:
            message = other.applied_to(self._layer.message)
            (found,) = self._model.run_layer(self._own_top.layer, values, message=message)
            return not measure_detections(expected, found, self.criteria).matches

        return list(filter(differs, others))

    def _cause(self, fed: Sequence[Blobs], found: Sequence[Array]) -> Cause | None:
        """The scenes become one batch, so that a cause has to fit them all."""
        if any(blob.shape[-1:] != (7,) for blob in found):
            return None
        predictions, rows = self._layer.message.bottom[:2], list(map(detections_in, found))
        batch = {**fed[0], **{n: np.concatenate([each[n] for each in fed]) for n in predictions}}
        for place, each in enumerate(rows):
            each[:, 0] += place * len(fed[0][predictions[0]])
        model, origin = self._model.for_inputs(batch), Row(self._own_top, Verdict.WRONG_VALUES)
        values: Mapping[Write, Array] = {origin.write: np.concatenate(rows)[None, None]}
        return find_cause(model, batch, origin, values, self.criteria)


def crowd(settings: Message, priors: int, random: np.random.Generator) -> tuple[Array, Array]:
    """Offsets and scores of random boxes, which show the decoding and the suppression's order."""
    scores = random.random((priors, settings.num_classes))
    scores[random.random(scores.shape) > _CROWD / scores.size] = 0
    return random.standard_normal((priors, _box_sets(settings), 4)), scores


def predicting(settings: Message, priors: Array, scene: Scene) -> tuple[Array, Array]:
    """`priors` has the boxes and then their variances. Spare priors repeat the first box."""
    count, classes = priors.shape[1], settings.num_classes
    boxes = np.tile(scene.boxes[0], (count, 1))
    boxes[: len(scene.boxes)] = scene.boxes
    if settings.HasField("confidence_threshold"):
        threshold = settings.confidence_threshold
        scores = np.full((count, classes), 0.0 if threshold > 0 else threshold - 1)
    else:  # every score passes, so these lose to the scene's and do not tie among the labels
        scores = np.tile(np.linspace(2, 1, classes) * _NEGLIGIBLE_SCORE, (count, 1))
    scores[scene.priors, scene.labels] = scene.scores
    with np.errstate(all="ignore"):
        offsets = _encoded(enum_name(settings, "code_type"), boxes, priors[0].astype(np.float64))
        offsets /= 1 if settings.variance_encoded_in_target else priors[-1]
    return offsets[:, None].repeat(_box_sets(settings), 1), scores


def _box_sets(settings: Message) -> int:
    return 1 if settings.share_location else int(settings.num_classes)


def _encoded(coding: str, boxes: Array, priors: Array) -> Array:
    sides, moves = priors[:, 2:] - priors[:, :2], boxes - priors
    if coding == "CORNER":
        return np.asarray(moves)
    if coding == "CORNER_SIZE":
        return np.asarray(moves / np.tile(sides, 2))
    centres = (moves[:, :2] + moves[:, 2:]) / 2 / sides
    return np.hstack([centres, np.log((boxes[:, 2:] - boxes[:, :2]) / sides)])
