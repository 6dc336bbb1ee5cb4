"""The bottoms that show a detection stage a scene, or a crowd of random boxes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

import numpy as np

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.limits import (
    REGION_SCALE,
    Neighbour,
    Scene,
    neighbours,
    region_neighbours,
    region_side,
    yolo_neighbours,
)
from caffe_conformance.compare.settings import own_block
from caffe_conformance.files.source import Message
from caffe_conformance.inference.engine.call import enum_name
from caffe_conformance.net.layers.forks.opencv import in_ssd_terms
from caffe_conformance.net.layers.forks.proposals import Proposing
from caffe_conformance.net.layers.forks.yolo_detection import BOX_VALUES, Head, heads_of, map_count
from caffe_conformance.net.layers.layer_type import BottomRole
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array

# Enough boxes to overlap and to pass a usual `keep_top_k`, and few enough to suppress quickly.
_CROWD = 600
_REGION_CROWD = 24  # their order counts, so even narrow numbers must tell their scores apart
_NEGLIGIBLE_SCORE = 1e-5
_CERTAIN = 100  # its sigmoid is 1, and that of its negative is 0
_SCENE_PIXELS, _FAR_CORNER = 256, np.array([0, 0, 1, 1])
_OBJECTNESS = 4  # the channel, among those of a YOLO box


def has_priors(layer: NetLayer) -> bool:
    return layer.known_kind.bottom_role(2) is BottomRole.PRIORS


def prediction_bottoms(layer: NetLayer) -> list[int]:
    """The positions of the bottoms that hold what the net predicts for a picture."""
    if layer.known_kind.proposes_regions:
        return [0, 1, 2]  # a scene brings the size of its picture
    if not has_priors(layer):
        return list(range(map_count(layer.message) or len(layer.bottoms)))
    has_two_stages = hasattr(own_block(layer, layer.message), "objectness_score")
    return [0, 1, *range(3, len(layer.bottoms) if has_two_stages else 0)]


@dataclass(frozen=True, eq=False)
class PriorInputs:
    """For SSD's and RefineDet's stages. Each list has an array for each bottom of predictions."""

    settings: Message
    priors: Array  # the boxes, and then their variances if the blob has them
    images: int
    count: int  # of those bottoms

    def neighbours(self, precision: Precision) -> list[Neighbour]:
        priors = self.priors.shape[1]
        return neighbours(self.settings, priors, precision, has_objectness=self.count > 2)

    def crowd(self, random: np.random.Generator) -> list[Array]:
        priors, pictures = self.priors.shape[1], []
        for _ in range(self.images):
            picture = list(_crowd(self.settings, priors, random))
            if self.count > 2:  # the moves are small, so that each prior keeps its sides
                sides = np.tile(self.priors[0, :, 2:] - self.priors[0, :, :2], 2)
                picture += [
                    random.random((priors, 2)),
                    random.uniform(-0.2, 0.2, sides.shape) * sides,
                ]
            pictures.append(picture[: self.count])
        return list(map(np.array, zip(*pictures, strict=True)))

    def showing(self, scene: Scene) -> list[Array]:
        priors = self.priors.shape[1]
        first_stage = np.tile([0, scene.objectness], (priors, 1)), np.zeros((priors, 4))
        picture = (*_predicting(self.settings, self.priors, scene), *first_stage)
        return [np.array([each] * self.images) for each in picture[: self.count]]


@dataclass(frozen=True, eq=False)
class MapInputs:
    """For YOLO's stages. A stage of an unknown kind has no maps, and so no limits."""

    settings: Message
    maps: Sequence[tuple[tuple[int, ...], Head]]  # each with its N x C x H x W shape

    def neighbours(self, precision: Precision) -> list[Neighbour]:
        boxes = len(list(islice(self._places(), 2)))
        return yolo_neighbours(self.settings, boxes, precision) if boxes else []

    def crowd(self, random: np.random.Generator) -> list[Array]:
        maps = [random.standard_normal(shape) for shape, _ in self.maps]
        for values, (_, head) in zip(maps, self.maps, strict=True):
            objectness = values[:, _OBJECTNESS :: head.values]
            is_spare = random.random(objectness.shape) > _CROWD / len(maps) / objectness.size
            objectness[is_spare] = -_CERTAIN
        return maps

    def showing(self, scene: Scene) -> list[Array]:
        """A box's centre is tied to its position, so only the scene's sides and scores count."""
        maps = [np.zeros(shape) for shape, _ in self.maps]
        for values, (_, head) in zip(maps, self.maps, strict=True):
            values[:, _OBJECTNESS :: head.values] = -_CERTAIN
        for box, score, place in zip(scene.boxes, scene.scores, self._places(), strict=False):
            index, image, row, column, anchor = place
            shape, head = self.maps[index]
            own = maps[index][image, anchor * head.values : (anchor + 1) * head.values, row, column]
            pixels = (box[2:] - box[:2]) * shape[:1:-1] * head.cell
            with np.errstate(all="ignore"):
                own[2:BOX_VALUES] = np.log([*pixels / head.anchors[anchor], score / (1 - score)])
            own[BOX_VALUES], own[BOX_VALUES + 1 :] = _CERTAIN / 4, -_CERTAIN
        return maps

    def _places(self) -> Iterator[tuple[int, ...]]:
        """Each box's map, image, row, column and anchor."""
        for index, ((images, _, *plane), head) in enumerate(self.maps):
            yield from ((index, *place) for place in np.ndindex(images, *plane, len(head.anchors)))


