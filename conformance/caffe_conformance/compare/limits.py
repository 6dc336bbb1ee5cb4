"""The limits of a detection stage, and for each a scene in which it decides.

A limit has decided something if a stage with a slightly tighter or looser limit would find other
detections. Pictures seldom bring that about, so the scenes are made for it.
"""

import copy
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.settings import own_block
from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.forks.proposals import Proposing
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array


class Limit(StrEnum):
    CONFIDENCE = "confidence_threshold"
    OBJECTNESS = "objectness_score"
    TOP_K = "top_k"
    OVERLAP = "nms_threshold"
    ETA = "eta"
    KEEP_TOP_K = "keep_top_k"
    # Those of the layers that propose regions. OpenCV spells the counts in its own way.
    LEAST_SIDE = "min_size"
    PRE_NMS_TOP_N, PRE_NMS_TOPN = "pre_nms_top_n", "pre_nms_topn"
    REGION_OVERLAP = "nms_thresh"
    POST_NMS_TOP_N, POST_NMS_TOPN = "post_nms_top_n", "post_nms_topn"


# How far the neighbour of a limit lies from it: a share of a score, or a difference in overlap.
_STEP = {
    Precision.FLOAT32: 0.002,
    Precision.FLOAT16: 0.04,
    Precision.BFLOAT16: 0.15,
    Precision.INT8: 0.2,
}
# With reduced precision a few weak detections may be lost, so a count must move by this share.
_REDUCED_COUNT_STEP = 0.25
_FAINT_SCORE = 1e-3  # stands in for a confidence threshold that is absent or zero
_MOST_WITHOUT_LIMIT = 1000  # the boxes in a scene for a count that the net does not limit
_LEAST_ADAPTED_THRESHOLD = 0.5
_YOLO_SIDE = 16  # pictures
REGION_SCALE = 1.5  # by which a scene's picture was resized, so that a least side must follow it
_SMALLEST_REGION = 8  # pixels, where the layer asks for less


@dataclass(frozen=True, eq=False)
class Scene:
    """The candidates in one picture. No two have both the same prior and the same label."""

    boxes: Array  # the corners for each of the first priors
    priors: Array  # this and the rest have an entry for each candidate
    labels: Array
    scores: Array
    objectness: float = 1  # of every prior, for RefineDet


@dataclass(frozen=True, eq=False)
class Neighbour:
    """A slightly different value of a limit, and a scene that tells it from the net's."""

    limit: Limit
    value: float
    scene: Scene

    def applied_to(self, layer: NetLayer) -> Message:
        changed = copy.deepcopy(layer.message)
        if regions := layer.known_kind.proposes_regions:
            regions.write(changed, self.limit.value, self.value)
        else:
            setattr(block_of(own_block(layer, changed), self.limit), self.limit, self.value)
        return changed


def block_of(settings: Message, name: str) -> Message:
    """The block of a detection layer's settings that holds this one."""
    return settings if hasattr(settings, name) else settings.nms_param


def neighbours(
    settings: Message, priors: int, precision: Precision, *, has_objectness: bool
) -> list[Neighbour]:
    """Those on either side of each limit, unless no input of these shapes can tell them from it."""
    limits = _Limits(settings, priors, precision)
    if not limits.labels or not limits.of_one_label:
        return []
    scores = [*limits.confidence(), *(limits.objectness() if has_objectness else ())]
    return [*scores, *limits.top_k(), *limits.overlap(), *limits.keep_top_k()]


def yolo_neighbours(settings: Message, boxes: int, precision: Precision) -> list[Neighbour]:
    """The same for a stage that has only the two thresholds, and at least this many boxes."""

    def nested(overlap: float, *scores: float) -> Scene:
        """Far larger than the picture, so that the second lies in the first wherever both are."""
        sides = _YOLO_SIDE * np.sqrt([1, overlap])[: len(scores), None]
        places = np.arange(len(scores))
        return Scene(sides * [0, 0, 1, 1], places, np.zeros_like(places), np.array(scores))

    least, own, step = settings.confidence_threshold, settings.nms_threshold, _STEP[precision]
    found = [
        Neighbour(Limit.CONFIDENCE, value, nested(1, (least + value) / 2))
        for value in _scores_beside(least, precision)
        if 0 < (least + value) / 2 < 1
    ]
    if boxes > 1 and least < 1:
        scores = max(least, 0) + (1 - max(least, 0)) * np.array([0.9, 0.6])
        found += [
            Neighbour(Limit.OVERLAP, value, nested((own + value) / 2, *scores))
            for value in (own - step, own + step)
            if 0 < (own + value) / 2 < 1
        ]
    return found


