"""From the rows of DetectionEvaluate to mean average precision, in the fork's float32."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from caffe_conformance.spec.contract import Array

DEFAULT_AP_VERSION = "Integral"
_LEAST_RISE = np.float32(1e-6)


def _total(values: Iterable[float] | Array) -> float:
    """Added one by one in float32, where `sum` would add pairwise."""
    return float(np.cumsum(np.array([0, *values], np.float32))[-1])


def _eleven_point(precision: Array, recall: Array) -> float:
    # A float32 recall meets a float64 tenth, so 7/10 and 9/10 fall short of their points.
    exact = recall.astype(np.float64)
    return _total(precision[exact >= tenth / 10].max(initial=0) / 11 for tenth in range(10, -1, -1))


def _integral(precision: Array, recall: Array) -> float:
    rises = np.diff(recall, prepend=np.float32(0))
    return _total((precision * rises)[rises > _LEAST_RISE])


def _max_integral(precision: Array, recall: Array) -> float:
    """Added from the last detection back, as in the fork."""
    best = np.maximum.accumulate(precision[::-1])[::-1]
    rises = np.diff(recall)
    return _total([*(best[:-1] * rises)[rises > _LEAST_RISE][::-1], recall[0] * best[0]])


AP_VERSIONS: Mapping[str, Callable[[Array, Array], float]] = {
    "11point": _eleven_point,
    "Integral": _integral,
    "MaxIntegral": _max_integral,
}


@dataclass(frozen=True)
class ClassScore:
    objects: int
    detections: int  # without those that match a difficult object which is not counted
    found: int  # the true positives
    average_precision: Mapping[str, float]  # by version


@dataclass(frozen=True)
class DetectionScore:
    classes: Mapping[int, ClassScore]  # every class but the background, by label

    @property
    def objects(self) -> int:
        return sum(each.objects for each in self.classes.values())

    @property
    def with_objects(self) -> dict[int, ClassScore]:
        return {label: each for label, each in self.classes.items() if each.objects}

    def mean(self, version: str) -> float | None:
        """A class without objects or detections counts as 0. None if nothing was detected."""
        if not any(each.detections for each in self.classes.values()):
            return None
        total = _total(each.average_precision[version] for each in self.classes.values())
        return float(np.float32(total) / np.float32(len(self.classes)))

    def mean_with_objects(self, version: str) -> float:
        """Over the classes that the set can judge, of which there must be one."""
        return fmean(each.average_precision[version] for each in self.with_objects.values())


class Pool:
    """The rows of all batches, in five bytes for each detection."""

    def __init__(self) -> None:
        self._objects: Counter[int] = Counter()
        self._scores: dict[int, array[float]] = defaultdict(lambda: array("f"))
        self._marks: dict[int, bytearray] = defaultdict(bytearray)

    def add(self, rows: Array) -> None:
        for image, label, value, true, false in rows.reshape(-1, 5).tolist():
            if image == -1:
                self._objects[int(label)] += int(value)
            elif true or false:
                self._scores[int(label)].append(value)
                self._marks[int(label)].append(int(true))

    def score(self) -> DetectionScore:
        return DetectionScore({label: self._class(label) for label in sorted(self._objects)})

    def _class(self, label: int) -> ClassScore:
        objects, marks = self._objects[label], np.array(self._marks[label], bool)
        if not (objects and len(marks)):
            return ClassScore(objects, len(marks), 0, dict.fromkeys(AP_VERSIONS, 0.0))
        order = np.argsort(-np.array(self._scores[label], np.float32), kind="stable")
        found = np.cumsum(marks[order]).astype(np.float32)
        precision = found / np.arange(1, len(found) + 1).astype(np.float32)
        recall = found / np.float32(objects)
        by_version = {name: rule(precision, recall) for name, rule in AP_VERSIONS.items()}
        return ClassScore(objects, len(marks), int(marks.sum()), by_version)
