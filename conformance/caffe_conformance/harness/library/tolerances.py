"""How far an answer may be from its expectation."""

import math
from collections.abc import Iterable

import numpy as np

from caffe_conformance.harness.library.case import Tolerance
from caffe_conformance.harness.library.node import YamlNode
from caffe_conformance.harness.library.schema import TOLERANCE_KEYS
from caffe_conformance.spec.contract import AccuracyResult

# Room for float32 sums taken in another order.
LAYERS_TOLERANCE = Tolerance(absolute=1e-5, relative=1e-5)
# Room for a quotient taken in another precision.
ACCURACY_TOLERANCE = Tolerance(absolute=1e-6)


def read_tolerance(node: YamlNode) -> Tolerance:
    """A bare number is an absolute tolerance."""
    fields = {"absolute": node} if isinstance(node.value, str) else node.fields(TOLERANCE_KEYS)
    for bound in fields.values():
        if not 0 <= bound.number() < math.inf:
            raise bound.needs("a finite number that is not negative")
    return Tolerance(**{key: bound.number() for key, bound in fields.items()})


def accuracy_tolerance(
    node: YamlNode | None, results: Iterable[AccuracyResult], samples: int
) -> Tolerance:
    """The case's own tolerance or the default, either too tight to hide a miscounted sample."""
    widest = min((_smallest_miscount(result, samples) for result in results), default=1.0) / 2
    if node is None:
        return Tolerance(absolute=min(ACCURACY_TOLERANCE.absolute, widest))
    tolerance = read_tolerance(node)
    if tolerance.absolute + tolerance.relative > widest:
        raise node.error(
            f"this tolerance could hide one miscounted sample of {samples:,}",
            f"keep it under {widest:.1e}, or leave it out",
        )
    return tolerance


def _smallest_miscount(result: AccuracyResult, samples: int) -> float:
    """A lower bound on how far one sample can move any figure in the result.

    One miss too many moves a share `a` by a / (n + 1), and one hit too many by (1 - a) / (n + 1).
    Both are less than the 1 / n of a hit taken for a miss.
    """
    shares = np.append([] if result.per_class is None else result.per_class, result.accuracy)
    moves = np.append(shares, 1 - shares)
    return float(moves[moves > 0].min(initial=1)) / (samples + 1)
