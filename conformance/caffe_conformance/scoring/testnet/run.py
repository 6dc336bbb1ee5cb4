"""The loop of `caffe test`: each output's unweighted mean over batches, added up in float32."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Protocol

import numpy as np

from caffe_conformance.files.data.arrays import Spool, write_archive
from caffe_conformance.files.data.batches import DataBatch
from caffe_conformance.files.data.samples import Place
from caffe_conformance.inference.missing_weights import require_file_fills
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.warnings import first_non_finite
from caffe_conformance.scoring.accuracy.model import ScoreWarning
from caffe_conformance.scoring.accuracy.warnings import renumbering_warning
from caffe_conformance.scoring.detection.heads import DetectionCounter
from caffe_conformance.scoring.detection.port import DetectorTrial
from caffe_conformance.scoring.testnet.data_layers import DataLayer, TestNet, data_warnings
from caffe_conformance.scoring.testnet.heads import (
    BadSampleLabel,
    HeadCounter,
    ScoreHead,
    first_samples,
    heads_of,
)
from caffe_conformance.scoring.testnet.passes import forward_passes
from caffe_conformance.scoring.testnet.result import NetResult
from caffe_conformance.spec.accuracy import Batch
from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.spec.progress import step
from caffe_conformance.spec.score_blocks import Ranker
from caffe_conformance.spec.text import listed


class Observer(Protocol):
    """Sees one head's scores for each sample of the set once."""

    head: ScoreHead

    def add(self, batch: Batch, inputs: Blobs, places: Sequence[Place]) -> None:
        """`inputs` is the whole batch. `batch` and `places` end where the set does."""


@dataclass
class SavedScores:
    head: ScoreHead
    scores: Spool = field(default_factory=Spool)
    labels: Spool = field(default_factory=Spool)

    def add(self, batch: Batch, inputs: Blobs, places: Sequence[Place]) -> None:  # noqa: ARG002
        if not self.scores.accepts(batch.scores):
            raise places[0].error("its scores differ in shape, so one array cannot hold them all")
        self.scores.append(batch.scores)
        self.labels.append(batch.labels.reshape(np.delete(batch.scores.shape, batch.layout.axis)))

    def write(self, path: Path) -> None:
        write_archive(path, {"scores": self.scores, "labels": self.labels})


