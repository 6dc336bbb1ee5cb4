"""The scores and labels that a net's Accuracy layers read, counted exactly over the set."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from caffe_conformance.files.data.batches import DataBatch
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.scoring.accuracy.counts import add_hits, new_counts
from caffe_conformance.scoring.accuracy.evaluate import evaluation_of
from caffe_conformance.scoring.accuracy.model import Evaluation, Settings
from caffe_conformance.spec.accuracy import BadLabel, Batch, Layout, accept
from caffe_conformance.spec.contract import AccuracyRequest, Array
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.score_blocks import Ranker, blocks
from caffe_conformance.spec.text import suggest


class BadSampleLabel(InputError):
    """A sample's label is out of range."""


@dataclass(frozen=True)
class ScoreHead:
    """One blob of scores with its labels. Several Accuracy layers may read it at different K."""

    scores: str
    labels: str
    settings: Settings
    in_sample_order: bool  # False if the net joins batches, so that a sample's rows lie apart

    def rows_per_sample(self, batch: Batch, samples: int) -> int | None:
        """None if the scores cannot be cut into a part for each sample."""
        rows, rest = divmod(len(batch.scores), samples)
        return rows if self.in_sample_order and batch.layout.axis and not rest else None

    def batch(self, scores: Array, labels: Array) -> Batch:
        settings = self.settings
        request = AccuracyRequest(
            scores,
            labels,
            axis=settings.axis,
            ignore_label=settings.ignore_label,
            dialect=settings.dialect,
        )
        return accept(request)


class HeadCounter:
    def __init__(self, head: ScoreHead, ranker: Ranker) -> None:
        self._head, self._ranker = head, ranker
        self._totals = new_counts(0, head.settings)
        self._layout: Layout | None = None

    def add(self, batch: Batch) -> None:
        self._layout = batch.layout
        add_hits(self._totals, batch, self._head.settings, self._ranker)

    @property
    def has_counted(self) -> bool:
        return self._layout is not None

    def evaluation(self) -> Evaluation:
        assert self._layout is not None
        # Counted as by a float64 net, the figure is exactly the hits over the count.
        exact = self._layout._replace(counts_in_float64=True)
        return evaluation_of(self._totals, exact, self._head.settings)


def heads_of(net: Net) -> list[ScoreHead]:
    """Those of the Accuracy layers, or without any, those of the softmax losses at top-1."""
    for kind in ("Accuracy", "SoftmaxWithLoss"):
        top_ks: dict[ScoreHead, set[int]] = {}
        for layer in net.layers:
            if layer.type == kind:
                top_k = layer.message.accuracy_param.top_k if kind == "Accuracy" else 1
                top_ks.setdefault(_head(layer, net), set()).add(top_k)
        if top_ks:
            return [
                replace(head, settings=replace(head.settings, top_ks=tuple(sorted(own))))
                for head, own in top_ks.items()
            ]
    return []


def chosen_head(heads: Sequence[ScoreHead], scores: str | None) -> ScoreHead:
    """The last by default: auxiliary classifiers, such as GoogLeNet's, come earlier."""
    if not heads:
        hint = "add an Accuracy layer; `compare` judges a port of any net"
        raise InputError("the net has no Accuracy or SoftmaxWithLoss layer to score", hint=hint)
    named = [head for head in heads if scores in (None, head.scores)]
    if not named:
        known = dict.fromkeys(head.scores for head in heads)
        message = f"{option('--scores')}: no Accuracy layer reads `{scores}`"
        raise InputError(message, hint=suggest(scores or "", known))
    return named[-1]


def _head(layer: NetLayer, net: Net) -> ScoreHead:
    message = layer.message
    is_accuracy = layer.type == "Accuracy"
    ignoring = message.accuracy_param if is_accuracy else message.loss_param
    settings = Settings(
        axis=(message.accuracy_param if is_accuracy else message.softmax_param).axis,
        ignore_label=ignoring.ignore_label if ignoring.HasField("ignore_label") else None,
        dialect=net.options.dialect.base_name,
    )
    in_sample_order = not any(map(_joins_batches, net.layers))
    return ScoreHead(message.bottom[0], message.bottom[1], settings, in_sample_order)


def _joins_batches(layer: NetLayer) -> bool:
    if layer.type == "Concat":
        settings = layer.message.concat_param
        return len(layer.bottoms) > 1 and 0 in (settings.axis, settings.concat_dim)
    return layer.type == "Tile" and layer.message.tile_param.axis == 0


def first_samples(head: ScoreHead, batch: Batch, wanted: int, samples: int) -> Batch | None:
    """The part that belongs to the first `wanted` of `samples`. None if that cannot be told."""
    if wanted == samples:
        return batch
    if (rows := head.rows_per_sample(batch, samples)) is None:
        return None
    scores = batch.scores[: rows * wanted]
    labels = batch.labels.reshape(-1)[: batch.labels.size // samples * wanted]
    return Batch(scores, labels, batch.layout._replace(outer=labels.size // batch.layout.inner))


def bad_labels(model: LoadedNet, data: DataBatch) -> Iterator[InputError]:
    """For each layer that reads labels, the first that is out of range, with its sample."""
    for layer in model.net.layers:
        if layer.type not in (
            "Accuracy",
            "SoftmaxWithLoss",
            "HingeLoss",
            "MultinomialLogisticLoss",
        ):
            continue
        head = _head(layer, model.net)
        blobs = model.forward(data.blobs, [head.scores, head.labels])
        batch = head.batch(blobs[head.scores], blobs[head.labels])
        try:
            for _ in blocks(batch):
                pass
        except BadLabel as refusal:
            label, classes = np.ravel(batch.labels)[refusal.position], batch.layout.classes
            problem = f"its label is {label:g}, and {layer.label} takes 0 to {classes - 1:,}"
            hint = f"if {label:g} marks unlabelled samples, set `ignore_label: {label:g}`"
            if label == classes:
                hint = "Caffe numbers classes from 0; do these labels start at 1?"
            places = data.places_by_top.get(head.labels, data.places)
            error = places[refusal.position * len(places) // batch.labels.size].error(problem)
            yield BadSampleLabel(error.message, path=error.path, line=error.line, hint=hint)