def region_neighbours(
    rule: Proposing, names: Mapping[str, str], anchors: int, precision: Precision
) -> list[Neighbour]:
    """The same for a stage that proposes regions. These scenes are in pixels."""
    limits = _RegionLimits(rule, anchors, precision)
    by_field = {
        "min_size": limits.least_side,
        "pre_nms_top_n": limits.count_before,
        "nms_thresh": limits.overlap,
        "post_nms_top_n": limits.count_after,
    }
    return [
        Neighbour(Limit(name), value, scene)
        for field, name in names.items()
        for value, scene in by_field[field]()
    ]


def region_side(rule: Proposing) -> float:
    """The side of a box that is safely above the least."""
    return 2 * max(rule.min_size * REGION_SCALE, _SMALLEST_REGION)


def _scores_beside(own: float, precision: Precision) -> list[float]:
    step = abs(own) * _STEP[precision] or _FAINT_SCORE
    if precision is Precision.INT8:
        step = max(step, 4 / 255)  # a score has steps of 1/255, whatever its size
    return [value for value in (own + step, own - step) if value > 0 or own <= 0]


@dataclass(frozen=True, eq=False)
class _Limits:
    settings: Message
    priors: int
    precision: Precision

    @property
    def labels(self) -> list[int]:
        background = self.settings.background_label_id
        return [label for label in range(self.settings.num_classes) if label != background]

    @property
    def ranks(self) -> int:
        """The most candidates of one label that enter the suppression."""
        nms = self.settings.nms_param
        has_limit = nms.HasField("top_k") and nms.top_k >= 0
        return min(self.priors, int(nms.top_k)) if has_limit else self.priors

    @property
    def kept(self) -> float:
        return self.settings.keep_top_k if self.settings.keep_top_k >= 0 else math.inf

    @property
    def of_one_label(self) -> float:
        """The most detections that one label can have."""
        return min(self.ranks, self.kept)

    def confidence(self) -> Iterator[Neighbour]:
        if not self.settings.HasField(Limit.CONFIDENCE):
            yield Neighbour(Limit.CONFIDENCE, _FAINT_SCORE, self._lone(_FAINT_SCORE / 2))
            return
        own = self.settings.confidence_threshold
        for value in _scores_beside(own, self.precision):
            yield Neighbour(Limit.CONFIDENCE, value, self._lone((own + value) / 2))

    def objectness(self) -> Iterator[Neighbour]:
        own, scene = self.settings.objectness_score, self._lone(self._scores(1)[0])
        for value in _scores_beside(own, self.precision):
            yield Neighbour(Limit.OBJECTNESS, value, replace(scene, objectness=(own + value) / 2))

    def top_k(self) -> Iterator[Neighbour]:
        nms = self.settings.nms_param
        suppresses = _threshold_after(1, nms.nms_threshold, nms.eta) < 1
        for value, rank in ((self.ranks - 1, self.ranks), (self.ranks + 1, self.ranks + 1)):
            # Copies of one box use up the ranks before the last, and leave one detection.
            places = np.arange(rank) == rank - 1 if suppresses else np.arange(rank)
            if rank <= self.priors and len(np.unique(places)) <= self.kept:
                boxes = _apart(int(places.max()) + 1)[places.astype(int)]
                yield Neighbour(Limit.TOP_K, value, _with_the_last_first(self._ranked(boxes)))

    def overlap(self) -> Iterator[Neighbour]:
        nms, step = self.settings.nms_param, _STEP[self.precision]
        own, eta = nms.nms_threshold, nms.eta
        # `eta` acts once for each kept box, so a third box tells it from another threshold.
        later = 2 if self.of_one_label > 2 else 1
        for limit, before, threshold, decay in (
            (Limit.OVERLAP, 1, max(min(own, 1) - step, 0), eta),
            (Limit.OVERLAP, 1, own + step, eta),
            (Limit.ETA, later, own, max(eta - step, eta / 2)),
            (Limit.ETA, later, own, min(eta + step, 1)),
        ):
            ours = min(_threshold_after(before, own, eta), 1)
            theirs = min(_threshold_after(before, threshold, decay), 1)
            if self.of_one_label > before and abs(ours - theirs) > step / 100:
                scene = self._ranked(_overlapping(before, (ours + theirs) / 2))
                yield Neighbour(limit, threshold if limit is Limit.OVERLAP else decay, scene)

    def keep_top_k(self) -> Iterator[Neighbour]:
        possible = self.ranks * len(self.labels)
        own = int(min(possible, _MOST_WITHOUT_LIMIT if math.isinf(self.kept) else self.kept))
        is_exact = self.precision is Precision.FLOAT32
        step = 1 if is_exact else math.ceil(_REDUCED_COUNT_STEP * own)
        yield Neighbour(Limit.KEEP_TOP_K, own - step, self._spread(own))
        if self.kept < possible:
            yield Neighbour(Limit.KEEP_TOP_K, own + step, self._spread(min(own + step, possible)))

    def _lone(self, score: float) -> Scene:
        return Scene(_apart(1), np.array([0]), np.array(self.labels[-1:]), np.array([score]))

    def _ranked(self, boxes: Array) -> Scene:
        """Boxes of one label, the best first."""
        count = len(boxes)
        return Scene(boxes, np.arange(count), np.full(count, self.labels[-1]), self._scores(count))

    def _spread(self, count: int) -> Scene:
        """Detections that do not overlap, shared among the labels. The weakest comes first."""
        priors, labels = np.divmod(np.arange(count), len(self.labels))
        boxes = _apart(int(priors[-1]) + 1)
        return Scene(boxes, priors, np.array(self.labels)[labels], np.roll(self._scores(count), 1))

    def _scores(self, count: int) -> Array:
        """Falling, and well above the threshold."""
        low = max(self.settings.confidence_threshold, 0)
        return np.asarray(low + (1 - low if low < 1 else low) * np.linspace(0.95, 0.3, count))