def covering_iterations(data: Sequence[DataLayer]) -> int:
    return max((-(-each.size // each.feed.batch_size) for each in data), default=1)


def run_test(
    test: TestNet,
    iterations: int,
    *,
    ap_version: str,
    ranker: Ranker,
    on_start: Callable[[LoadedNet], object],
    observers: Sequence[Observer] = (),
    trials: Sequence[DetectorTrial] = (),
) -> NetResult:
    """`on_start` gets the model once the first batch has fixed its shapes."""
    model, data = test.model, test.data
    warnings = {(each.code, each.message): each for each in data_warnings(data, iterations)}
    # The longest set decides which samples are new.
    longest = max(data, key=lambda each: each.size / each.feed.batch_size, default=None)
    batches = _batches(data, longest)
    first = next(batches)
    model = model.for_inputs({name: x for name, x in first.blobs.items() if name in model.inputs})
    on_start(model)
    require_file_fills(model)
    counters = {head: HeadCounter(head, ranker) for head in heads_of(model.net) if longest}
    detectors = [DetectionCounter(head, ap_version) for head in test.detection_heads]
    pooled = {name for head in test.detection_heads for name in (head.name, head.detections)}
    averaged = [name for name in model.net.outputs if name not in pooled]
    means = _Means(averaged)
    read = (name for head in counters for name in (head.scores, head.labels))
    wanted = list(dict.fromkeys((*averaged, *read, *_detection_blobs(model, test))))
    # DetectionEvaluate keeps its place in `name_size_file`, so the counters compute it. Without
    # it, the net also keeps its shapes while the number of objects changes.
    running = model.part(wanted) if detectors else model
    unseen = longest.size if longest else 0

    def warn(code: str, message: str) -> None:
        warnings.setdefault((code, ""), ScoreWarning(code, message))

    with step("scoring", iterations, "batches") as advance, _with_renumbering(counters.values()):
        passes = forward_passes(running, islice(chain([first], batches), iterations), wanted)
        for index, (batch_data, blobs) in enumerate(passes):
            inputs, places = batch_data.blobs, batch_data.places
            if means.add(blobs) and (cause := first_non_finite(running, inputs)):
                warn("not-finite", f"in batch {index}, {cause}")
            new, unseen = min(unseen, len(places)), max(0, unseen - len(places))
            _add_detections(detectors, trials, batch_data, blobs, new)
            for head, counter in counters.items() if new else ():
                whole = head.batch(blobs[head.scores], blobs[head.labels])
                if (batch := first_samples(head, whole, new, len(places))) is None:
                    cause = f"`{head.scores}` cannot be split by sample"
                    warn("samples-repeated", f"{cause}, so the last batch's repeats are counted")
                counter.add(batch or whole)
                for observer in (each for each in observers if each.head == head):
                    observer.add(batch or whole, inputs, places[:new] if batch else places)
            advance(1)
    if means.dropped:
        names = listed([f"`{name}`" for name in means.dropped])
        warn("output-size-varies", f"the size of {names} varies, so Caffe's mean is undefined")
    exact = {head: counter.evaluation() for head, counter in counters.items()}
    detections = [each.result() for each in detectors]
    scoring = chain(*(e.warnings for e in exact.values()), *(d.warnings for d in detections))
    found = list(dict.fromkeys((*test.warnings, *warnings.values(), *scoring)))
    return NetResult(model, data, iterations, means.over(iterations), exact, found, detections)


@contextmanager
def _with_renumbering(counters: Iterable[HeadCounter]) -> Iterator[None]:
    """Labels that start at 1 stop the run at the last class, and the earlier ones show the gain."""
    try:
        yield
    except BadSampleLabel as error:
        for evaluation in (each.evaluation() for each in counters if each.has_counted):
            if found := evaluation.renumbering:
                message = renumbering_warning(found, evaluation.count).message
                error.hint = f"in the {evaluation.count:,} samples before it, {message}"
        raise


def _detection_blobs(model: LoadedNet, test: TestNet) -> Iterator[str]:
    """Objects that come straight from a data layer need no forward pass."""
    computed = {top for layer in model.net.layers if layer.bottoms for top in layer.tops}
    fed = {top for each in test.data for top in each.feed.tops} - computed
    for head in test.detection_heads:
        yield from (head.detections, *([] if head.objects in fed else [head.objects]))


def _add_detections(
    counters: Sequence[DetectionCounter],
    trials: Sequence[DetectorTrial],
    batch: DataBatch,
    blobs: Blobs,
    new: int,
) -> None:
    for counter in counters:
        if pictures := counter.add(batch, {**batch.blobs, **blobs}, new):
            for trial in (each for each in trials if each.head is counter.head):
                trial.add(pictures, batch.blobs)


def _batches(data: Sequence[DataLayer], placed: DataLayer | None) -> Iterator[DataBatch]:
    streams = {each: each.feed.batches() for each in data}
    while True:
        own = {each: next(stream) for each, stream in streams.items()}
        blobs = {name: blob for batch in own.values() for name, blob in batch.blobs.items()}
        by_top = {name: batch.places for batch in own.values() for name in batch.blobs}
        yield (own[placed] if placed else DataBatch({}, (), {}))._replace(
            blobs=blobs, places_by_top=by_top
        )


class _Means:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._sums: dict[str, Array] = {}
        self._are_finite = True
        self.dropped: list[str] = []

    def add(self, blobs: Blobs) -> bool:
        """Whether these are the first outputs that are not all finite."""
        for name in (name for name in self._names if name not in self.dropped):
            values = blobs[name].ravel()
            if name not in self._sums:
                self._sums[name] = values.copy()
            elif self._sums[name].size == values.size:
                with np.errstate(all="ignore"):
                    self._sums[name] += values
            else:
                del self._sums[name]
                self.dropped.append(name)
        were_finite = self._are_finite
        self._are_finite &= all(np.isfinite(blobs[name]).all() for name in self._names)
        return were_finite and not self._are_finite

    def over(self, iterations: int) -> dict[str, Array]:
        return {name: total / np.float32(iterations) for name, total in self._sums.items()}
