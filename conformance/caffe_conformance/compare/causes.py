"""Naming the mistake behind a wrong blob.

Mistakes are made in the layers at fault, one at a time. A mistake is given as the cause only if it
reproduces the port's values, and chance cannot explain that. A weight that float16 cannot hold is
given as a probable cause.
"""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from caffe_conformance.compare.cause import Cause, CauseKind
from caffe_conformance.compare.chance import rules_out_chance
from caffe_conformance.compare.criteria import DEFAULT_RTOL, Criteria, Precision
from caffe_conformance.compare.detections import detections_in, holds_detections, measure_detections
from caffe_conformance.compare.difference import measure
from caffe_conformance.compare.excerpt import Excerpt, excerpt_at
from caffe_conformance.compare.guesses import guesses
from caffe_conformance.compare.limits import block_of
from caffe_conformance.compare.rounding import Expected
from caffe_conformance.compare.settings import own_block
from caffe_conformance.compare.verdicts import Row, Verdict
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.dataflow import Write
from caffe_conformance.spec.contract import Array, Blobs

_SEARCH_SECONDS = 20
# A guess must come this close to the port's values, and leave at most this share of the error.
_TOLERANCE = {Precision.FLOAT16: 0.02, Precision.BFLOAT16: 0.1, Precision.INT8: 0.2}
_LARGEST_REMAINDER, _LARGEST_REDUCED_REMAINDER = 0.02, 0.25
_LARGEST_FLOAT16 = float(np.finfo(np.float16).max)


def find_cause(
    model: LoadedNet, inputs: Blobs, origin: Row, shown: Mapping[Write, Array], criteria: Criteria
) -> Cause | None:
    """`shown` has the port's values, by the place that they were matched to."""
    if origin.verdict is Verdict.DRIFT or not (excerpt := excerpt_at(model, inputs, origin, shown)):
        return None
    right = _attempt(lambda: excerpt.run(excerpt.request()))
    if right is None or not (fault := _error(excerpt, right, criteria, tolerate=False)):
        return None
    fits = _fits(excerpt, right, fault, criteria)
    with suppress(TimeoutError):
        if _only_chooses_other_rows(excerpt, right, criteria):
            return _without_rival([cause for cause, *_ in fits], excerpt)
        for cause, values, count in fits:
            if _is_evident(cause, excerpt, right, values, count):
                return cause
    return _overflowing_weight(model, origin) if criteria.precision is Precision.FLOAT16 else None


def _fits(
    excerpt: Excerpt, right: Array, fault: float, criteria: Criteria
) -> Iterator[tuple[Cause, Array, int]]:
    """Each guess that reproduces the port's values, its values, and the number of tries so far."""
    share = _LARGEST_REDUCED_REMAINDER if criteria.is_reduced else _LARGEST_REMAINDER
    deadline, count = time.monotonic() + _SEARCH_SECONDS, 0
    for cause, compute in guesses(excerpt, right):
        if time.monotonic() > deadline:
            raise TimeoutError
        values = _attempt(compute)
        if values is not None and not np.array_equal(values, right):
            count += 1
            if _error(excerpt, values, criteria) < share * fault:
                yield cause, values, count


def _is_evident(cause: Cause, excerpt: Excerpt, right: Array, values: Array, count: int) -> bool:
    if cause.kind is CauseKind.CONSTANT:
        return True  # it was seen, and not guessed
    actual = excerpt.actual
    if holds_detections(Expected(right, (), excerpt.layers[-1])):
        right, actual, values = (_by_score(blob) for blob in (right, actual, values))
    return rules_out_chance(right, actual, values, guesses=count, fitted=cause.is_fitted)


def _by_score(blob: Array) -> Array:
    rows = detections_in(blob)
    return rows[np.lexsort(rows[:, 2::-1].T)]


def _only_chooses_other_rows(excerpt: Excerpt, right: Array, criteria: Criteria) -> bool:
    """Whether the port's detections differ in which are kept, and not in most of their values."""
    expected = Expected(right, (), excerpt.layers[-1])
    if not holds_detections(expected):
        return False
    errors = measure_detections(expected, excerpt.actual, criteria).errors
    if errors is None:
        return True
    return errors.rms < 0.5 or len(detections_in(right)) != len(detections_in(excerpt.actual))


def _without_rival(fits: Sequence[Cause], excerpt: Excerpt) -> Cause | None:
    """Many mistakes lose or gain the same row, so a cause must be the only one that fits."""
    if not fits or len({(cause.layer, cause.setting or cause) for cause in fits}) > 1:
        return None
    first, layer = fits[0], excerpt.layers[-1]
    if len({cause.value for cause in fits}) == 1 or first.layer is not layer:
        return first
    block = block_of(own_block(layer, layer.message), first.setting or "")
    own, others = getattr(block, first.setting or ""), {cause.value for cause in fits}
    numbers = [value for value in others if isinstance(value, float | int)]
    if not numbers or min(numbers) < own < max(numbers) or not block.HasField(first.setting):
        return first if first.kind is CauseKind.IGNORED_SETTING else None
    kind = CauseKind.HIGHER_SETTING if numbers[0] > own else CauseKind.LOWER_SETTING
    return replace(first, kind=kind, value=own)


def _overflowing_weight(model: LoadedNet, origin: Row) -> Cause | None:
    """Converters clip such a weight at a limit of their own, so no guess can reproduce it."""
    for layer in (model.net.layers[index] for index in (*origin.suspects, origin.write.layer)):
        largest = max(
            (np.abs(x).max(initial=0) for x in model.weights.get(layer.name, ())), default=0
        )
        if largest > _LARGEST_FLOAT16:
            return Cause(CauseKind.FLOAT16_OVERFLOW, layer, value=float(largest))
    return None


def _attempt(compute: Callable[[], Array]) -> Array | None:
    try:
        with np.errstate(all="ignore"):
            return np.asarray(compute(), np.float32)
    except Exception:  # noqa: BLE001 (a mistake that cannot be made in this net is no cause)
        return None


def _error(excerpt: Excerpt, values: Array, criteria: Criteria, *, tolerate: bool = True) -> float:
    """The relative RMS error. With `tolerate`, it is infinite if any value is too far off."""
    expected, actual = Expected(values, (), excerpt.layers[-1]), excerpt.actual
    if holds_detections(expected):
        return 0 if measure_detections(expected, actual, criteria).matches else math.inf
    tolerance = _TOLERANCE.get(criteria.precision or Precision.FLOAT32, DEFAULT_RTOL)
    # With no perturbed runs to measure the spread, the blob's mean size stands in for it.
    loose = Criteria(
        tolerance, criteria.absolute + tolerance * expected.usual_size, criteria.squeeze
    )
    difference = measure(expected, actual, loose, stop_early=tolerate)
    if (
        not difference.same_shape
        or difference.errors is None
        or (tolerate and not difference.matches)
    ):
        return math.inf
    return difference.errors.rms