@dataclass(frozen=True, eq=False)
class _RegionLimits:
    """Each limit's other values, with their scenes. A count of 0 would mean no limit."""

    rule: Proposing
    anchors: int
    precision: Precision

    @property
    def ranks(self) -> int:
        return min(self.anchors, own) if (own := self.rule.pre_nms_top_n) > 0 else self.anchors

    @property
    def kept(self) -> int:
        return min(self.ranks, own) if (own := self.rule.post_nms_top_n) > 0 else self.ranks

    def least_side(self) -> Iterator[tuple[float, Scene]]:
        own = max(self.rule.min_size, 1 / REGION_SCALE)  # every box has one pixel
        for value in own * (1 + _STEP[self.precision]), own * (1 - _STEP[self.precision]):
            if (side := REGION_SCALE * (own + value) / 2) > 1:
                boxes = self._apart(3)
                boxes[0, 2], boxes[1, 3] = boxes[0, 0] + side, boxes[1, 1] + side
                yield value, self._ranked(boxes[: self.anchors])

    def count_before(self) -> Iterator[tuple[float, Scene]]:
        for value, rank in ((self.ranks - 1, self.ranks), (self.ranks + 1, self.ranks + 1)):
            # Copies of one box use up the ranks before the last, and leave one region.
            places = np.arange(rank) // max(rank - 1 if self.rule.nms_thresh < 1 else 1, 1)
            if value and rank <= self.anchors and not 0 < self.rule.post_nms_top_n <= places[-1]:
                yield value, self._ranked(self._apart(int(places[-1]) + 1)[places])

    def overlap(self) -> Iterator[tuple[float, Scene]]:
        own, step = self.rule.nms_thresh, _STEP[self.precision]
        for value in max(own - step, 0), min(own + step, 1):
            if self.kept > 1 and abs(value - own) > step / 100:
                boxes = _overlapping(1, (own + value) / 2) * 8 * region_side(self.rule)
                yield value, self._ranked(boxes)

    def count_after(self) -> Iterator[tuple[float, Scene]]:
        own = self.kept if self.rule.post_nms_top_n > 0 else min(self.kept, _MOST_WITHOUT_LIMIT)
        if own > 1:
            yield own - 1, self._ranked(self._apart(own))
        if self.kept < self.ranks:
            yield own + 1, self._ranked(self._apart(own + 1))

    def _apart(self, count: int) -> Array:
        return np.asarray(_apart(count) * math.ceil(math.sqrt(count)) * region_side(self.rule))

    def _ranked(self, boxes: Array) -> Scene:
        """The best first. The last is far behind, so that no rounding changes its rank."""
        places = np.arange(len(boxes))
        scores = np.append(np.linspace(0.95, 0.5, len(boxes) - 1), 0.35)
        return Scene(boxes, places, np.zeros_like(places), scores)


def _with_the_last_first(scene: Scene) -> Scene:
    """The box that a count decides goes to the first prior.

    A small prior far from the origin has sides that are lost in the rounding of its corners. A box
    that is decoded from it moves in the perturbed runs, which would excuse a port that lacks it.
    """
    return replace(scene, boxes=np.roll(scene.boxes, 1, axis=0), scores=np.roll(scene.scores, 1))


def _threshold_after(kept: int, threshold: float, eta: float) -> float:
    for _ in range(kept):
        threshold *= eta if threshold > _LEAST_ADAPTED_THRESHOLD else 1
    return threshold


def _apart(count: int) -> Array:
    """Boxes on a grid over the picture."""
    side = math.ceil(math.sqrt(count))
    cells = np.column_stack(np.divmod(np.arange(count), side))
    return np.asarray(np.hstack([cells + 0.1, cells + 0.9]) / side)


def _overlapping(before: int, overlap: float) -> Array:
    """Boxes that lie apart, and then one that has this intersection over union with the last."""
    width = 0.45
    shift = width * (1 - overlap) / (1 + overlap)
    pair = [(0.05 + left, 0.05, 0.05 + left + width, 0.5) for left in (0, shift)]
    return np.array([*[(0.2, 0.6, 0.6, 0.9)] * (before - 1), *pair])
