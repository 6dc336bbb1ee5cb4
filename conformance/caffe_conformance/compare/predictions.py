"""Offsets and scores to give to a detection stage, for one picture."""

import numpy as np

from caffe_conformance.compare.limits import Scene
from caffe_conformance.files.source import Message
from caffe_conformance.inference.engine.call import enum_name
from caffe_conformance.spec.contract import Array

# Enough boxes to overlap and to pass a usual `keep_top_k`, and few enough to suppress quickly.
_CROWD = 600
_NEGLIGIBLE_SCORE = 1e-5


def crowd(settings: Message, priors: int, random: np.random.Generator) -> tuple[Array, Array]:
    """Random boxes of every label, which show the decoding and the order of the suppression."""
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
