"""Naming the mistake behind a wrong blob.

Mistakes are made in the layers at fault, one at a time. A mistake is given as the cause only if it
reproduces the port's values. A weight that float16 cannot hold is given as a probable cause.
"""

import math
import time
from collections.abc import Callable, Mapping

import numpy as np

from caffe_conformance.compare.criteria import DEFAULT_RTOL, Criteria, Precision
from caffe_conformance.compare.detections import holds_detections, measure_detections
from caffe_conformance.compare.difference import measure
from caffe_conformance.compare.excerpt import Excerpt, excerpt_at
from caffe_conformance.compare.guesses import guesses
from caffe_conformance.compare.rounding import Expected
from caffe_conformance.compare.verdicts import Row, Verdict
from caffe_conformance.inference.model import Model
from caffe_conformance.net.dataflow import Write
from caffe_conformance.spec.contract import Array, Blobs

_SEARCH_SECONDS = 20
# A guess must come this close to the port's values, and leave at most this share of the error.
_TOLERANCE = {Precision.FLOAT16: 0.02, Precision.BFLOAT16: 0.1, Precision.INT8: 0.2}
_LARGEST_REMAINDER, _LARGEST_REDUCED_REMAINDER = 0.02, 0.25
_LARGEST_FLOAT16 = float(np.finfo(np.float16).max)


def find_cause(
    model: Model, inputs: Blobs, origin: Row, shown: Mapping[Write, Array], criteria: Criteria
) -> str | None:
    """`shown` has the port's values, by the place that they were matched to."""
    if origin.verdict is Verdict.DRIFT or not (excerpt := excerpt_at(model, inputs, origin, shown)):
        return None
    right = _attempt(lambda: excerpt.run(excerpt.request()))
    if right is None or not (fault := _error(excerpt, right, criteria, tolerate=False)):
        return None
    share = _LARGEST_REDUCED_REMAINDER if criteria.is_reduced else _LARGEST_REMAINDER
    deadline = time.monotonic() + _SEARCH_SECONDS
    for words, compute in guesses(excerpt, right):
        if time.monotonic() > deadline:
            break
        values = _attempt(compute)
        error = math.inf if values is None else _error(excerpt, values, criteria)
        if error < share * fault:
            return f"the port's values match if {words}"
    return _overflowing_weight(model, origin) if criteria.precision is Precision.FLOAT16 else None


def _overflowing_weight(model: Model, origin: Row) -> str | None:
    """Converters clip such a weight at a limit of their own, so no guess can reproduce it."""
    for layer in (model.net.layers[index] for index in (*origin.suspects, origin.write.layer)):
        largest = max(
            (np.abs(x).max(initial=0) for x in model.weights.get(layer.name, ())), default=0
        )
        if largest > _LARGEST_FLOAT16:
            return (
                f"probably that {layer.label} stores the value {largest:g}, and float16 ends at "
                f"{_LARGEST_FLOAT16:g}; keep that layer in float32"
            )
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
