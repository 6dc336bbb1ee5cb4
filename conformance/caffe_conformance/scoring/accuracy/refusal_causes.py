"""The likely cause when scores and labels are refused."""

import math
from collections.abc import Iterator

import numpy as np

from caffe_conformance.scoring.accuracy.model import Settings
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.option_names import option

_LABELS_PER_PART = 2**17
_COLOUR_CHANNELS = (3, 4)


def cause_of_shape_mismatch(scores: Array, labels: Array, settings: Settings) -> str | None:
    """Why the two arrays' shapes do not go together, if they do not."""
    if not (scores.size and labels.size):
        return None
    fitting = [axis for axis, n in enumerate(scores.shape) if n * labels.size == scores.size]
    if settings.axis in fitting or settings.axis + scores.ndim in fitting:
        return None
    if scores.ndim > 1 and scores.size == labels.size:
        if all(np.isin(part, (0, 1)).all() for part in _parts(labels)):
            return f"the labels look one-hot; save `labels.argmax(axis={settings.axis})` instead"
        return "there is a label for every score, as with soft targets; Caffe needs class indices"
    if scores.ndim == 1 and scores.size == labels.size:
        return "the scores look like predicted classes; save one score for each class instead"
    if fitting:
        flag = option("--axis", fitting[-1])
        return f"the labels fit if the classes are on axis {fitting[-1]}: pass {flag}"
    if any(n * scores.size == labels.size for n in labels.shape) and labels.ndim > scores.ndim:
        return "the files look swapped; the scores come first"
    if scores.ndim == 4 and -4 <= settings.axis < 4:
        pixels = scores.size // scores.shape[settings.axis]
        if any(n in labels.shape and n * pixels == labels.size for n in _COLOUR_CHANNELS):
            return "the labels look like colour masks; Caffe needs one class index for each pixel"
    return None


def cause_of_bad_labels(labels: Array, classes: int, ignore_label: int | None) -> str | None:
    least, invalid = math.inf, set[float]()
    for part in _parts(labels):
        kept = np.trunc(part)
        kept = kept[kept != ignore_label]
        if not np.isfinite(kept).all():
            return None
        least = min(least, kept[kept >= 0].min(initial=math.inf))
        invalid.update(np.unique(kept[(kept < 0) | (kept >= classes)])[:3].tolist())
        if len(invalid) > 2:
            return f"the labels seem to be for more classes than the {classes:,} that are scored"
    causes = []
    if classes == 1 and invalid == {1}:
        return "one score cannot rank two classes; save a score for each"
    if least >= 1 and classes in invalid:
        causes.append("the labels seem to start at 1, and Caffe's start at 0: subtract 1")
        invalid.remove(classes)
    if len(invalid) == 1:
        void = f"{invalid.pop():.0f}"
        causes.append(f"if {void} marks unlabelled samples, pass {option('--ignore-label', void)}")
    return "; ".join(causes) or None


def _parts(labels: Array) -> Iterator[Array]:
    for start in range(0, labels.size, _LABELS_PER_PART):
        with np.errstate(all="ignore"):
            part = labels.flat[start : start + _LABELS_PER_PART].astype(np.float64)
        yield part