@dataclass(frozen=True, eq=False)
class RegionInputs:
    """For the stages that propose regions: scores, offsets, and the picture's size and scale."""

    rule: Proposing
    names: Mapping[str, str]  # of its limits
    plane: tuple[int, ...]
    info: Array

    def neighbours(self, precision: Precision) -> list[Neighbour]:
        return region_neighbours(self.rule, self.names, self._count, precision)

    def crowd(self, random: np.random.Generator) -> list[Array]:
        """Boxes at random anchors, of which some are too small and some leave the picture."""
        count, side = min(self._count, _REGION_CROWD), region_side(self.rule)
        size = np.ceil([3 * side, 2 * side])
        corners = random.uniform(-0.1, 0.8, (count, 2)) * size
        sides = random.uniform(0.2, 2, (count, 2)) * side
        corners[0], sides[0] = side / 4, side
        boxes, scores = np.hstack([corners, corners + sides]), np.linspace(0.95, 0.3, count)
        return self._bottoms(boxes, scores, random.permutation(self._count), size)

    def showing(self, scene: Scene) -> list[Array]:
        size = np.ceil(scene.boxes[:, 2:].max(axis=0)) + region_side(self.rule) // 2
        return self._bottoms(scene.boxes, scene.scores, np.arange(self._count), size)

    @property
    def _count(self) -> int:
        return self.plane[0] * self.plane[1] * len(self.rule.anchors)

    def _bottoms(self, boxes: Array, scores: Array, ranks: Array, size: Array) -> list[Array]:
        """`ranks` says which box each anchor gives. Spare ones repeat the first, and score less."""
        spare, rule = self._count - len(boxes), self.rule
        boxes = np.vstack([boxes, np.tile(boxes[0], (spare, 1))])[ranks] - _FAR_CORNER
        scores = np.append(scores, np.linspace(0.2, 0.1, spare))[ranks].reshape(*self.plane, -1)
        row, column, anchor = np.indices(scores.shape).reshape(3, -1)
        centres = np.column_stack([column, row]) * rule.stride + rule.centre
        halves = np.array(rule.anchors)[anchor] / 2
        with np.errstate(all="ignore"):
            offsets = _encoded(
                "CENTER_SIZE", boxes, np.hstack([centres - halves, centres + halves])
            )
        maps = np.dstack([1 - scores, scores]), offsets.reshape(*self.plane, -1)
        info = self.info.flatten()
        info[:3] = *size[::-1], REGION_SCALE
        return [*(each.transpose(2, 0, 1) for each in maps), info]


StageInputs: TypeAlias = PriorInputs | MapInputs | RegionInputs


def stage_inputs(layer: NetLayer, bottoms: Sequence[Array]) -> StageInputs:
    if regions := layer.known_kind.proposes_regions:
        rule = regions.read(layer.message, layer.phase)
        return RegionInputs(rule, regions.names, bottoms[0].shape[2:], bottoms[2])
    settings = own_block(layer, layer.message)
    if not has_priors(layer):
        shapes = [(*bottom.shape, 1, 1, 1, 1)[:4] for bottom in bottoms]
        return MapInputs(settings, list(zip(shapes, heads_of(layer.message, shapes), strict=False)))
    count = (*bottoms[2].shape, 1, 1, 1)[2] // 4
    parts = 2 if bottoms[2].size >= 8 * count else 1
    priors = bottoms[2].reshape(-1)[: parts * count * 4].reshape(parts, count, 4)
    if hasattr(settings, "normalized_bbox"):
        settings = own_block(layer, in_ssd_terms(layer.message))
    return PriorInputs(settings, priors, len(bottoms[0]), len(prediction_bottoms(layer)))


def _crowd(settings: Message, priors: int, random: np.random.Generator) -> tuple[Array, Array]:
    """Offsets and scores of random boxes, which show the decoding and the suppression's order."""
    scores = random.random((priors, settings.num_classes))
    scores[random.random(scores.shape) > _CROWD / scores.size] = 0
    return random.standard_normal((priors, _box_sets(settings), 4)), scores


def _predicting(settings: Message, priors: Array, scene: Scene) -> tuple[Array, Array]:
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
    coding, bases = enum_name(settings, "code_type"), priors[0].astype(np.float64)
    if not getattr(settings, "normalized_bbox", True):  # in pixels, a far corner is inside its box
        boxes = boxes * _SCENE_PIXELS - _FAR_CORNER
        bases += _FAR_CORNER * (coding != "CORNER")
    with np.errstate(all="ignore"):
        offsets = _encoded(coding, boxes, bases)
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
